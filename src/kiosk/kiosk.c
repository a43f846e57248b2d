/* The loop: from the platform's events to the visit, and from the visit's scene to the screen. */
#include "kiosk/kiosk.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/memory.h"
#include "kiosk/debug_overlay.h"
#include "kiosk/events.h"
#include "kiosk/hours.h"
#include "kiosk/staff/staff.h"
#include "kiosk/touch/touch_filter.h"
#include "kiosk/visit/visit.h"
#include "ui/labels.h"

#include <glib.h>
#include <stdlib.h>

enum { SHORTEST_FRAME_MS = 4 };

/* Tiles, cards, buttons and text take about so many screens of pixels, and so many bytes more. */
enum { VIEW_SCREENS = 3, VIEW_BYTES = 4 << 20 };

struct kiosk {
	struct platform *platform;
	struct kiosk_options options;
	struct exhibit *exhibit, *next_exhibit;
	bool next_can_wait, is_resting;
	struct visit *visit;
	struct touch_filter *filter;
	struct staff *staff;
	bool is_covered; /* by the staff screen */
	bool after_hours, closed;
	char *notice;
	double progress;

	/* The three pointers are NULL while there is no screen. */
	struct screen screen;
	struct scene *scene;
	struct compositor *compositor;
	struct debug_overlay *overlay;

	struct turn_watcher turn_watcher;
	moment last_shown;
	int64_t frames, pixels;
};

/* What the loop waits for. */
struct wait_request {
	moment deadline;
	bool frame;
};

static moment kiosk_now(const struct kiosk *kiosk)
{
	return kiosk->platform->ops->now(kiosk->platform);
}

static bool is_showing(const struct kiosk *kiosk)
{
	return kiosk->scene && !kiosk->closed;
}

/* Outside opening hours, and under the staff screen, the visit has no screen, so it loads and plays
 * nothing. */
static void lend_screen(struct kiosk *kiosk)
{
	bool is_seen = is_showing(kiosk) && !kiosk->is_covered;

	visit_set_screen(kiosk->visit, is_seen ? kiosk->scene : NULL, &kiosk->screen);
}

static void drop_scene(struct kiosk *kiosk)
{
	visit_set_screen(kiosk->visit, NULL, NULL);
	staff_set_screen(kiosk->staff, NULL, NULL, NULL);
	g_clear_pointer(&kiosk->overlay, debug_overlay_destroy);
	g_clear_pointer(&kiosk->compositor, compositor_destroy);
	g_clear_pointer(&kiosk->scene, scene_destroy);
}

static void on_screen(void *data, const struct screen *screen)
{
	struct kiosk *kiosk = data;

	if (screen && kiosk->scene && screen_equal(screen, &kiosk->screen))
		return;
	drop_scene(kiosk);
	if (!screen)
		return;
	kiosk->screen = *screen;
	budget_set_spare(VIEW_BYTES + VIEW_SCREENS * bitmap_bytes(screen->size));
	kiosk->scene = scene_create(screen->size, screen->rotation);
	kiosk->compositor = compositor_create(kiosk->scene, jobs_core_count());
	compositor_show_damage(kiosk->compositor, kiosk->options.show & SHOW_DAMAGE);
	kiosk->overlay = debug_overlay_create(kiosk->scene, screen, kiosk->options.show);
	staff_set_screen(kiosk->staff, kiosk->scene, screen, kiosk->exhibit);
	lend_screen(kiosk);
}

static void follow_staff(struct kiosk *kiosk)
{
	if (staff_is_unlocked(kiosk->staff))
		visit_end(kiosk->visit);
	if (kiosk->is_covered == staff_is_showing(kiosk->staff))
		return;
	kiosk->is_covered = !kiosk->is_covered;
	lend_screen(kiosk);
}

