/* A picture as tiles at every power of two of reduction, made once and kept, so that any part of it
 * can be shown at any size in little time and memory. Tiles are upright, in sRGB and premultiplied.
 * An open pyramid never changes, so any thread may read it. */
#pragma once

#include "base/error.h"
#include "media/picture_types.h"

/* Each tile also holds a margin from its neighbours, so that tiles can be filtered with no seam. */
enum { PYRAMID_TILE_SIDE = 256, PYRAMID_TILE_MARGIN = 1 };

struct pyramid;

/* Is told, on a working thread, how much of a pyramid has been made: from 0 to 1. */
struct pyramid_watcher {
	void (*progress)(void *data, double done);
	void *data;
};

/* Opens the one that is kept, at once, or else makes it: so call it from a job. It keeps within the
 * memory budget, and gives up soon after its job is abandoned. `watcher` may be NULL. */
struct pyramid *pyramid_open(const struct picture_source *source,
			     const struct pyramid_watcher *watcher, struct error *error);
struct pyramid *pyramid_retain(struct pyramid *pyramid);
void pyramid_release(struct pyramid *pyramid); /* accepts NULL */

/* Level 0 has the file's own pixels, and each level is half of the one before, rounded up. */
static inline struct size pyramid_level_size(struct size picture, int level)
{
	return (struct size){((picture.width - 1) >> level) + 1,
			     ((picture.height - 1) >> level) + 1};
}

/* The last level is one tile. */
static inline int pyramid_level_count(struct size picture)
{
	int level = 0;

	while ((int_max(picture.width, picture.height) - 1) >> level >= PYRAMID_TILE_SIDE)
		level++;
	return level + 1;
}

/* The tile in that column and row, with its margins wherever the level has pixels for them. The
 * picture's `offset` is the bitmap's within the level. */
bool pyramid_read_tile(const struct pyramid *pyramid, int level, struct point tile,
		       struct picture *picture, struct error *error);
