/* The way from page to page, and when the screen opens and shuts by itself. */
#include "kiosk/staff/page.h"

#include "base/memory.h"
#include "kiosk/events.h"

#include <glib.h>

enum { USUAL_IDLE_SECONDS = 120 };

struct staff *staff_create(struct platform *platform, const struct kiosk_options *options)
{
	if (!options->staff)
		return NULL;

	struct staff *staff = memory_create(1, sizeof *staff);

	*staff = (struct staff){.platform = platform,
				.kiosk = options,
				.options = options->staff,
				.fonts = fonts_create(NULL),
				.owes_notices = options->staff->notices[0] != NULL,
				.owes_calibration = options->staff->calibrates_at_start,
				.lock.pin = options->staff->pin};
	return staff;
}

void staff_report(const struct staff *staff, const char *field, const char *value)
{
	event_text(staff->kiosk->events, staff_now(staff), "staff", field, value);
}

/* The exhibit's own font is not used here, so its language may have none. */
const char *staff_language(const struct staff *staff)
{
	if (!staff->exhibit)
		return "en";

	const char *chosen = staff->kiosk->staff_language;
	const char *language = chosen ? chosen : staff->exhibit->languages[0];
	struct passage sample = passage_create(
		staff->fonts, exhibit_label(staff->exhibit, "staff-only", language),
		&(struct font_spec){.language = language, .bold = true, .capital = 20}, INT16_MAX);
	bool is_legible = !sample.missing;

	passage_finish(&sample);
	return is_legible ? language : "en";
}

const char *staff_label(const struct staff *staff, const char *name)
{
	return staff->exhibit ? exhibit_label(staff->exhibit, name, staff_language(staff))
			      : label_built_in(name, "en");
}

static void on_button(void *data, int tag, moment now G_GNUC_UNUSED)
{
	struct staff *staff = data;

	audio_play_effect(staff->platform->audio, EFFECT_PRESS);
	if (tag == TAG_BACK)
		staff_go_back(staff);
	else
		staff->page->pressed(staff, tag);
}

static void hide_page(struct staff *staff)
{
	if (staff->page && staff->view && staff->page->hide)
		staff->page->hide(staff);
}

static void show_page(struct staff *staff)
{
	if (!staff->page || !staff->scene) {
		g_clear_pointer(&staff->view, staff_view_destroy);
		return;
	}
	if (!staff->view) {
		staff->view =
			staff_view_create(staff->scene, &staff->screen, staff->exhibit,
					  staff->fonts, staff_language(staff), on_button, staff);
		ui_lend_images(staff->view->ui, staff->images);
	}
	staff_view_clear(staff->view);
	staff->page->build(staff, staff->view);
}

void staff_rebuild(struct staff *staff)
{
	hide_page(staff);
	show_page(staff);
}

static void leave_page(struct staff *staff)
{
	hide_page(staff);
	staff_task_abandon(staff);
	if (staff->page && staff->page->leave)
		staff->page->leave(staff);
	memset(&staff->state, 0, sizeof staff->state);
}

/* A finger that was down on one page means nothing on the next, nor to the visit. */
static void spend_fingers(struct staff *staff)
{
	for (int i = 0; i < MAX_CONTACTS; i++)
		staff->fingers[i] = FINGER_SPENT;
	staff->hold.is_held = false;
}

void staff_go(struct staff *staff, const struct staff_page *page)
{
	struct platform *platform = staff->platform;

	leave_page(staff);
	spend_fingers(staff);
	staff->page = page;
	staff->is_unlocked &= page != NULL;
	staff->entered = staff->last_used = staff_now(staff);
	platform->ops->suspend_recording(platform, page == &pin_page || staff->is_unlocked);
	staff_report(staff, "page", page ? page->name : NULL);
	if (staff->view)
		staff_view_reset_focus(staff->view);
	if (page && page->enter)
		page->enter(staff);
	show_page(staff);
}

static void mark_seen(struct staff *staff)
{
	staff->owes_notices &= staff->page != &notices_page;
	staff->owes_calibration &= staff->page != &calibrate_page;
}

void staff_go_back(struct staff *staff)
{
	bool is_inside = staff->is_unlocked && staff->page != &staff_menu_page;

	mark_seen(staff);
	staff_go(staff, is_inside ? &staff_menu_page : NULL);
}

void staff_open_keypad(struct staff *staff)
{
	mark_seen(staff);
	staff_go(staff, &pin_page);
}

void staff_close(struct staff *staff)
{
	if (!staff)
		return;
	staff->owes_notices = staff->owes_calibration = false;
	if (staff->page)
		staff_go(staff, NULL);
}

void staff_destroy(struct staff *staff)
{
	if (!staff)
		return;
	leave_page(staff);
	staff_view_destroy(staff->view);
	staff_prerender_forget(staff);
	jobs_drain(staff->platform->jobs); /* a job may still be using the fonts */
	fonts_destroy(staff->fonts);
	free(staff);
}

void staff_set_screen(struct staff *staff, struct scene *scene, const struct screen *screen,
		      const struct exhibit *exhibit)
{
	if (!staff)
		return;
	hide_page(staff);
	g_clear_pointer(&staff->view, staff_view_destroy);
	staff_prerender_forget(staff);
	staff->scene = scene;
	staff->exhibit = exhibit;
	if (scene)
		staff->screen = *screen;
	show_page(staff);
}

bool staff_is_showing(const struct staff *staff)
{
	return staff && staff->page;
}

bool staff_is_unlocked(const struct staff *staff)
{
	return staff && staff->is_unlocked;
}

static const struct staff_page *owed_page(const struct staff *staff)
{
	if (staff->owes_notices)
		return &notices_page;
	return staff->owes_calibration ? &calibrate_page : NULL;
}

/* What is owed is shown only while someone could see it. */
static void show_what_is_owed(struct staff *staff, bool can_be_seen)
{
	const struct staff_page *owed = owed_page(staff);

	if (!owed || staff->is_unlocked)
		return;
	if (can_be_seen && !staff->page)
		staff_go(staff, owed);
	else if (!can_be_seen && staff->page == owed)
		staff_go(staff, NULL);
}

static moment idle_end(const struct staff *staff)
{
	if (!staff->page)
		return NEVER;

	int span = staff->page->idle_seconds;

	return staff->last_used + seconds(span ? span : USUAL_IDLE_SECONDS);
}

moment staff_step(struct staff *staff, bool has_notice)
{
	if (!staff)
		return NEVER;

	moment now = staff_now(staff);
	moment wake;
	const struct staff_page *stepped;

	if (now >= corner_hold_due(&staff->hold))
		staff_open_keypad(staff);
	if (now >= idle_end(staff)) {
		mark_seen(staff);
		staff_go(staff, NULL);
	}
	do {
		show_what_is_owed(staff, staff->scene && !has_notice);
		stepped = staff->page;
		wake = stepped && staff->view && stepped->step ? stepped->step(staff, now) : NEVER;
	} while (staff->page != stepped);
	wake = moment_earlier(wake, staff_prerender_step(staff, now));
	return moment_earlier(wake, moment_earlier(corner_hold_due(&staff->hold), idle_end(staff)));
}

moment staff_advance(struct staff *staff, moment shown)
{
	return staff_view_advance(staff->view, shown);
}

void staff_report_targets(struct staff *staff)
{
	event_targets(staff->kiosk->events, staff_now(staff),
		      staff->view ? staff_view_targets(staff->view) : &(struct target_list){0});
}
