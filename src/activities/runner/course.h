/* A runner's course, and the laws of running and jumping that it is laid out to suit. Lengths are
 * in units and times in seconds. */
#pragma once

#include "activities/runner/actor_set.h"
#include "base/random.h"

enum { MIN_JUMPS = 3, MAX_JUMPS = 100, MAX_ITEMS = 6 * MAX_JUMPS, JUMP_MS = 1100 };

struct course_item {
	enum actor_part part;
	int actor;
	int x; /* of its middle, from the start */
	int y; /* of its foot, above the ground */
};

struct course {
	struct course_item items[MAX_ITEMS]; /* in order of x */
	int item_count;
	int takeoffs[MAX_JUMPS]; /* where a faultless runner jumps */
	int jump_count;
	int length;
};

void course_lay(struct course *course, const struct actor_set *actors, int jumps,
		struct random *random);

/* In units a second. `x` may lie before the start or after the end. */
double course_pace(const struct course *course, double x);

/* `progress` runs from 0 at takeoff to 1 at landing. */
double jump_height(double progress);
