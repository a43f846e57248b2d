/* Colour-index picking: a buffer that holds, for each pixel of the panel, the 24-bit id of the top
 * sprite that takes touches there. Ids are written whole and never blended. The buffer is made of
 * patches, each of which is painted when it is first read after a change. */
#pragma once

#include "pick/pick.h"
#include "scene/graph.h"

enum { PATCH = GRID_STEP, MAX_ID = 0xffffff };

struct patch {
	uint32_t (*ids)[PATCH]; /* NULL until first read */
	bool current;
};

struct pick_map {
	struct scene *scene;
	struct patch *patches; /* NULL until the first question */
	struct pick_map *next; /* another that watches the same scene */
};

/* Call before reading, and again after any change to the scene. */
void pick_map_settle(struct pick_map *map);

/* The ids from `at` to the right edge of its patch. 0 is no sprite. */
const uint32_t *pick_map_ids(struct pick_map *map, struct point at);

static inline uint32_t id_of_rank(int rank)
{
	return (uint32_t)rank + 1;
}

static inline const struct placement *placement_of_id(const struct pick_map *map, uint32_t id)
{
	return &map->scene->placements[id - 1];
}
