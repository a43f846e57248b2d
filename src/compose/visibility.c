#include "compose/visibility.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)GRID_STEP == (int)TILE_HEIGHT && GRID_STEP == 2 * CELL_WIDTH,
	      "a tile is one row of the index, and a column of it is two cells");

/* Not a power of two, which would put each band's list in the same ways of the cache. */
enum { FIRST_CAPACITY = 1004 };

#define SIXTEEN(x) x, x, x, x, x, x, x, x, x, x, x, x, x, x, x, x
#define TILE_ROW(x) SIXTEEN(SIXTEEN(x)), SIXTEEN(SIXTEEN(x))

static const uint32_t black_row[TILE_WIDTH] = {TILE_ROW(0xff000000)};
static const uint32_t tint_row[TILE_WIDTH] = {TILE_ROW(0x60600030)};

static void reserve(struct visibility *visibility, int capacity)
{
	size_t count = (size_t)capacity;

	visibility_finish(visibility);
	visibility->capacity = capacity;
	visibility->sources = memory_resize(NULL, count, sizeof(struct source));
	visibility->showings = memory_resize(NULL, count * TILE_BANDS, sizeof(struct showing));
	visibility->stacks = memory_resize(NULL, count * BAND_CELLS, sizeof(struct stack));
}

void visibility_init(struct visibility *visibility)
{
	*visibility = (struct visibility){0};
	reserve(visibility, FIRST_CAPACITY);
}

void visibility_finish(struct visibility *visibility)
{
	free(visibility->sources);
	free(visibility->showings);
	free(visibility->stacks);
}

/* Without a branch, which would be a toss-up in a crowd. */
static inline void show(struct visibility *visibility, const struct source *source, int band,
			uint32_t cells)
{
	*visibility->next_showing[band] = (struct showing){source, cells};
	visibility->next_showing[band] += cells != 0;
	visibility->breaks.bands[band] |= cells ^ cells << 1;
}

static void show_colour(struct visibility *visibility, const uint32_t *row,
			const struct cells *cells)
{
	struct source *source = visibility->next_source++;

	*source = (struct source){.pixels = (uintptr_t)row, .plain = UINT64_MAX, .opacity = 255};
	for (int band = 0; band < TILE_BANDS; band++)
		show(visibility, source, band, cells->bands[band]);
}

/* Gives a source the open cells that it paints, and closes those that it hides. Returns whether
 * it shows at all. */
static inline bool claim(struct visibility *visibility, const struct source *source,
			 const struct coverage *coverage, struct point origin, uint32_t span)
{
	int band = band_of(source->box.y0);
	int end = band_of(source->box.y1 + CELL_HEIGHT - 1);
	uint32_t hiding_cells = (uint32_t)source->plain;
	uint32_t hiding_bands = (uint32_t)(source->plain >> BAND_CELLS);
	uint32_t *open = visibility->open.bands;
	uint32_t shown = 0;

	if (!coverage->cells) {
		hiding_bands = coverage->opaque ? hiding_bands : 0;
		for (; band < end; band++) {
			shown |= open[band] & span;
			show(visibility, source, band, open[band] & span);
			open[band] &= ~(hiding_cells & -(hiding_bands >> band & 1));
		}
		return shown;
	}
	for (struct coverage_cursor cursor = coverage_seek(coverage, origin, band); band < end;
	     band++, cursor_next_band(&cursor)) {
		uint32_t cells = open[band] & span & cursor_painted(cursor);

		shown |= cells;
		show(visibility, source, band, cells);
		open[band] &=
			cursor_see_through(cursor) | ~(hiding_cells & -(hiding_bands >> band & 1));
	}
	return shown;
}

static inline void add_copy(void *data, const struct placement *placement, struct rect box,
			    struct point origin)
{
	struct visibility *visibility = data;
	const struct image *image = placement->image;
	struct point shift = {-visibility->tile.x0, -visibility->tile.y0};
	uint32_t span = cells_touched(box.x0 + shift.x, box.x1 + shift.x);
	struct source *source = visibility->next_source;

	if (!(span & visibility->open_columns))
		return;
	/* The last place is kept for the black beneath everything. */
	if (source == visibility->sources + visibility->capacity - 1) {
		visibility->full = true;
		return;
	}
	/* What lies past the panel's edge is never stored, so the last cell counts as whole. */
	if (box.x1 == visibility->panel_right)
		box.x1 += -box.x1 & (CELL_WIDTH - 1);
	box = rect_shift(box, shift);
	origin = point_add(origin, shift);

