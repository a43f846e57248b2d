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

/* `box` and `origin` are from the tile's corner. Without masks, the whole box is marked. */
static void mark_tile(struct cells *cells, const struct coverage *coverage, struct rect box,
		      struct point origin)
{
	uint32_t span = cells_touched(int_max(box.x0, 0), int_min(box.x1, TILE_WIDTH));
	int band = band_of(int_max(box.y0, 0));
	int end = band_of(int_min(box.y1, TILE_HEIGHT) + CELL_HEIGHT - 1);

	if (!coverage->cells) {
		for (; band < end; band++)
			cells->bands[band] |= span;
		return;
	}
	for (struct coverage_cursor cursor = coverage_seek(coverage, origin, band); band < end;
	     band++, cursor_next_band(&cursor))
		cells->bands[band] |= cursor_painted(cursor) & span;
}

static inline void mark(struct damage *damage, const struct coverage *coverage, struct rect box,
			struct point origin, int rank)
{
	struct rect tiles = tiles_under(box);

	for (int y = tiles.y0; y < tiles.y1; y++) {
		for (int x = tiles.x0; x < tiles.x1; x++) {
			struct damaged_tile *tile = &damage->tiles[y * damage->across + x];
			struct point shift = {-x * TILE_WIDTH, -y * TILE_HEIGHT};

			mark_tile(&tile->cells, coverage, rect_shift(box, shift),
				  point_add(origin, shift));
			tile->top_rank = int_max(tile->top_rank, rank);
		}
	}
}

struct marking {
	struct damage *damage;
	int rank;
};

static inline void mark_copy(void *data, const struct placement *placement, struct rect box,
			     struct point origin)
{
	const struct marking *marking = data;

	mark(marking->damage, &placement->image->coverage, box, origin, marking->rank);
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
	placement_each_copy(placement, box, mark_copy, &(struct marking){damage, rank});
}

void damage_forget_ranks(struct damage *damage)
{
	for (int i = 0; i < damage->across * damage->down; i++)
		if (cells_columns(&damage->tiles[i].cells))
			damage->tiles[i].top_rank = RANK_UNKNOWN;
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
	damage->budget = BUDGET_SCREENS * rect_area(rect_of(damage->panel));
}