static void on_contact(void *data, const struct contact *contact)
{
	struct kiosk *kiosk = data;

	if (!staff_is_secret(kiosk->staff, contact)) {
		event_contact(kiosk->options.events, contact);
		if (kiosk->overlay)
			debug_overlay_contact(kiosk->overlay, contact);
	}
	staff_contact(kiosk->staff, contact);
	touch_filter_feed(kiosk->filter, contact, &kiosk->screen);
}

static void on_landing(void *data, const struct contact *contact)
{
	struct kiosk *kiosk = data;

	visit_acknowledge(kiosk->visit, contact);
}

static void on_finger(void *data, const struct contact *contact, bool deliberate)
{
	struct kiosk *kiosk = data;

	struct contact cancelled = *contact;

	cancelled.phase = CONTACT_CANCEL;
	if (!staff_touch(kiosk->staff, contact, deliberate, kiosk_is_in_use(kiosk)))
		visit_touch(kiosk->visit, contact, deliberate);
	else if (contact_ends(contact))
		visit_touch(kiosk->visit, &cancelled, false);
}

static void on_press(void *data, enum press key)
{
	struct kiosk *kiosk = data;

	if (!staff_press(kiosk->staff, key))
		visit_press(kiosk->visit, key);
}

static bool on_open(void *data, const char *activity, struct error *error)
{
	struct kiosk *kiosk = data;

	staff_close(kiosk->staff);
	follow_staff(kiosk);
	return visit_open(kiosk->visit, activity, error);
}

static void on_targets(void *data)
{
	struct kiosk *kiosk = data;

	if (staff_is_showing(kiosk->staff))
		staff_report_targets(kiosk->staff);
	else
		visit_report_targets(kiosk->visit);
}

static void adopt_exhibit(struct kiosk *kiosk, struct exhibit *exhibit)
{
	for (int i = 0; i < exhibit->problem_count && !kiosk->options.is_edited; i++)
		log_line("%s", exhibit->problems[i]);
	kiosk->exhibit = exhibit;
	kiosk->visit = visit_create(kiosk->platform, exhibit, &kiosk->options);
	visit_show_notice(kiosk->visit, kiosk->notice, kiosk->progress);
	visit_set_resting(kiosk->visit, kiosk->is_resting);
}

struct kiosk *kiosk_create(struct platform *platform, struct exhibit *exhibit,
			   const struct kiosk_options *options)
{
	struct kiosk *kiosk = memory_create(1, sizeof *kiosk);

	kiosk->platform = platform;
	kiosk->options = *options;
	kiosk->filter = touch_filter_create(&(struct touch_filter_listener){
		.data = kiosk, .landing = on_landing, .contact = on_finger});
	kiosk->staff = staff_create(platform, &kiosk->options);
	adopt_exhibit(kiosk, exhibit);
	return kiosk;
}

void kiosk_destroy(struct kiosk *kiosk)
{
	if (!kiosk)
		return;
	drop_scene(kiosk);
	staff_destroy(kiosk->staff);
	visit_destroy(kiosk->visit);
	touch_filter_destroy(kiosk->filter);
	exhibit_close(kiosk->exhibit);
	exhibit_close(kiosk->next_exhibit);
	g_free(kiosk->notice);
	free(kiosk);
}

struct visit *kiosk_visit(const struct kiosk *kiosk)
{
	return kiosk->visit;
}

bool kiosk_can_play(const struct kiosk *kiosk)
{
	return visit_can_play(kiosk->visit);
}

void kiosk_switch_exhibit(struct kiosk *kiosk, struct exhibit *exhibit)
{
	exhibit_close(kiosk->next_exhibit);
	kiosk->next_exhibit = exhibit;
	kiosk->next_can_wait = false;
}

void kiosk_offer_exhibit(struct kiosk *kiosk, struct exhibit *exhibit)
{
	/* After a second update, the files of the exhibit that plays may be gone. */
	bool is_first = !kiosk->next_exhibit;

	kiosk_switch_exhibit(kiosk, exhibit);
	kiosk->next_can_wait = is_first;
}

