#include "scene/damage.h"

#include "base/memory.h"

#include <stdlib.h>

enum { BUDGET_SCREENS = 4 };

void damage_init(struct damage *damage, struct size panel)
{
	struct rect tiles = tiles_under(rect_of(panel));

	*damage = (struct damage){.panel = panel, .across = tiles.x1, .down = tiles.y1};
	damage->tiles = memory_create((size_t)rect_area(tiles), sizeof *damage->tiles);
	damage_clear(damage);
}

void damage_finish(struct damage *damage)
{
	free(damage->tiles);
}

/* Marks `columns` of the tiles from `tile` down, between the bands `first` and `end`, which are
 * counted from its top. Without masks, all those cells are marked. */
INLINE void mark_down(struct damaged_tile *tile, int across, cell_set columns, int first, int end,
		      struct coverage_cursor cursor, int rank)
{
	cell_set cells = columns & ~bands_before(first);

	for (; end > 0; end -= TILE_SIDE, tile += across, cells = columns) {
		if (end < TILE_SIDE)
			cells &= bands_before(end);
		if (cursor.at) {
			cells &= cursor_painted(cursor);
			cursor_next_tile_down(&cursor);
		}
		tile->cells |= cells;
		tile->top_rank = int_max(tile->top_rank, rank);
	}
}

INLINE void mark(struct damage *damage, const struct coverage *coverage, struct rect box,
		 struct point origin, int rank)
{
	struct rect tiles = tiles_under(box);
	int top = tiles.y0 * TILE_HEIGHT;
	cell_set columns = ~columns_before(column_of(box.x0) - tiles.x0 * TILE_SIDE);

	for (int x = tiles.x0; x < tiles.x1; x++, columns = UINT64_MAX) {
		struct point corner = {x * TILE_WIDTH, top};
		struct coverage_cursor cursor = {0};

		if (x == tiles.x1 - 1)
			columns &= columns_before(column_of(box.x1 - corner.x + CELL_WIDTH - 1));
		if (coverage->cells)
			cursor = coverage_seek(coverage, point_subtract(origin, corner));
		mark_down(&damage->tiles[tiles.y0 * damage->across + x], damage->across, columns,
			  band_of(box.y0 - top), band_of(box.y1 - top + CELL_HEIGHT - 1), cursor,
			  rank);
	}
}

struct marking {
	struct damage *damage;
	int rank;
};

INLINE void mark_copy(void *data, const struct placement *placement, struct rect box,
		      struct point origin)
{
	const struct marking *marking = data;

	mark(marking->damage, &placement->image->coverage, box, origin, marking->rank);
}

static __attribute__((noinline)) void mark_copies(struct damage *damage,
						  const struct placement *placement, int rank)
{
	placement_each_copy(placement, placement->box, mark_copy, &(struct marking){damage, rank});
}

static void mark_outline(struct damage *damage, const struct outline *outline, int rank)
{
	const struct outline_tile *from = outline->tiles;

	for (int y = outline->range.y0; y < outline->range.y1; y++) {
		for (int x = outline->range.x0; x < outline->range.x1; x++, from++) {
			struct damaged_tile *tile = &damage->tiles[y * damage->across + x];

			tile->cells |= from->painted;
			if (from->painted)
				tile->top_rank = int_max(tile->top_rank, rank);
		}
	}
}

void damage_add(struct damage *damage, const struct placement *placement, int rank)
{
	struct rect box = placement->box;

	if (!placement->opacity)
		return;
	if (damage->budget < 0) {
		damage->bulk = rect_union(damage->bulk, box);
		return;
	}
	damage->budget -= rect_area(box);
	damage->bounds = rect_union(damage->bounds, box);
	if (placement->kind == PLACED_WHOLE)
		mark(damage, &(struct coverage){0}, box, placement->origin, rank);
	else if (placement->kind == PLACED_PLAIN)
		mark(damage, &placement->image->coverage, box, placement->origin, rank);
	else if (placement->kind == PLACED_POSED)
		mark_outline(damage, &placement->posed->outline, rank);
	else
		mark_copies(damage, placement, rank);
}

void damage_forget_ranks(struct damage *damage)
{
	damage->ranks_forgotten = true;
}

void damage_complete(struct damage *damage)
{
	mark(damage, &(struct coverage){0}, damage->bulk, (struct point){0}, RANK_UNKNOWN);
	damage->bounds = rect_union(damage->bounds, damage->bulk);
}

void damage_clear(struct damage *damage)
{
	struct rect tiles = tiles_under(damage->bounds);

	for (int y = tiles.y0; y < tiles.y1; y++)
		for (int x = tiles.x0; x < tiles.x1; x++)
			damage->tiles[y * damage->across + x] = (struct damaged_tile){0};
	damage->bounds = damage->bulk = (struct rect){0};
	damage->ranks_forgotten = false;
	damage->budget = BUDGET_SCREENS * rect_area(rect_of(damage->panel));
}
