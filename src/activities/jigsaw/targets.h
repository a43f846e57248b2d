/* The jigsaw's targets. A group's id is its number on the table, and those of places follow. */
#pragma once

#include "activities/jigsaw/offer.h"
#include "activities/jigsaw/pieces.h"

enum { FIRST_PLACE_ID = JIGSAW_MAX_PIECES };

/* Each loose group, and then the places that are on offer. While any is, the keys go only to those.
 */
void jigsaw_list_targets(const struct jigsaw_table *table, struct piece_views *views,
			 const struct place_offer *offer, bool right_to_left,
			 struct target_list *targets);
