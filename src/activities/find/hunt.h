/* The rules of find. Things are known by their numbers, from 0. */
#pragma once

#include "base/random.h"

#include <stdbool.h>

enum find_state { THING_UNWANTED, THING_WANTED, THING_FOUND };

/* A zeroed hunt has not been dealt. */
struct hunt {
	enum find_state *states; /* of every thing */
	int *wanted;             /* in the order of the draw, found or not */
	int wanted_count, found_count;
};

/* Draws `count` of the things that are `eligible`, or all of them if there are fewer. */
void hunt_deal(struct hunt *hunt, const bool *eligible, int thing_count, int count,
	       struct random *random);
void hunt_finish(struct hunt *hunt);

/* Changes the draw, before anything is found, so that it starts with this thing. */
void hunt_ask_first(struct hunt *hunt, int thing);

/* The thing must be wanted. */
void hunt_find(struct hunt *hunt, int thing);

/* The first in the draw that is still wanted, or -1 once the hunt is won. */
int hunt_next(const struct hunt *hunt);
