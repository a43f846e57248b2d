/* Where the board lies, and the places around it to which the pieces are dealt. */
#pragma once

#include "activities/jigsaw/cut.h"

struct jigsaw_layout {
	struct rect table; /* loose pieces stay within it */
	struct rect board;
	struct size grid;
	bool turns;
	bool has_columns; /* those beside the board run the table's whole height */
};

/* The largest board of this shape that leaves a place for every piece. */
struct jigsaw_layout jigsaw_layout_of(struct rect table, struct size shape, struct size grid,
				      bool turns);

/* There are at least as many places as pieces. The piece's middle goes in the area that is given.
 */
int jigsaw_place_count(const struct jigsaw_layout *layout);
struct rect jigsaw_place(const struct jigsaw_layout *layout, int index);
