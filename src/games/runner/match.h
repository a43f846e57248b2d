/* A race on the visitor's clock.
 *
 * Frames are drawn a little ahead of time, so a tap is always older than the latest step, and by
 * more at a low frame rate. The race is therefore played again from the moment of each tap, which
 * makes the outcome depend on the taps alone. */
#pragma once

#include "games/runner/race.h"

struct match {
	struct race race;    /* as of the latest frame */
	struct race earlier; /* far enough back that no tap is older */
	moment epoch;        /* when the race's time was 0 */
	moment elapsed;      /* the race's time at the latest frame, before rounding to steps */
};

void match_init(struct match *match, double distance, bool plays_itself, moment now);

/* The time since the latest frame does not count. */
void match_resume(struct match *match, moment now);

void match_advance(struct match *match, const struct track *track, moment now);
void match_tap(struct match *match, const struct track *track, moment time);
