/* What shows in a tile. Sprites are taken from the top down, and each gets only the cells that no
 * opaque pixels above it have claimed, so nothing is ever cleared or drawn out of sight. */
#pragma once

#include "raster/kernels.h"
#include "scene/graph.h"

/* The cells of one band in which one source shows. */
struct showing {
	const struct source *source;
	uint32_t cells;
};

/* Working memory for one thread. It grows only when a tile is deeper than any before. */
struct visibility {
	int capacity; /* in sources */
	struct source *sources;
	struct showing *showings; /* `capacity` for each band, top first */
	struct stack *stacks;

	struct source *next_source;
	struct showing *next_showing[TILE_BANDS];
	struct cells open;   /* still to be covered */
	struct cells breaks; /* where some source begins or ends */
	uint32_t open_columns;
	struct rect tile;
	int panel_right;
	bool full;
};

void visibility_init(struct visibility *visibility);
void visibility_finish(struct visibility *visibility);

struct tile_query {
	struct point corner;
	struct cells stale; /* cells to repaint in any case */
	/* Cells in which sprites up to `top_rank` have changed. Those that turn out to be hidden
	 * are taken out. */
	struct cells *changed;
	int top_rank;
	bool tint; /* lays a colour over the changed cells */
};

void visibility_resolve(struct visibility *visibility, const struct scene *scene,
			const struct tile_query *query);

/* Lays out some cells of a band for the kernel, and returns how many stacked runs that takes.
 * The result is good until the next call. */
int visibility_band(struct visibility *visibility, int index, uint32_t cells, struct band *band);