bool kiosk_withdraw_offer(struct kiosk *kiosk)
{
	if (!kiosk->next_exhibit || !kiosk->next_can_wait)
		return false;
	g_clear_pointer(&kiosk->next_exhibit, exhibit_close);
	return true;
}

const struct exhibit *kiosk_exhibit(const struct kiosk *kiosk)
{
	return kiosk->exhibit;
}

const struct exhibit *kiosk_next_exhibit(const struct kiosk *kiosk)
{
	return kiosk->next_exhibit;
}

void kiosk_watch_turns(struct kiosk *kiosk, struct turn_watcher watcher)
{
	kiosk->turn_watcher = watcher;
}

enum kiosk_showing kiosk_showing(const struct kiosk *kiosk)
{
	if (!is_showing(kiosk))
		return kiosk->scene ? SHOWING_CLOSED : SHOWING_NO_SCREEN;
	return kiosk->is_covered || staff_is_showing(kiosk->staff) ? SHOWING_STAFF_SCREEN
								   : SHOWING_EXHIBIT;
}

bool kiosk_repaint(struct kiosk *kiosk, const struct surface *surface, struct rect area)
{
	if (kiosk_showing(kiosk) != SHOWING_EXHIBIT || scene_has_damage(kiosk->scene))
		return false;
	compositor_repaint(kiosk->compositor, surface, area);
	return true;
}

void kiosk_watch_exhibit(struct kiosk *kiosk, struct exhibit_watcher watcher)
{
	kiosk->options.exhibit_watcher = watcher;
}

void kiosk_set_resting(struct kiosk *kiosk, bool resting)
{
	kiosk->is_resting = resting;
	visit_set_resting(kiosk->visit, resting);
}

bool kiosk_is_in_use(const struct kiosk *kiosk)
{
	return visit_is_attended(kiosk->visit);
}

struct screen kiosk_screen(const struct kiosk *kiosk)
{
	return kiosk->screen;
}

void kiosk_show_notice(struct kiosk *kiosk, const char *message, double progress)
{
	g_free(kiosk->notice);
	kiosk->notice = message ? g_utf8_make_valid(message, -1) : NULL;
	kiosk->progress = progress;
	visit_show_notice(kiosk->visit, kiosk->notice, progress);
}

const char *kiosk_staff_label(const struct kiosk *kiosk, const char *name)
{
	const struct exhibit *exhibit = kiosk->next_exhibit ? kiosk->next_exhibit : kiosk->exhibit;
	const char *language = kiosk->options.staff_language;

	return exhibit_label(exhibit, name, language ? language : exhibit->languages[0]);
}

static void switch_exhibit(struct kiosk *kiosk)
{
	struct bookmark bookmark = visit_bookmark(kiosk->visit);
	struct exhibit *old = kiosk->exhibit;

	visit_destroy(kiosk->visit);
	adopt_exhibit(kiosk, g_steal_pointer(&kiosk->next_exhibit));
	visit_resume(kiosk->visit, &bookmark);
	staff_set_screen(kiosk->staff, kiosk->scene, &kiosk->screen, kiosk->exhibit);
	exhibit_close(old);
	lend_screen(kiosk);
}

/* A clock in doubt keeps the display on, and so do a notice and the staff screen. Returns when to
 * look again. */
static moment keep_hours(struct kiosk *kiosk)
{
	struct platform *platform = kiosk->platform;
	struct tm time = {0};

	if (!kiosk->options.hours)
		return NEVER;
	kiosk->after_hours = platform->ops->local_time(platform, &time) && !kiosk->notice &&
			     !kiosk->is_covered && !hours_are_open(kiosk->options.hours, &time);
	visit_set_closing(kiosk->visit, kiosk->after_hours);
	return kiosk_now(kiosk) + seconds(int_max(60 - time.tm_sec, 1));
}

/* The display goes off only once the last visitor has gone. */
static void open_or_close(struct kiosk *kiosk)
{
	bool closed = kiosk->after_hours && (kiosk->closed || !visit_is_attended(kiosk->visit));

	if (closed == kiosk->closed)
		return;
	kiosk->closed = closed;
	kiosk->platform->ops->set_power(kiosk->platform, !closed);
	lend_screen(kiosk);
}

