/* The inside of the staff screen, for the files that make it up. staff.c moves between pages,
 * staff_input.c takes touches and keys, view.c draws what pages share, and task.c runs requests. */
#pragma once

#include "input/contacts.h"
#include "kiosk/staff/corner_hold.h"
#include "kiosk/staff/listing.h"
#include "kiosk/staff/pin_lock.h"
#include "kiosk/staff/staff.h"
#include "kiosk/staff/view.h"

/* Only `name` and `build` are needed. A page's state is in `struct staff` and holds no pixels,
 * since `build` is called again whenever the screen changes. */
struct staff_page {
	const char *name; /* in events */
	int idle_seconds; /* after which the screen shuts, if not the usual */
	void (*enter)(struct staff *staff);
	void (*leave)(struct staff *staff);
	void (*build)(struct staff *staff, struct staff_view *view);
	void (*hide)(struct staff *staff); /* destroys what `build` made outside the view */

	void (*pressed)(struct staff *staff, int tag); /* any button but TAG_BACK */
	void (*tapped)(struct staff *staff, struct point at);
	void (*contact)(struct staff *staff, const struct contact *contact); /* unfiltered */
	bool (*press)(struct staff *staff, enum press key); /* true if it has taken the key */

	/* Returns when to call it next. Called only while there is a view. */
	moment (*step)(struct staff *staff, moment now);
	/* Its request has ended, with either an answer or a failure. */
	void (*answered)(struct staff *staff, const char *answer, const char *failure);
};

extern const struct staff_page pin_page, staff_menu_page, calibrate_page, rotate_page, touch_page,
	sound_page, clock_page, counts_page, findings_page, notices_page, power_page, result_page;

/* What the page that is open has been told or has found. Zeroed as each is entered. */
union page_state {
	struct {
		char digits[PIN_MOST_DIGITS + 1];
		bool was_wrong;
		int wait_shown; /* seconds */
		struct rect prompt, keys;
	} pin;
	struct calibrator *calibrator;
	struct {
		bool is_trying;
		enum rotation former;
		moment undo_at;
		int wait_shown; /* seconds */
	} rotate;
	struct {
		struct debug_overlay *marks;
		struct contacts fingers;
		int most;
	} touch;
	struct {
		struct tm time;
		bool is_believed;
		struct rect figures;
	} clock;
	struct {
		struct listing *listing; /* NULL until it has come */
		int page, page_count;
		struct job *job;
	} report;
	struct {
		bool is_asking;
		enum staff_action action;
	} power;
	struct {
		char *words; /* NULL while it waits */
		bool has_failed;
	} result;
};

struct staff {
	struct platform *platform;
	const struct kiosk_options *kiosk;
	const struct staff_options *options;

	struct scene *scene; /* NULL while there is no screen */
	struct screen screen;
	const struct exhibit *exhibit;

	const struct staff_page *page; /* NULL while it is shut */
	union page_state state;
	struct staff_view *view; /* NULL unless there are a page and a scene */
	struct fonts *fonts;
	struct image_set *images; /* of the pages, once `prerender_job` has drawn them */
	struct job *prerender_job;
	moment entered, last_used;
	bool is_unlocked;
	bool owes_notices, owes_calibration; /* from the start, until they have been seen out */

	struct staff_request request; /* the latest */
	struct staff_task *task;      /* NULL unless the page awaits its answer */

	struct pin_lock lock;
	struct corner_hold hold;
	int back_presses;
	moment first_back_press;
	struct contacts secret;
	enum { FINGER_OF_VISIT, FINGER_OF_STAFF, FINGER_SPENT } fingers[MAX_CONTACTS];
};

static inline moment staff_now(const struct staff *staff)
{
	return staff->platform->ops->now(staff->platform);
}

/* For a countdown. */
static inline int seconds_until(moment end, moment now)
{
	return (int)((moment_later(end - now, 0) + seconds(1) - 1) / seconds(1));
}

/* staff.c. Each of these may destroy any button, and the first two the page's state as well. */

void staff_go(struct staff *staff, const struct staff_page *page); /* NULL shuts it */
void staff_go_back(struct staff *staff); /* to the menu, or from there to the exhibit */
void staff_rebuild(struct staff *staff);
void staff_open_keypad(struct staff *staff);

/* What staff read: see `staff_language` in kiosk/options.h. A label lasts as long as the exhibit.
 */
const char *staff_language(const struct staff *staff);
const char *staff_label(const struct staff *staff, const char *name);

/* A `staff` event with one further field. */
void staff_report(const struct staff *staff, const char *field, const char *value);

/* task.c */

/* Makes `staff->request` on a worker. The page is `answered`, unless it is left first. */
void staff_task_start(struct staff *staff);
/* The request is still made. */
void staff_task_abandon(struct staff *staff);

/* prerender.c */

/* Draws the pages ahead when the keypad is about to open, and forgets them once the screen is
 * shut. Returns when to call it next. */
moment staff_prerender_step(struct staff *staff, moment now);
void staff_prerender_forget(struct staff *staff); /* only while there is no view */

/* page_result.c */

/* Makes a request, and shows how it went. */
void staff_perform(struct staff *staff, const struct staff_request *request);
