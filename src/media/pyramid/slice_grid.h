/* How a pyramid's levels are cut into slices, the units that are coded and stored.
 *
 * A slice is as wide as a tile with its margins, and only a few rows high, so that a pyramid is
 * made without holding a whole row of tiles. Slices lie as the file stores the picture, and not
 * upright, since that is the order in which its rows arrive. */
#pragma once

#include "media/picture_types.h"
#include "media/pyramid_types.h"
#include "media/slice_coding.h"

enum { PYRAMID_MAX_LEVELS = 11 };

_Static_assert((PYRAMID_TILE_SIDE + 2 * PYRAMID_TILE_MARGIN) * SLICE_MAX_ROWS <= SLICE_MAX_PIXELS,
	       "tiles too wide");
_Static_assert(PYRAMID_TILE_SIDE << (PYRAMID_MAX_LEVELS - 1) >= PICTURE_MAX_SIDE, "too few levels");

struct slice_grid_level {
	/* Its pixels. Tiles are counted, and pixels paired for halving, from the upright picture's
	 * corner. So along an axis that is stored backwards, this ends at a whole tile, and need
	 * not start at 0. */
	struct rect extent;
	struct rect slices; /* their columns and rows */
	int first_slice;
};

struct slice_grid {
	struct size upright;
	int orientation;
	int slice_rows, slice_count;
	int level_count;
	struct slice_grid_level levels[PYRAMID_MAX_LEVELS];
};

void slice_grid_init(struct slice_grid *grid, struct size upright, int orientation);

/* The pixels of the slice in that column and row, with no margins or with them. */
struct rect slice_grid_core(const struct slice_grid *grid, int level, struct point slice);
struct rect slice_grid_area(const struct slice_grid *grid, int level, struct point slice);

/* From 0 to `slice_count`. */
int slice_grid_number(const struct slice_grid *grid, int level, struct point slice);

/* Where a part of the upright level lies within `extent`. */
struct rect slice_grid_from_upright(const struct slice_grid *grid, int level, struct rect area);

/* A part of an upright level. A tile takes its margins from its own column of slices, which is
 * quicker. Any other part takes each pixel from its own slice, so that all such parts agree. */
struct level_part {
	int level;
	struct rect area;
	bool is_tile;
};

/* The columns and rows of the slices that hold it. */
struct rect slice_grid_cover(const struct slice_grid *grid, struct level_part part);
