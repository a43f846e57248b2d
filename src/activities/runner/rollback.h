/* A race on the visitor's clock.
 *
 * Frames are drawn a little ahead of time, so a tap is always older than the latest step, and by
 * more at a low frame rate. The race is therefore played again from the moment of each tap, which
 * makes the outcome depend on the taps alone. */
#pragma once

#include "activities/runner/race.h"

struct rollback {
	struct race race;    /* as of the latest frame */
	struct race earlier; /* far enough back that no tap is older */
	moment epoch;        /* when the race's time was 0 */
	moment elapsed;      /* the race's time at the latest frame, before rounding to steps */
};

void rollback_init(struct rollback *rollback, double distance, bool plays_itself, moment now);

/* The time since the latest frame does not count. */
void rollback_resume(struct rollback *rollback, moment now);

void rollback_advance(struct rollback *rollback, const struct racetrack *track, moment now);
void rollback_tap(struct rollback *rollback, const struct racetrack *track, moment time);
