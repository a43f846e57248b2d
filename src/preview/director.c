#include "preview/director.h"

#include "base/memory.h"
#include "kiosk/kiosk.h"
#include "kiosk/visit/editing.h"
#include "platform/live.h"
#include "preview/follower.h"
#include "preview/link.h"
#include "preview/reports.h"

/* How long the last picture stays while the next one's art loads; and then while its jobs finish,
 * some of which are only for what may come next. */
enum { MOST_LOADING_MS = 1500, MOST_FINISHING_MS = 250, HELD_STEP_MS = 10 };

/* A report that is unchanged goes only as a sign of life. */
enum { REPORT_MS = 100, HEARTBEAT_SECONDS = 2 };

struct director {
	struct kiosk *kiosk;
	struct follower *follower;
	struct remote_display *display;
	int link;
	struct watch *stepper, *reporter;

	char *section, *key, *language; /* as last asked for */
	bool wants_attract_loop, is_due, is_missing;
	const struct exhibit *coming; /* until the kiosk has switched to it */

	moment hold_end; /* NEVER unless the display is held */
	bool has_shown;  /* since the hold began */

	char *last_report;
	moment next_report, next_heartbeat;
};

static void send_report(const struct director *director, const char *json)
{
	link_send(director->link, LINK_REPORT, json, strlen(json));
}

static void report_state(void *data, moment now)
{
	struct director *director = data;

	director->next_report = now + seconds(HEARTBEAT_SECONDS) / 4;
	watch_set_alarm(director->reporter, director->next_report);
	if (director->hold_end != NEVER || director->is_due)
		return;

	char *report = report_of_state(kiosk_visit(director->kiosk),
				       director->is_missing ? director->section : NULL);

	if (now >= director->next_heartbeat || g_strcmp0(report, director->last_report) != 0) {
		send_report(director, report);
		director->next_heartbeat = now + seconds(HEARTBEAT_SECONDS);
	}
	free(director->last_report);
	director->last_report = report;
}

void director_report_soon(struct director *director)
{
	director->next_report =
		moment_earlier(director->next_report, clock_monotonic() + millis(REPORT_MS));
	watch_set_alarm(director->reporter, director->next_report);
}

/* Steady typing must not hold it for ever, so a second hold keeps the end of the first. */
void director_hold(struct director *director)
{
	if (director->hold_end == NEVER) {
		director->hold_end = clock_monotonic() + millis(MOST_LOADING_MS);
		director->has_shown = false;
	}
	remote_display_hold(director->display);
	visit_skip_motion(kiosk_visit(director->kiosk), true);
	watch_set_alarm(director->stepper, 0);
}

static void release(struct director *director, moment now)
{
	director->hold_end = NEVER;
	visit_skip_motion(kiosk_visit(director->kiosk), false);
	remote_display_release(director->display, now);
	watch_set_alarm(director->reporter, now);
}

static bool is_switching(struct director *director)
{
	if (director->coming == kiosk_exhibit(director->kiosk))
		director->coming = NULL;
	return director->coming;
}

static void steer(struct director *director)
{
	struct visit *visit = kiosk_visit(director->kiosk);

	director->is_due = false;
	director_hold(director);
	if (director->language)
		visit_set_language(visit, director->language);
	if (director->wants_attract_loop)
		visit_show_attract_loop(visit);
	director->is_missing =
		director->section && !visit_show_section(visit, director->section, director->key);
}

static void step(void *data, moment now)
{
	struct director *director = data;
	bool has_screen = kiosk_screen(director->kiosk).size.width;

	if (director->is_due && has_screen && !is_switching(director) &&
	    !follower_is_behind(director->follower))
		steer(director);
	if (director->hold_end != NEVER && !director->has_shown && !is_switching(director) &&
	    visit_is_shown(kiosk_visit(director->kiosk))) {
		director->has_shown = true;
		director->hold_end = now + millis(MOST_FINISHING_MS);
	}
	if (now >= director->hold_end)
		release(director, now);
	if (director->hold_end != NEVER || (director->is_due && has_screen))
		watch_set_alarm(director->stepper, now + millis(HELD_STEP_MS));
}

static void on_settled(void *data)
{
	struct director *director = data;

	if (director->hold_end == NEVER || is_switching(director))
		return;
	if (director->is_due && !follower_is_behind(director->follower))
		watch_set_alarm(director->stepper, 0);
	else if (remote_display_is_current(director->display) &&
		 visit_is_shown(kiosk_visit(director->kiosk)))
		release(director, clock_monotonic());
}

static void on_reworded(void *data, struct reworded last)
{
	struct director *director = data;

	director->is_due = true;
	director_hold(director);
	visit_refresh(kiosk_visit(director->kiosk),
		      (struct caret){.words = last.text,
				     .share = (double)last.same / (double)strlen(last.text)});
}

static void on_opened(void *data, struct exhibit *exhibit)
{
	struct director *director = data;

	director->coming = exhibit;
	director->is_due = true;
	director_hold(director);
	kiosk_switch_exhibit(director->kiosk, exhibit);
}

static void on_failed(void *director, const struct error *error)
{
	g_autofree char *report = report_of_failure(error);

	send_report(director, report);
}

struct director *director_create(const char *folder, struct platform *platform,
				 struct remote_display *display, int link, struct error *error)
{
	struct director *director = memory_create(1, sizeof *director);
	struct poller *poller = live_poller(platform);
	struct follower_listener listener = {.reworded = on_reworded,
					     .opened = on_opened,
					     .failed = on_failed,
					     .data = director};
	struct exhibit *exhibit;

	*director = (struct director){.display = display,
				      .link = link,
				      .stepper = poller_watch(poller, -1, step, director),
				      .reporter = poller_watch(poller, -1, report_state, director),
				      .hold_end = NEVER};
	director->follower =
		follower_create(folder, platform->jobs, poller, listener, &exhibit, error);
	if (!director->follower) {
		on_failed(director, error);
		director_destroy(director);
		return NULL;
	}
	director->kiosk =
		kiosk_create(platform, exhibit,
			     &(struct kiosk_options){
				     .seed = 1,
				     .volume = USUAL_VOLUME,
				     .volume_cap = 100,
				     .is_edited = true,
				     .exhibit_watcher = {.settled = on_settled, .data = director}});
	director_show(director, "exhibit", NULL);
	return director;
}

void director_destroy(struct director *director)
{
	if (!director)
		return;
	follower_destroy(director->follower);
	kiosk_destroy(director->kiosk);
	watch_destroy(director->stepper);
	watch_destroy(director->reporter);
	director_let_go(director);
	free(director->last_report);
	free(director);
}

struct kiosk *director_kiosk(const struct director *director)
{
	return director->kiosk;
}

void director_follow(struct director *director, char *ini, bool files_changed)
{
	follower_follow(director->follower, ini, files_changed);
}

static void steer_soon(struct director *director)
{
	director->is_due = true;
	watch_set_alarm(director->stepper, 0);
}

void director_show(struct director *director, const char *section, const char *key)
{
	g_free(director->section);
	g_free(director->key);
	director->section = g_strdup(section);
	director->key = g_strdup(key);
	director->wants_attract_loop = !section;
	steer_soon(director);
}

void director_set_language(struct director *director, const char *language)
{
	g_free(director->language);
	director->language = g_strdup(language);
	steer_soon(director);
}

void director_let_go(struct director *director)
{
	g_clear_pointer(&director->section, g_free);
	g_clear_pointer(&director->key, g_free);
	g_clear_pointer(&director->language, g_free);
	director->wants_attract_loop = director->is_missing = false;
}
