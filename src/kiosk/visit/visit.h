/* One exhibit, as its visitors move through it: attract loop, menu, games and reset. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/kiosk.h"
#include "kiosk/usage/tally.h"

/* Everything passed in is borrowed. It starts in the attract loop, with no screen. */
struct visit *visit_create(struct platform *platform, const struct exhibit *exhibit,
			   const struct kiosk_options *options);

/* The one that a kiosk is showing now. */
struct visit *kiosk_visit(const struct kiosk *kiosk);

/* Afterwards no job reads the exhibit. Accepts NULL. */
void visit_destroy(struct visit *visit);

/* `scene` is NULL while there is no screen. Take the old scene away before destroying it. */
void visit_set_screen(struct visit *visit, struct scene *scene, const struct screen *screen);

/* The first two are as in touch_filter.h. */
void visit_acknowledge(struct visit *visit, const struct contact *landing);
void visit_touch(struct visit *visit, const struct contact *contact, bool deliberate);
void visit_press(struct visit *visit, enum press key);

bool visit_can_play(const struct visit *visit);

/* Whether a visitor has acted in the game that is open. */
bool visit_is_mid_game(const struct visit *visit);

/* As kiosk_set_resting. */
void visit_set_resting(struct visit *visit, bool resting);

/* Starts an activity afresh. It waits for the art, so that it can say why there is none. */
bool visit_open(struct visit *visit, const char *name, struct error *error);

/* Where a visitor has got to. It borrows from the exhibit. */
struct bookmark {
	bool attended;
	const char *activity; /* NULL in the menu */
	const char *language;
	struct choices choices;
	struct tally tally;
};

/* Takes the visit's counts with it, so visit_resume must follow. */
struct bookmark visit_bookmark(struct visit *visit);

/* Carries on from there in another exhibit, as far as it has the same names. */
void visit_resume(struct visit *visit, const struct bookmark *bookmark);

/* Ends the visit, if there is one, as the countdown would. */
void visit_end(struct visit *visit);

/* Whether it is outside opening hours. A visit still ends only by the countdown. */
void visit_set_closing(struct visit *visit, bool closing);
bool visit_is_attended(const struct visit *visit);

/* As kiosk_show_notice, but `message` is borrowed until the next call. */
void visit_show_notice(struct visit *visit, const char *message, double progress);

/* What follows from the clock and from finished jobs, with or without a frame. Returns when to
 * call it next. */
moment visit_step(struct visit *visit);

/* As a game's `advance`. */
moment visit_advance(struct visit *visit, moment shown);
