/* How much room each marker has, which changes with the zoom only in proportion. Needs no screen.
 */
#pragma once

#include "activities/places/place.h"

struct marker_spacing {
	double room; /* to its nearest neighbour, in widths of the picture; infinite if alone */
	/* No zoom would part those that stand on one spot, so all but the first step aside, by this
	 * many markers' widths. */
	double aside_x, aside_y;
};

/* One for each place, for the caller to free. Unmarked places crowd nothing. */
struct marker_spacing *marker_spacing_of(const struct place_list *places, struct size shape);
