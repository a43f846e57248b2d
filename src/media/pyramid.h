/* A picture as tiles at every power of two of reduction, made once and kept, so that any part of it
 * can be shown at any size in little time and memory. Tiles are upright, in sRGB and premultiplied.
 * Any thread may read an open pyramid. A read that meets damage makes the pyramid again. */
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
 * memory budget, and gives up soon after its job is abandoned. The source is a file, or a member of
 * one. `watcher` may be NULL, and is told nothing if the pyramid is ready. */
struct pyramid *pyramid_open(const struct picture_source *source,
			     const struct pyramid_watcher *watcher, struct error *error);
struct pyramid *pyramid_retain(struct pyramid *pyramid);
void pyramid_release(struct pyramid *pyramid); /* accepts NULL */

/* Of level 0. */
struct size pyramid_size(const struct pyramid *pyramid);
bool pyramid_has_alpha(const struct pyramid *pyramid);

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

/* True only if the tile and its margins are wholly transparent, so that it need not be read. A tile
 * that lies close to paint may be blank and still give false. Quick enough for the loop. */
bool pyramid_tile_is_blank(const struct pyramid *pyramid, int level, struct point tile);

/* Reads pyramid_tile_area. The picture's `offset` is the bitmap's within the level. */
bool pyramid_read_tile(const struct pyramid *pyramid, int level, struct point tile,
		       struct picture *picture, struct error *error);

/* Reads any part of a level into a new bitmap. What lies outside the level is transparent. */
bool pyramid_read_area(const struct pyramid *pyramid, int level, struct rect area,
		       struct bitmap *bitmap, struct error *error);

/* Changes each part of a level as it is read, but adds no paint where there was none. */
struct pyramid_filter {
	bool (*apply)(void *data, int level, struct picture *part, struct error *error);
	void (*destroy)(void *data);
	void *data;
};

/* For the result of one pyramid_open, before it is shared. */
void pyramid_set_filter(struct pyramid *pyramid, struct pyramid_filter filter);

/* A pyramid in the cache is a spare, and goes when room is needed, unless it is reserved. */
void pyramid_reserve(const struct pyramid *pyramid);
void pyramids_drop_spares(void);

/* Reserves the pyramids that these pictures have, and deletes every other that is reserved. */
void pyramids_keep_only(const struct picture_source *sources, int count);

/* Whether the cache can take a pyramid of this size, and leave plenty of the disk free. */
bool pyramids_can_afford(struct size picture);
