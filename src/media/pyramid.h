/* A picture as tiles at every power of two of reduction, made once and kept, so that any part of it
 * can be shown at any size in little time and memory. Tiles are upright, in sRGB and premultiplied.
 * Any thread may read an open pyramid. A read that meets damage makes the pyramid again. */
#pragma once

#include "base/error.h"
#include "media/picture_types.h"
#include "media/pyramid_types.h"

struct pyramid;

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
