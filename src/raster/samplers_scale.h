/* The sampler for scaling without turning. It goes down one column of cells at a time, filters
 * each row of the source across just once, and keeps the last two such rows in registers. Its
 * primitives take the number of channels: 4, 3 for opaque pixels, or 1 for a plane of film.
 *
 *	taps_create(columns, channels)          a `struct taps`, from a `struct column_taps`
 *	taps_first(taps)                        the sample at which filter_across takes a row
 *	taps_are_wide(taps)                     false only if a block holds all that they read
 *	filter_across(row, taps, channels, wide)         a `struct filtered`: one row of a cell
 *	row_weights_create(near, far)           a `struct row_weights`
 *	filter_down(upper, lower, weights, channels)     another `struct filtered`
 *	filtered_block(filtered)                for pixels
 *	filtered_store(to, filtered)            for a plane
 *
 * A draft only has its weights rounded. But a CPU that then has a quicker way defines CAN_DRAFT,
 * and its primitives are told of a draft by a negative number of channels. For a draft in whole
 * pixels it also supplies pick_rows, picks_create and pick_across. */
#pragma once

#include "raster/samplers_taps.h"

/* Pixels or a plane, as it lies on a tile. */
struct scale_source {
	const uint8_t *bytes;
	int stride; /* in samples */
	struct image_axis u, v;
	struct point corner;
	int draft_step; /* a draft's `weight_step`, or 0 */
};

/* As round_weight. Weights that are zero, beyond an edge, stay so. */
INLINE struct weights draft_weights(struct weights weights, int step)
{
	return (struct weights){(weights.near + (step / 2 - 1)) & -step,
				(weights.far + step / 2) & -step};
}

/* For each row of a tile. */
struct row_taps {
	int32_t upper[TILE_HEIGHT], lower[TILE_HEIGHT], near[TILE_HEIGHT], far[TILE_HEIGHT];
};

static void find_row_taps(struct row_taps *rows, const struct scale_source *source)
{
	const struct image_axis *v = &source->v;
	int64_t start = v->start + v->step_y * source->corner.y;

	for (int y = 0; y < TILE_HEIGHT; y += LANES) {
		struct coordinates at = coordinates_from(start + v->step_y * y, v->step_y);
		struct row_offsets offsets = edge_rows(v, edge_index(v, at), source->stride);
		struct weights weights = edge_weights(v, at);

		if (source->draft_step)
			weights = draft_weights(weights, source->draft_step);
		ints_store(&rows->upper[y], offsets.upper);
		ints_store(&rows->lower[y], offsets.lower);
		ints_store(&rows->near[y], weights.near);
		ints_store(&rows->far[y], weights.far);
	}
}

INLINE void fill_column_taps(struct column_taps *restrict columns, const struct image_axis *u,
			     struct coordinates at, bool inner, int draft_step)
{
#pragma GCC unroll 4
	for (int x = 0; x < CELL_WIDTH; x += LANES, at.rest += (int32_t)u->step_x * LANES) {
		struct weights weights = inner ? inner_weights(at) : edge_weights(u, at);

		if (draft_step)
			weights = draft_weights(weights, draft_step);
		ints_store(&columns->index[x], inner ? inner_index(at) : edge_index(u, at));
		ints_store(&columns->near[x], weights.near);
		ints_store(&columns->far[x], weights.far);
	}
}

static void find_column_taps(struct column_taps *columns, const struct scale_source *source, int x0)
{
	const struct image_axis *u = &source->u;
	int64_t start = u->start + u->step_x * (source->corner.x + x0);
	struct coordinates at = coordinates_from(start, u->step_x);
	int reach = CELL_WIDTH * (MAX_SHUFFLED_STEP / COORDINATE_ONE);
	bool inner = at.whole - reach >= int_max(u->first, 0) &&
		     at.whole + reach < int_min(u->end, u->size);

	if (inner && source->draft_step)
		fill_column_taps(columns, u, at, true, source->draft_step);
	else if (inner)
		fill_column_taps(columns, u, at, true, 0);
	else
		fill_column_taps(columns, u, at, false, source->draft_step);
}

/* A row of the source to filter across, and the rows that can then be written. */
struct plan_step {
	ptrdiff_t offset;
	const struct row_weights *end; /* of those rows */
};

/* How to write the rows of a tile from `first` up to `end`. Most columns share one plan. */
struct row_plan {
	int64_t key[7]; /* all that `rows` depends on */
	struct row_taps rows;
	int first, end;
	struct plan_step steps[2 * TILE_HEIGHT], *steps_end;
	struct row_weights weights[TILE_HEIGHT];
};

