/* Which activity is open and which comes next, with its art. It knows nothing of the screen's own
 * controls, or of who is there. */
#pragma once

#include "activities/shell.h"
#include "kiosk/activity_list.h"
#include "kiosk/chrome/state.h"
#include "kiosk/visit/art_loader.h"

struct destination {
	enum place place;
	const struct activity *activity; /* NULL unless one plays there */
	const struct submenu *submenu;   /* in the menu, as menu_resolve gives it */
	struct attraction attraction;    /* in the attract loop */
};

/* It must stay where it is until navigator_finish. */
struct navigator {
	struct activity_list activities;
	struct art_loader loader;
	struct destination here, next;
	moment arrival;      /* at `next`, once the curtain has closed; NEVER while staying */
	struct shell *shell; /* NULL until the activity has its art */

	/* Apart, so that a deal does not depend on how long the attract loop ran. */
	struct random deals, demonstrations;
	int attraction_count; /* so far */
};

void navigator_init(struct navigator *navigator, const struct exhibit *exhibit,
		    const struct exhibit_watcher *watcher, uint64_t seed);

/* Waits for the jobs, which may still be reading the exhibit. */
void navigator_finish(struct navigator *navigator, struct jobs *jobs);

/* A page of the menu, which is the first if `submenu` is NULL; or else the only activity. */
struct destination navigator_menu(const struct navigator *navigator, const struct submenu *submenu);

/* The page that holds the activity or the sub-menu that is open. */
struct destination navigator_back(const struct navigator *navigator);

/* Where a visitor goes from a place that can no longer be shown. */
struct destination navigator_recover(const struct navigator *navigator);

/* What the attract loop shows next. */
struct destination navigator_take_attraction(struct navigator *navigator);

/* `delay` is for a curtain to close over whatever is showing. */
void navigator_go(struct navigator *navigator, struct destination to, moment now, moment delay);
void navigator_arrive(struct navigator *navigator, struct destination at);

/* The place whose art, if it has any, should be loaded now. */
const struct destination *navigator_wanted(const struct navigator *navigator);

/* Notes any art that has failed to load, and returns whether this place can no longer be shown. */
bool navigator_is_stranded(struct navigator *navigator);

/* Starts the activity that is open. `host` is NULL for the attract loop. */
void navigator_start(struct navigator *navigator, struct shell_host *host, moment now);

/* Whether an activity is laid out on the screen. */
bool navigator_is_playing(const struct navigator *navigator);

/* Takes the activity's view off the screen. The game carries on when it is next shown. */
void navigator_hide(struct navigator *navigator);