	uint64_t bands = bits_between(band_of(box.y0 + CELL_HEIGHT - 1), band_of(box.y1));

	source->pitch = image->stride * (ptrdiff_t)sizeof *image->pixels;
	source->pixels = (uintptr_t)image->pixels - (uintptr_t)origin.y * (uintptr_t)source->pitch -
			 (uintptr_t)origin.x * sizeof *image->pixels;
	source->inner = bands << BAND_CELLS |
			bits_between(cell_of(box.x0 + CELL_WIDTH - 1), cell_of(box.x1));
	source->plain = placement->opacity == 255 ? source->inner : 0;
	source->box = box;
	source->opacity = placement->opacity;
	source->opaque = image->coverage.opaque;
	if (claim(visibility, source, &image->coverage, origin, span)) {
		visibility->next_source++;
		visibility->open_columns = cells_columns(&visibility->open);
	}
}

/* One bit for each pair of cells. */
static uint32_t index_columns(uint32_t cells)
{
	cells = (cells | cells >> 1) & 0x55555555;
	cells = (cells | cells >> 1) & 0x33333333;
	cells = (cells | cells >> 2) & 0x0f0f0f0f;
	cells = (cells | cells >> 4) & 0x00ff00ff;
	return (cells | cells >> 8) & 0xffff;
}

static void begin(struct visibility *visibility, const struct tile_query *query)
{
	/* A cell that the panel's edge cuts is a run of its own. */
	int whole_cells = cell_of(visibility->panel_right - query->corner.x);
	uint32_t cut_cell = whole_cells < BAND_CELLS ? 1U << whole_cells : 0;

	visibility->tile = rect_at(query->corner, (struct size){TILE_WIDTH, TILE_HEIGHT});
	visibility->next_source = visibility->sources;
	visibility->full = false;
	for (int band = 0; band < TILE_BANDS; band++) {
		visibility->next_showing[band] = visibility->showings + band * visibility->capacity;
		visibility->open.bands[band] =
			query->stale.bands[band] | query->changed->bands[band];
		visibility->breaks.bands[band] = cut_cell;
	}
	visibility->open_columns = cells_columns(&visibility->open);
	if (query->tint)
		show_colour(visibility, tint_row, query->changed);
}

/* Everything above the changes has been seen, and what it hides needs no repaint after all. */
static void drop_hidden_changes(struct visibility *visibility, const struct tile_query *query)
{
	for (int band = 0; band < TILE_BANDS; band++)
		query->changed->bands[band] &= visibility->open.bands[band];
}

static void walk(struct visibility *visibility, const struct scene *scene,
		 const struct tile_query *query)
{
	struct grid_search search = grid_search(&scene->grid, scene->rank_count, query->corner,
						index_columns(visibility->open_columns));
	int top_rank = query->top_rank;
	int rank;

	while (visibility->open_columns && (rank = grid_search_next(&search)) >= 0) {
		const struct placement *placement = &scene->placements[rank];

		if (rank <= top_rank) {
			drop_hidden_changes(visibility, query);
			top_rank = NO_RANK;
		}
		if (placement->opacity)
			placement_each_copy(placement, visibility->tile, add_copy, visibility);
		if (!search.bits)
			search.columns = index_columns(visibility->open_columns);
	}
	if (top_rank != NO_RANK)
		drop_hidden_changes(visibility, query);
}

void visibility_resolve(struct visibility *visibility, const struct scene *scene,
			const struct tile_query *query)
{
	visibility->panel_right = scene->panel.width;
	for (;;) {
		begin(visibility, query);
		walk(visibility, scene, query);
		if (!visibility->full)
			break;
		reserve(visibility, 4 * visibility->capacity);
	}
	if (visibility->open_columns)
		show_colour(visibility, black_row, &visibility->open);
}

int visibility_band(struct visibility *visibility, int index, uint32_t cells, struct band *band)
{
	const struct showing *showing = visibility->showings + index * visibility->capacity;
	const struct showing *end = visibility->next_showing[index];
	uint32_t breaks = visibility->breaks.bands[index] | (cells ^ cells << 1);
	uint32_t starts = breaks & cells;
	struct stack *next = visibility->stacks;

	*band = (struct band){.index = index, .starts = starts, .breaks = breaks};
	for (; showing < end; showing++) {
		for (uint32_t rest = showing->cells & starts; rest; rest &= rest - 1) {
			const struct stack **top = &band->stacks[lowest_bit(rest)];

			*next = (struct stack){*top, showing->source};
			*top = next++;
		}
	}
	return (int)(next - visibility->stacks);
}
