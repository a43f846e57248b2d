/* Which sprite a touch meant. Points are upright screen coordinates. */
#pragma once

#include "scene/scene.h"

/* The target at this very pixel, by the sprites' masks. NULL if there is none, or if scenery lies
 * over it. */
struct sprite *pick_at(struct scene *scene, struct point at);

/* The target or the scenery that takes a touch at this pixel, or NULL. */
struct sprite *pick_top(struct scene *scene, struct point at);

/* Whether two sprites share a pixel at which both are above their thresholds. */
bool sprites_collide(const struct sprite *a, const struct sprite *b);

/* Answers questions about areas, from an off-screen buffer that holds the id of the top sprite at
 * each pixel. Only the parts that are asked about are ever painted or take memory. */
struct pick_map *pick_map_create(struct scene *scene);
void pick_map_destroy(struct pick_map *map); /* before its scene; accepts NULL */

/* Always agrees with pick_at. */
struct sprite *pick_map_at(struct pick_map *map, struct point at);

/* Says whether a target takes part in a search. */
typedef bool pick_filter(const struct sprite *sprite, void *data);

/* The target at this pixel, or else the one with the nearest uncovered pixel within `reach`
 * pixels, or else NULL. Targets that `filter` (if given) refuses count as scenery. */
struct sprite *pick_near(struct pick_map *map, struct point at, int reach, pick_filter *filter,
			 void *data);

/* How much of a sprite a finger can get at. */
struct exposure {
	int64_t pixels;
	struct rect bounds;
	struct point middle; /* one of those pixels, near their centre */
};

struct exposure pick_map_exposure(struct pick_map *map, const struct sprite *sprite);

/* The whole map in false colour, upright: a hue for each target, and greys for scenery. */
struct bitmap pick_map_paint(struct pick_map *map);

/* Goes up whenever the answer to a pick may have changed. */
uint64_t pick_revision(const struct scene *scene);
