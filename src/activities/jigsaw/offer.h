/* Play by keys. Stepping through every empty place would take too long, so a piece that is chosen
 * is offered a few, of which one is right. */
#pragma once

#include "activities/jigsaw/table.h"

enum { OFFERED_PLACES = 4 };

/* Zeroed, nothing is on offer. A place goes by the piece that belongs there. */
struct place_offer {
	int piece;
	int places[OFFERED_PLACES];
	int count;
};

/* For a loose piece. The places are in the order of the grid. */
struct place_offer place_offer_draw(const struct jigsaw_table *table, int piece,
				    struct random *random);

/* A place that has proved wrong is not offered again. */
void place_offer_remove(struct place_offer *offer, int place);
