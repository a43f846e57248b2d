/* The cells that a posed sprite paints and hides. It errs only towards more work: a painted cell
 * may prove to be clear, and one that is not counted as hidden may prove to be opaque. */
#pragma once

#include "raster/mapping.h"

struct outline_tile {
	cell_set painted, opaque;
	uint32_t quads[TILE_SIDE]; /* for each band, a bit for each that is painted */
};

/* A zeroed struct is empty. */
struct outline {
	struct rect range; /* of tiles */
	struct outline_tile *tiles;
	int capacity;
};

/* Replaces the outline with that of `mapping`, in the cells that `box` touches. `origin` and `box`
 * are on the panel. */
void outline_trace(struct outline *outline, const struct mapping *mapping, struct point origin,
		   struct rect box);
void outline_finish(struct outline *outline);

/* For a tile within the range. */
static inline struct outline_tile *outline_tile(const struct outline *outline, int x, int y)
{
	return &outline->tiles[(y - outline->range.y0) * rect_width(outline->range) + x -
			       outline->range.x0];
}
