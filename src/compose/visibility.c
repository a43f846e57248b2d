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
	recipe->samplings = memory_reserve(NULL, &visibility->sampling_capacity, FIRST_CAPACITY / 8,
					   sizeof *recipe->samplings);
}

void visibility_finish(struct visibility *visibility)
{
	free(visibility->recipe.coats);
	free(visibility->recipe.samplings);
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

/* The caller fills in the rest: building a coat elsewhere and copying it costs twice as much. */
INLINE struct coat *add_coat(struct visibility_walk *walk, struct tile_view view, cell_set cells,
			     uint8_t opacity)
{
	struct visibility *visibility = walk->visibility;
	struct recipe *recipe = &visibility->recipe;

	if (recipe->coat_count == visibility->coat_capacity)
		recipe->coats = memory_reserve(recipe->coats, &visibility->coat_capacity,
					       recipe->coat_count + 1, sizeof *recipe->coats);

	struct coat *coat = &recipe->coats[recipe->coat_count++];

	coat->view = view;
	coat->cells = cells;
	coat->last = cells & ~walk->held;
	coat->inside = UINT64_MAX;
	coat->box = (struct rect){0, 0, TILE_WIDTH, TILE_HEIGHT};
	coat->opacity = opacity;
	coat->opaque = false;
	coat->sampling = 0;
	walk->held |= cells;
	visibility->blends += cells_count(cells);
	if (view.pitch == 0)
		visibility->tints += cells_count(cells);
	return coat;
}

/* For an image whose corner lies at `origin` from the tile's. */
INLINE struct tile_view view_of(const struct image *image, struct point origin)
{
	ptrdiff_t pitch = image->stride * (ptrdiff_t)sizeof *image->pixels;

	return (struct tile_view){(uintptr_t)image->pixels -
					  (uintptr_t)origin.y * (uintptr_t)pitch -
					  (uintptr_t)origin.x * sizeof *image->pixels,
				  pitch};
}

INLINE struct rect box_in_tile(const struct visibility_walk *walk, struct rect box)
{
	return rect_shift(rect_intersect(box, walk->tile),
			  (struct point){-walk->tile.x0, -walk->tile.y0});
}

/* The short way for a small sprite, which hides nothing and needs no cutting. */
INLINE void add_whole(struct visibility_walk *walk, const struct placement *placement)
{
	cell_set cells = walk->open & cells_touched(box_in_tile(walk, placement->box));
	struct point origin = point_subtract(placement->origin, rect_origin(walk->tile));

	if (cells)
		add_coat(walk, view_of(placement->image, origin), cells, placement->opacity);
}

/* What lies past the panel's edge is never stored, so the last cell counts as whole. */
static inline struct rect with_last_cell_whole(const struct visibility_walk *walk, struct rect box)
{
	if (box.x1 == walk->panel_right)
		box.x1 += -box.x1 & (CELL_WIDTH - 1);
	return box;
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
	box = with_last_cell_whole(walk, box);

	struct tile_view view = view_of(image, origin);
	cell_set inside = cells_inside(box);

	hides &= placement->opacity == 255 ? cells & inside : 0;
	add_ground(walk, view, hides);
	if (cells == hides)
		return;

	struct coat *coat = add_coat(walk, view, cells ^ hides, placement->opacity);

	coat->inside = inside;
	coat->box = box;
	coat->opaque = image->coverage.opaque;
}

/* Returns 1 more than its index. */
static int add_sampling(struct visibility *visibility, struct sampling sampling, cell_set cells)
{
	struct recipe *recipe = &visibility->recipe;

	recipe->samplings = memory_reserve(recipe->samplings, &visibility->sampling_capacity,
					   recipe->sampling_count + 1, sizeof *recipe->samplings);
	recipe->samplings[recipe->sampling_count] = sampling;
	visibility->sampled[sampling.mapping->path] += cells_count(cells);
	return ++recipe->sampling_count;
}

/* Its grounds will be sampled into the scratch, and its coat into a tile of its own. */
INLINE void add_posed(struct visibility_walk *walk, const struct placement *placement)
{
	struct recipe *recipe = &walk->visibility->recipe;
	struct point corner = rect_origin(walk->tile);
	const struct outline_tile *shape = outline_tile(
		&placement->posed->outline, corner.x / TILE_WIDTH, corner.y / TILE_HEIGHT);
	cell_set cells = walk->open & shape->painted;

	if (!cells)
		return;

	struct rect box = with_last_cell_whole(walk, box_in_tile(walk, placement->box));
	cell_set inside = cells_inside(box);
	cell_set hides = placement->opacity == 255 ? cells & inside & shape->opaque : 0;
	int sampling =
		add_sampling(walk->visibility,
			     (struct sampling){.mapping = &placement->posed->mapping,
					       .corner = point_subtract(corner, placement->origin),
					       .quads = shape->quads,
					       .ground = hides ? walk->ground_count : 0},
			     cells);

	add_ground(walk, recipe->views[0], hides);
	if (cells == hides)
		return;

	struct coat *coat =
		add_coat(walk, (struct tile_view){(uintptr_t)recipe->sampled, SAMPLED_PITCH},
			 cells ^ hides, placement->opacity);

	coat->inside = inside;
	coat->box = box;
	coat->opaque = !(cells & inside & ~shape->opaque);
	coat->sampling = sampling;
}

/* Kept apart, on a copy of the walk, so that the usual sprites have all the registers. */
static __attribute__((noinline)) struct visibility_walk add_rare(struct visibility_walk walk,
								 const struct placement *placement)
{
	if (placement->kind == PLACED_POSED)
		add_posed(&walk, placement);
	else
		placement_each_copy(placement, walk.tile, add_copy, &walk);
	return walk;
}

INLINE void add_sprite(struct visibility_walk *walk, const struct placement *placement)
{
	if (placement->kind == PLACED_PLAIN)
		add_copy(walk, placement, rect_intersect(placement->box, walk->tile),
			 placement->origin);
	else if (placement->kind == PLACED_WHOLE)
		add_whole(walk, placement);
	else
		*walk = add_rare(*walk, placement);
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
	int visits = 0;
	int top_rank = query->tint ? RANK_UNKNOWN : query->top_rank;

	recipe->coat_count = recipe->sampling_count = 0;
	if (query->tint)
		add_coat(&walk, (struct tile_view){(uintptr_t)tint_row, 0}, query->changed, 255);
	for (int rank; walk.open && (rank = grid_search_next(&search)) >= 0;) {
		const struct placement *placement = &scene->placements[rank];

		visits++;
		if (placement->opacity)
			add_sprite(&walk, placement);
		if (rank > top_rank)
			exposed = walk.open;
	}
	if (walk.open)
		add_ground(&walk, (struct tile_view){(uintptr_t)black_row, 0}, walk.open);
	recipe->ground_count = walk.ground_count;
	recipe->held = walk.held;
	visibility->visits += visits;

	cell_set changed = query->changed & exposed;

	if (query->changed & ~(query->stale | changed))
		keep_only(recipe, query->stale | changed);
	return changed;
}