static void make_plan(struct row_plan *plan, int first, int end)
{
	const struct row_taps *rows = &plan->rows;
	struct plan_step *step = plan->steps;

	plan->first = first;
	plan->end = end;
	*step = (struct plan_step){rows->upper[first], plan->weights + first};
	for (int y = first; y < end; y++) {
		if (y == first || rows->upper[y] != step[-1].offset ||
		    rows->lower[y] != step->offset) {
			if (rows->upper[y] != step->offset)
				*++step = (struct plan_step){rows->upper[y], plan->weights + y};
			*++step = (struct plan_step){.offset = rows->lower[y]};
		}
		step->end = plan->weights + y + 1;
		plan->weights[y] = row_weights_create(rows->near[y], rows->far[y]);
	}
	plan->steps_end = step + 1;
}

/* The next tile along most likely has the same rows, so each thread keeps its last few plans. One
 * tile may need several: for the planes of film, or for sprites that meet or overlap in it. */
static struct row_plan *plan_for(const struct scale_source *source)
{
	enum { KEPT_PLANS = 4 };
	static _Thread_local struct row_plan kept[KEPT_PLANS];
	static _Thread_local unsigned newest;
	const struct image_axis *v = &source->v;
	int64_t key[] = {
		v->start + v->step_y * source->corner.y, v->step_y,     v->first, v->end, v->size,
		v->hard + 2 * source->draft_step,        source->stride};
	struct row_plan *plan;

	for (plan = kept; plan < kept + KEPT_PLANS; plan++)
		if (plan->key[0] == key[0] && memcmp(plan->key, key, sizeof key) == 0)
			return plan;
	plan = &kept[++newest % KEPT_PLANS];
	memcpy(plan->key, key, sizeof key);
	find_row_taps(&plan->rows, source);
	plan->end = 0;
	return plan;
}

struct cell_column {
	struct taps taps;
	const uint8_t *bytes;
	ptrdiff_t ahead; /* from the start of a row to what a later column will read */
};

struct row_writer {
	struct block_writer out;
	const struct row_weights *weights;
	unsigned y;
};

INLINE struct filtered take_step(const struct cell_column *column, struct plan_step step,
				 struct filtered upper, struct row_writer *writer, int channels,
				 bool wide)
{
	const uint8_t *row = column->bytes + step.offset * (ptrdiff_t)(channels == 1 ? 1 : 4);

	__builtin_prefetch(row + column->ahead);
	if (wide && channels != 1)
		__builtin_prefetch(row + column->ahead + BLOCK_BYTES);

	struct filtered lower = filter_across(row, &column->taps, channels, wide);

	while (writer->weights != step.end) {
		struct filtered done = filter_down(upper, lower, writer->weights++, channels);

		OPAQUE(writer->weights);
		if (channels == 1) {
			filtered_store(writer->out.at, done);
			writer->out.at += writer->out.step;
		} else {
			write_next(&writer->out, filtered_block(done),
				   (int)(writer->y++ % CELL_HEIGHT));
		}
	}
	return lower;
}

/* Two steps at a time, so that the two rows change roles without being moved. */
INLINE void follow_plan(const struct cell_column *column, const struct row_plan *plan, uint8_t *top,
			struct target target, int channels, bool wide)
{
	struct row_writer writer = {.out = {.target = target,
					    .at = top + plan->first * target.pitch,
					    .step = target.pitch,
					    .ahead = (ptrdiff_t)2 * BLOCK_BYTES},
				    .weights = plan->weights + plan->first};
	const struct plan_step *end = plan->steps_end;
	struct filtered even = {0};

	for (const struct plan_step *step = plan->steps; step < end; step += 2) {
		struct filtered odd = take_step(column, step[0], even, &writer, channels, wide);

		if (step + 1 == end)
			break;
		even = take_step(column, step[1], odd, &writer, channels, wide);
	}
}

/* Takes the top run of cells off `bands`, which has the lowest bit of each byte for a cell. */
INLINE void plan_next_run(struct row_plan *plan, cell_set *bands)
{
	int first = (int)cells_first(*bands) / TILE_SIDE;
	cell_set gaps = ~*bands & EVERY_BAND & ~bands_before(first);
	int end = gaps ? (int)cells_first(gaps) / TILE_SIDE : TILE_SIDE;

	if (plan->first != first * CELL_HEIGHT || plan->end != end * CELL_HEIGHT)
		make_plan(plan, first * CELL_HEIGHT, end * CELL_HEIGHT);
	*bands &= ~bands_before(end);
}

