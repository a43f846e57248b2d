#include "compose/visibility.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 1024 };

#define EIGHT(x) x, x, x, x, x, x, x, x
#define TILE_ROW(x) EIGHT(EIGHT(x)), EIGHT(EIGHT(x))

static const uint32_t black_row[TILE_WIDTH] = {TILE_ROW(0xff000000)};
static const uint32_t tint_row[TILE_WIDTH] = {TILE_ROW(0x60600030)};

void visibility_init(struct visibility *visibility)
{
	struct recipe *recipe = &visibility->recipe;

	recipe->views[0] =
		(struct tile_view){(uintptr_t)recipe->scratch, sizeof recipe->scratch[0]};
	recipe->coats = memory_reserve(NULL, &visibility->coat_capacity, FIRST_CAPACITY,
				       sizeof *recipe->coats);
}

void visibility_finish(struct visibility *visibility)
{
	free(visibility->recipe.coats);
}

struct visibility_walk {
	struct visibility *visibility;
	struct rect tile;
	int panel_right; /* from the tile's corner */
	cell_set open;   /* cells that have no ground yet */
	cell_set held;
	int ground_count;
};

/* Takes no cells too, without a branch, which would be a toss-up in a crowd. */
static inline void add_ground(struct visibility_walk *walk, struct tile_view view, cell_set cells)
{
	struct recipe *recipe = &walk->visibility->recipe;

	recipe->views[walk->ground_count] = view;
	recipe->grounds[walk->ground_count] = cells;
	walk->ground_count += cells != 0;
	walk->open ^= cells;
}

static inline void add_coat(struct visibility_walk *walk, struct coat coat)
{
	struct visibility *visibility = walk->visibility;
	struct recipe *recipe = &visibility->recipe;

	if (recipe->coat_count == visibility->coat_capacity)
		recipe->coats = memory_reserve(recipe->coats, &visibility->coat_capacity,
					       recipe->coat_count + 1, sizeof *recipe->coats);
	coat.last = coat.cells & ~walk->held;
	walk->held |= coat.cells;
	visibility->blends += cells_count(coat.cells);
	recipe->coats[recipe->coat_count++] = coat;
}

INLINE void add_copy(void *data, const struct placement *placement, struct rect box,
		     struct point origin)
{
	struct visibility_walk *walk = data;
	const struct image *image = placement->image;
	cell_set hides = image->coverage.opaque ? UINT64_MAX : 0;

	box = rect_shift(box, (struct point){-walk->tile.x0, -walk->tile.y0});
	origin = point_subtract(origin, rect_origin(walk->tile));

	cell_set cells = walk->open & cells_touched(box);

	if (cells && image->coverage.cells) {
		struct coverage_cursor cursor = coverage_seek(&image->coverage, origin);

		cells &= cursor_painted(cursor);
		hides = ~cursor_see_through(cursor);
	}
	if (!cells)
		return;
	/* What lies past the panel's edge is never stored, so the last cell counts as whole. */
	if (box.x1 == walk->panel_right)
		box.x1 += -box.x1 & (CELL_WIDTH - 1);

	ptrdiff_t pitch = image->stride * (ptrdiff_t)sizeof *image->pixels;
	struct tile_view view = {(uintptr_t)image->pixels - (uintptr_t)origin.y * (uintptr_t)pitch -
					 (uintptr_t)origin.x * sizeof *image->pixels,
				 pitch};
	cell_set inside = cells_inside(box);

	hides &= placement->opacity == 255 ? cells & inside : 0;
	add_ground(walk, view, hides);
	if (cells != hides)
		add_coat(walk, (struct coat){.view = view,
					     .cells = cells ^ hides,
					     .inside = inside,
					     .box = box,
					     .opacity = placement->opacity,
					     .opaque = image->coverage.opaque});
}

static void keep_only(struct recipe *recipe, cell_set cells)
{
	for (int i = 1; i < recipe->ground_count; i++)
		recipe->grounds[i] &= cells;
	for (int i = 0; i < recipe->coat_count; i++) {
		recipe->coats[i].cells &= cells;
		recipe->coats[i].last &= cells;
	}
}

cell_set visibility_resolve(struct visibility *visibility, const struct scene *scene,
			    const struct tile_query *query)
{
	struct recipe *recipe = &visibility->recipe;
	struct visibility_walk walk = {
		.visibility = visibility,
		.tile = rect_at(query->corner, (struct size){TILE_WIDTH, TILE_HEIGHT}),
		.panel_right = scene->panel.width - query->corner.x,
		.open = query->stale | query->changed,
		.held = query->held,
		.ground_count = 1};
	struct grid_search search =
		grid_search_tile(&scene->grid, scene->rank_count, query->corner);
	/* What the sprites above every change leave open. The rest needs no repaint after all. */
	cell_set exposed = walk.open;
	int top_rank = query->tint ? RANK_UNKNOWN : query->top_rank;

	recipe->coat_count = 0;
	if (query->tint)
		add_coat(&walk, (struct coat){.view.corner = (uintptr_t)tint_row,
					      .cells = query->changed,
					      .inside = UINT64_MAX,
					      .box = {0, 0, TILE_WIDTH, TILE_HEIGHT},
					      .opacity = 255});
	for (int rank; walk.open && (rank = grid_search_next(&search)) >= 0;) {
		const struct placement *placement = &scene->placements[rank];

		if (placement->opacity)
			placement_each_copy(placement, walk.tile, add_copy, &walk);
		if (rank > top_rank)
			exposed = walk.open;
	}
	if (walk.open)
		add_ground(&walk, (struct tile_view){(uintptr_t)black_row, 0}, walk.open);
	recipe->ground_count = walk.ground_count;
	recipe->held = walk.held;

	cell_set changed = query->changed & exposed;

	if (query->changed & ~(query->stale | changed))
		keep_only(recipe, query->stale | changed);
	return changed;
}
