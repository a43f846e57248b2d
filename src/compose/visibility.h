/* What shows in a tile. Sprites are taken from the top down, and each gets only the cells that no
 * opaque pixels above it have claimed, so nothing is ever cleared or drawn out of sight. */
#pragma once

#include "raster/samplers.h"
#include "scene/graph.h"

/* Working memory for one thread. It grows only when a tile is deeper than any before. */
struct visibility {
	struct recipe recipe;
	int coat_capacity, sampling_capacity;
	/* Running counts: of cells, and of the sprites that were looked at. */
	int64_t blends, tints, sampled[PATH_COUNT], visits;
};

void visibility_init(struct visibility *visibility);
void visibility_finish(struct visibility *visibility);

struct tile_query {
	struct point corner;
	cell_set stale;   /* to be repainted in any case */
	cell_set changed; /* where sprites up to `top_rank` have changed */
	cell_set held;    /* not to be written by the kernel */
	int top_rank;
	bool tint; /* lays a colour over the changed cells */
};

/* Writes the recipe for the stale cells and for those changes that show, and returns the latter. */
cell_set visibility_resolve(struct visibility *visibility, const struct scene *scene,
			    const struct tile_query *query);
