/* One exhibit, as its visitors move through it: attract loop, menu, games and reset. */
#pragma once

#include "activities/whereabouts.h"
#include "kiosk/chrome/state.h"
#include "kiosk/options.h"
#include "kiosk/usage/visit_counter.h"
#include "platform/platform.h"

/* Everything passed in is borrowed. It starts in the attract loop, with no screen. */
struct visit *visit_create(struct platform *platform, const struct exhibit *exhibit,
			   const struct kiosk_options *options);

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

/* Starts an activity afresh, or shows a sub-menu. It waits for the art, so that it can say why
 * there is none. */
bool visit_open(struct visit *visit, const char *name, struct error *error);

/* Where a visitor has got to. It borrows from the exhibit. */
struct bookmark {
	bool attended;
	const char *activity, *submenu; /* each is NULL unless it is open */
	const char *language;
	struct choices choices;
	struct visit_counter counter;

	/* Only while the exhibit is being edited. */
	int page;
	enum sheet_kind sheet;
	struct game_bookmark game;
};

/* Takes the visit's counts with it, so visit_resume must follow. */
struct bookmark visit_bookmark(struct visit *visit);

/* Carries on from there in another exhibit, as far as it has the same names. */
void visit_resume(struct visit *visit, struct bookmark *bookmark);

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

/* Brings the screen to the time at which the next frame will show. Returns as ui_advance does. */
moment visit_advance(struct visit *visit, moment shown);

/* Prints what a finger could usefully touch now, as an event. */
void visit_report_targets(struct visit *visit);

/* The rest take a visit straight to each of its screens, as `vitrine check` must. Call them between
 * two turns of the loop, while there is a screen. Pictures then arrive as they do for a visitor. */

enum visit_page { PAGE_ATTRACT, PAGE_MENU, PAGE_LANGUAGES, PAGE_ACCESS, PAGE_COUNTDOWN };

/* As the buttons do, so it lasts until a reset. `language` counts among the exhibit's. */
void visit_set_style(struct visit *visit, int language, bool large_text);

/* `index` counts the pages of the menu and then of each sub-menu, and is otherwise 0. False if
 * there is no such page. The last three lie over the menu or the open game; showing another page
 * takes them away. */
bool visit_show_page(struct visit *visit, enum visit_page page, int index);

/* The one that is open, or NULL. */
const struct submenu *visit_submenu(const struct visit *visit);

/* A visitor has done something. Starts a visit if there is none, and ends any countdown. */
void visit_attend(struct visit *visit);

/* Both are good until the next turn of the loop. The first is NULL unless an activity is shown. */
struct shell *visit_shell(const struct visit *visit);
struct ui *visit_ui(const struct visit *visit);
