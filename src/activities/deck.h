/* Draws a few of many things for each game, so that playing again brings others. */
#pragma once

#include "base/random.h"

/* Zeroed, it has not been drawn from. */
struct deck {
	int *order; /* those drawn longest ago come first */
};

/* Gives `count` of the numbers below `size`, in random order, until the next call. `size` is the
 * same each time, and at least `count`. */
const int *deck_draw(struct deck *deck, int size, int count, struct random *random);
void deck_finish(struct deck *deck);