INLINE void scale_cells(const struct scale_source *source, cell_set cells, struct target target,
			int channels)
{
	enum { PREFETCH_BYTES = 192 };
	struct row_plan *plan = plan_for(source);
	int sample_bytes = channels == 1 ? 1 : 4;

	for (uint32_t todo = cells_columns(cells); todo; todo &= todo - 1) {
		int x = lowest_bit(todo) * CELL_WIDTH;
		uint8_t *top =
			channels == 1 ? target.pixels + x : target_at(target, (struct point){x, 0});
		struct column_taps taps;

		find_column_taps(&taps, source, x);
		for (cell_set bands = cells >> lowest_bit(todo) & EVERY_BAND; bands;) {
			plan_next_run(plan, &bands);

			struct cell_column column = {.taps = taps_create(&taps, channels)};
			ptrdiff_t first = taps_first(&column.taps);

			column.bytes = source->bytes + first * sample_bytes;
			column.ahead = (taps.index[0] - first) * sample_bytes + PREFETCH_BYTES;
			if (taps_are_wide(&column.taps))
				follow_plan(&column, plan, top, target, channels, true);
			else
				follow_plan(&column, plan, top, target, channels, false);
		}
	}
}

#ifdef CAN_DRAFT
/* `offsets` has the row of the source for each row of the tile. */
INLINE void pick_column(const uint32_t *pixels, const int32_t *offsets, const struct picks *picks,
			cell_set bands, uint8_t *top, struct target target, bool wide)
{
	enum { PREFETCH_PIXELS = 48 };

	for (; bands; bands &= bands - 1) {
		int first = (int)cells_first(bands) / TILE_SIDE * CELL_HEIGHT;
		struct block_writer out = {.target = target,
					   .at = top + first * target.pitch,
					   .step = target.pitch,
					   .ahead = (ptrdiff_t)2 * BLOCK_BYTES};

#pragma GCC unroll 4
		for (int y = 0; y < CELL_HEIGHT; y++) {
			const uint32_t *row = pixels + offsets[first + y];

			__builtin_prefetch(row + PREFETCH_PIXELS);
			write_next(&out, pick_across((const uint8_t *)row, picks, wide), y);
		}
	}
}

/* For an opaque draft that is rounded to whole pixels, and so mixes none. */
INLINE void pick_cells(const struct scale_source *source, cell_set cells, struct target target)
{
	const struct row_taps *rows = &plan_for(source)->rows;
	int32_t offsets[TILE_HEIGHT];

	for (int y = 0; y < TILE_HEIGHT; y += LANES)
		ints_store(&offsets[y], pick_rows(rows->upper + y, rows->lower + y, rows->far + y));
	for (uint32_t todo = cells_columns(cells); todo; todo &= todo - 1) {
		int x = lowest_bit(todo) * CELL_WIDTH;
		cell_set bands = cells >> lowest_bit(todo) & EVERY_BAND;
		uint8_t *top = target_at(target, (struct point){x, 0});
		struct column_taps columns;

		find_column_taps(&columns, source, x);

		struct picks picks = picks_create(&columns);
		const uint32_t *pixels = (const uint32_t *)source->bytes + picks.first;

		if (picks.is_wide)
			pick_column(pixels, offsets, &picks, bands, top, target, true);
		else
			pick_column(pixels, offsets, &picks, bands, top, target, false);
	}
}
#endif

INLINE void scale_pixels(const struct sampling *sampling, cell_set cells, struct target target,
			 int channels)
{
	const struct mapping *mapping = sampling->mapping;
	struct scale_source source = {.bytes = (const uint8_t *)mapping->image->pixels,
				      .stride = mapping->image->stride,
				      .u = mapping->u,
				      .v = mapping->v,
				      .corner = sampling->corner,
				      .draft_step =
					      mapping->weight_step > 1 ? mapping->weight_step : 0};

#ifdef CAN_DRAFT
	if (source.draft_step == WEIGHT_ONE && channels == 3) {
		pick_cells(&source, cells, target);
		return;
	}
	if (source.draft_step) {
		scale_cells(&source, cells, target, -channels);
		return;
	}
#endif
	scale_cells(&source, cells, target, channels);
}

INLINE void scale_opaque(const struct sampling *sampling, cell_set cells, struct target target)
{
	scale_pixels(sampling, cells, target, 3);
}

static void scale_any(const struct sampling *sampling, cell_set cells, uint8_t *pixels)
{
	scale_pixels(sampling, cells, (struct target){pixels, SAMPLED_PITCH, OUTPUT_XRGB, true}, 4);
}
