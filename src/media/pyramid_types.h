/* What a pyramid's users and its maker both go by: its levels and tiles, and its progress. */
#pragma once

#include "base/geometry.h"

/* Each tile also holds a margin from its neighbours, so that tiles can be filtered with no seam. */
enum { PYRAMID_TILE_SIDE = 256, PYRAMID_TILE_MARGIN = 1 };

/* Level 0 has the file's own pixels, and each level is half of the one before, rounded up. */
static inline struct size pyramid_level_size(struct size picture, int level)
{
	return (struct size){((picture.width - 1) >> level) + 1,
			     ((picture.height - 1) >> level) + 1};
}

/* The last level is one tile. Further ones can be read too, and are made from it each time. */
static inline int pyramid_level_count(struct size picture)
{
	int level = 0;

	while ((int_max(picture.width, picture.height) - 1) >> level >= PYRAMID_TILE_SIDE)
		level++;
	return level + 1;
}

/* The tile in that column and row, with its margins wherever the level has pixels for them. */
static inline struct rect pyramid_tile_area(struct size picture, int level, struct point tile)
{
	struct rect area = {tile.x * PYRAMID_TILE_SIDE - PYRAMID_TILE_MARGIN,
			    tile.y * PYRAMID_TILE_SIDE - PYRAMID_TILE_MARGIN,
			    (tile.x + 1) * PYRAMID_TILE_SIDE + PYRAMID_TILE_MARGIN,
			    (tile.y + 1) * PYRAMID_TILE_SIDE + PYRAMID_TILE_MARGIN};

	return rect_intersect(area, rect_of(pyramid_level_size(picture, level)));
}

/* Is told, on a working thread, how much of a pyramid has been made: from 0 to 1. */
struct pyramid_watcher {
	void (*progress)(void *data, double done);
	void *data;
};