static bool present_changes(struct kiosk *kiosk)
{
	struct platform *platform = kiosk->platform;

	debug_overlay_update(kiosk->overlay);
	if (!scene_has_damage(kiosk->scene) && !platform->ops->needs_frame(platform))
		return false;

	struct surface surface = platform->ops->acquire(platform);
	const struct frame *frame = compositor_draw(kiosk->compositor, &surface);

	platform->ops->present(platform, frame);
	kiosk->frames++;
	kiosk->pixels += frame->pixels;
	return true;
}

static void report_frame(const struct kiosk *kiosk, const struct presented_frame *frame)
{
	if (kiosk->turn_watcher.drew)
		kiosk->turn_watcher.drew(kiosk->turn_watcher.data, frame);
}

static struct wait_request draw(struct kiosk *kiosk)
{
	if (!is_showing(kiosk)) {
		report_frame(kiosk, NULL);
		return (struct wait_request){.deadline = NEVER, .frame = false};
	}

	moment shown = kiosk->platform->ops->frame_time(kiosk->platform);

	if (shown == NEVER)
		return (struct wait_request){.deadline = NEVER, .frame = true};
	shown = kiosk->last_shown = moment_later(shown, kiosk->last_shown);

	moment began = kiosk_now(kiosk);
	moment wake = kiosk->is_covered ? staff_advance(kiosk->staff, shown)
					: visit_advance(kiosk->visit, shown);
	bool presented = present_changes(kiosk);
	const struct presented_frame frame = {
		.shown = shown, .took = kiosk_now(kiosk) - began, .wants_next = wake <= shown};

	report_frame(kiosk, presented ? &frame : NULL);
	if (wake > shown)
		return (struct wait_request){.deadline = wake, .frame = false};
	if (presented)
		return (struct wait_request){.deadline = NEVER, .frame = true};
	/* Something moves by less than a pixel. No flip will pace the loop, so the clock must. */
	return (struct wait_request){
		.deadline = moment_later(shown, kiosk_now(kiosk) + millis(SHORTEST_FRAME_MS)),
		.frame = false};
}

static struct wait_request take_turn(struct kiosk *kiosk)
{
	while (kiosk->next_exhibit && !(kiosk->next_can_wait && visit_is_mid_game(kiosk->visit)))
		switch_exhibit(kiosk);

	moment deadline = touch_filter_step(kiosk->filter, kiosk_now(kiosk));

	deadline = moment_earlier(deadline, staff_step(kiosk->staff, kiosk->notice != NULL));
	follow_staff(kiosk);
	deadline = moment_earlier(deadline, keep_hours(kiosk));
	deadline = moment_earlier(deadline, visit_step(kiosk->visit));
	open_or_close(kiosk);

	struct wait_request request = draw(kiosk);
	const struct exhibit_watcher *watcher = &kiosk->options.exhibit_watcher;

	if (watcher->settled && jobs_are_idle(kiosk->platform->jobs))
		watcher->settled(watcher->data);
	if (kiosk->turn_watcher.turned)
		kiosk->turn_watcher.turned(kiosk->turn_watcher.data);
	request.deadline = moment_earlier(request.deadline, deadline);
	return request;
}

void kiosk_run(struct kiosk *kiosk)
{
	struct platform *platform = kiosk->platform;
	const struct platform_listener listener = {.data = kiosk,
						   .screen = on_screen,
						   .contact = on_contact,
						   .press = on_press,
						   .open = on_open,
						   .targets = on_targets};
	struct wait_request request = {.deadline = kiosk_now(kiosk)};

	while (platform->ops->wait(platform, request.deadline, request.frame, &listener))
		request = take_turn(kiosk);
	event_end(kiosk->options.events, kiosk_now(kiosk), kiosk->frames, kiosk->pixels,
		  clock_cpu());
}
