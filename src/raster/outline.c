#include "raster/outline.h"

#include "base/memory.h"

#include <stdlib.h>

enum { TILE_QUADS = TILE_WIDTH / QUAD_SIDE };

/* Quads along a band, from `first` up to `end`. */
struct quad_span {
	int first, end;
};

/* The quads at which a coordinate lies in an interval: in each band, those between two lines. */
struct quad_strip {
	double first, end, slope;
};

/* `start` is the coordinate in the first quad. Coordinates are whole numbers, so moving the
 * interval by a half puts rounding errors out of play, and lets a tiny step stand in for 0. */
static struct quad_strip strip_of(const struct image_axis *axis, int64_t start, int64_t low,
				  int64_t high)
{
	double quads = 1 / (axis->step_x ? (double)axis->step_x * QUAD_SIDE : 1e-5);
	double a = ((double)(low - start) - 0.5) * quads + 1;
	double b = ((double)(high - start) - 0.5) * quads + 1;

	return (struct quad_strip){.first = quads > 0 ? a : b,
				   .end = quads > 0 ? b : a,
				   .slope = -(double)axis->step_y * QUAD_SIDE * quads};
}

static inline double larger(double a, double b)
{
	return a > b ? a : b;
}

static inline double smaller(double a, double b)
{
	return a < b ? a : b;
}

/* The part of `within` that lies in both strips. */
static inline struct quad_span span_in(const struct quad_strip strips[2], int band,
				       struct quad_span within)
{
	double drift[] = {strips[0].slope * band, strips[1].slope * band};
	double first = larger(strips[0].first + drift[0], strips[1].first + drift[1]);
	double end = smaller(strips[0].end + drift[0], strips[1].end + drift[1]);

	first = larger(first, within.first);
	end = smaller(end, within.end);
	return first < end ? (struct quad_span){(int)first, (int)end} : (struct quad_span){0};
}

/* A place in the table of squares: blocks down in the high half and across in the low, each with
 * 16 bits of fraction, so that one addition moves both. */
typedef uint64_t table_place;

enum {
	PLACE_SHIFT = COORDINATE_BITS + BLOCK_BITS - 16,
	/* More than a tile's steps can lose by their missing bits. */
	PLACE_ERROR = (TILE_QUADS + 1) << PLACE_SHIFT,
};

static table_place place_of(int64_t u, int64_t v)
{
	return ((uint64_t)(v >> PLACE_SHIFT) << 32) + (uint64_t)(u >> PLACE_SHIFT);
}

struct tracer {
	const struct mapping *mapping;
	/* The quads that the source rectangle touches, and those that it covers. */
	struct quad_strip touched[2], covered[2];

	const struct squares *squares; /* NULL if the rectangle alone is to be followed */
	int side;                      /* of a square that holds all that a quad reads */
	int64_t u, v; /* of that square's corner, in the table, for the first quad */
	table_place step;
};

static void plan_look_ups(struct tracer *tracer, struct point corner)
{
	const struct mapping *mapping = tracer->mapping;
	const int64_t margin = (int64_t)MAX_SQUARE * BLOCK_SIDE * COORDINATE_ONE;
	struct interval u = axis_spread(&mapping->u, (struct size){QUAD_SIDE, QUAD_SIDE});
	struct interval v = axis_spread(&mapping->v, (struct size){QUAD_SIDE, QUAD_SIDE});
	int64_t reach = u.high - u.low > v.high - v.low ? u.high - u.low : v.high - v.low;

	/* The corner may lie at the very end of its block, and the filter reads one pixel more. */
	tracer->side =
		(int)((reach + PLACE_ERROR + COORDINATE_ONE) >> COORDINATE_BITS >> BLOCK_BITS) + 2;
	if (tracer->side > MAX_SQUARE || mapping->u.wrap)
		return;
	tracer->squares = image_squares(mapping->image);
	tracer->u = axis_at(&mapping->u, corner) + u.low + margin;
	tracer->v = axis_at(&mapping->v, corner) + v.low + margin;
	tracer->step = place_of(mapping->u.step_x * QUAD_SIDE, mapping->v.step_x * QUAD_SIDE);
}

static struct tracer tracer_of(const struct mapping *mapping, struct point corner)
{
	struct tracer tracer = {.mapping = mapping};

	for (int i = 0; i < 2; i++) {
		const struct image_axis *axis = i ? &mapping->v : &mapping->u;
		struct interval spread = axis_spread(axis, (struct size){QUAD_SIDE, QUAD_SIDE});
		int64_t start = axis_at(axis, corner);

		tracer.touched[i] = strip_of(axis, start, axis_shown(axis).low - spread.high,
					     axis_shown(axis).high - spread.low);
		tracer.covered[i] = strip_of(axis, start, axis_covered(axis).low - spread.low,
					     axis_covered(axis).high - spread.high);
	}
	plan_look_ups(&tracer, corner);
	return tracer;
}

/* A bit for each quad of a tile's band. */
struct quad_bits {
	uint32_t painted, opaque;
};

/* Looks up a span within one tile. The lowest bits are for its first quad. */
static inline struct quad_bits look_up(const struct tracer *tracer, struct quad_span span, int band)
{
	const struct mapping *mapping = tracer->mapping;
	const int8_t *sides = tracer->squares->sides;
	uint32_t pitch = (uint32_t)tracer->squares->pitch;
	table_place place = place_of(
		tracer->u + (mapping->u.step_x * span.first + mapping->u.step_y * band) * QUAD_SIDE,
		tracer->v +
			(mapping->v.step_x * span.first + mapping->v.step_y * band) * QUAD_SIDE);
	struct quad_bits bits = {0};

	/* From the last quad back. Each comparison is the sign of a difference, shifted in. */
	place += tracer->step * (unsigned)(span.end - span.first);
#pragma GCC unroll 4
	for (int count = span.end - span.first; count > 0; count--) {
		place -= tracer->step;

		int side = (int)sides[(uint32_t)(place >> 48) * pitch + (uint16_t)(place >> 16)];

		bits.painted = bits.painted << 1 | (uint32_t)(-tracer->side - side) >> 31;
		bits.opaque = bits.opaque << 1 | (uint32_t)(tracer->side - 1 - side) >> 31;
	}
	return bits;
}

/* From a bit for each quad, to a bit for each cell that has any of its four set. */
static inline cell_set cells_with(uint32_t quads)
{
	quads |= quads >> 2;
	quads = (quads | quads >> 1) & 0x11111111;
	quads = (quads | quads >> 3) & 0x03030303;
	return quads * 0x01041040 >> 24;
}

static inline struct quad_span part_in_tile(struct quad_span span, int start)
{
	return (struct quad_span){int_max(span.first, start),
				  int_min(span.end, start + TILE_QUADS)};
}

static inline uint32_t bits_of(struct quad_span part, int start)
{
	return part.first < part.end ? bits_between(part.first - start, part.end - start) : 0;
}

INLINE void add_band(struct outline_tile *tile, unsigned band, struct quad_bits bits)
{
	band %= TILE_SIDE;
	tile->quads[band] = bits.painted;
	tile->painted |= cells_with(bits.painted) << band * TILE_SIDE;
	tile->opaque |= (cells_with(~bits.opaque) ^ 0xff) << band * TILE_SIDE;
}

static void trace_band(struct outline *outline, const struct tracer *tracer, struct quad_span box,
		       unsigned band)
{
	struct quad_span touched = span_in(tracer->touched, (int)band, box);
	struct quad_span covered = span_in(tracer->covered, (int)band, touched);
	struct outline_tile *tile = outline->tiles + band / TILE_SIDE * rect_width(outline->range) +
				    (unsigned)touched.first / TILE_QUADS;

	for (int start = touched.first & -TILE_QUADS; start < touched.end;
	     start += TILE_QUADS, tile++) {
		if (tracer->mapping->image->coverage.opaque && covered.first <= start &&
		    start + TILE_QUADS <= covered.end) {
			add_band(tile, band, (struct quad_bits){UINT32_MAX, UINT32_MAX});
			continue;
		}

		struct quad_span part = part_in_tile(touched, start);
		struct quad_bits bits = {bits_of(part, start),
					 bits_of(part_in_tile(covered, start), start)};

		if (tracer->squares) {
			struct quad_bits found = look_up(tracer, part, (int)band);

			bits.painted = found.painted << (part.first - start);
			bits.opaque &= found.opaque << (part.first - start);
		} else if (!tracer->mapping->image->coverage.opaque) {
			bits.opaque = 0;
		}
		add_band(tile, band, bits);
	}
}

static bool spans_equal(struct quad_span a, struct quad_span b)
{
	return a.first == b.first && a.end == b.end;
}

/* Whether all the bands of a row of tiles are alike, as most are for an upright rectangle. */
static bool is_even_row(const struct tracer *tracer, struct quad_span box, int first_band)
{
	int last_band = first_band + TILE_SIDE - 1;

	if (tracer->squares || tracer->mapping->u.step_y || tracer->mapping->v.step_x)
		return false;

	struct quad_span touched = span_in(tracer->touched, first_band, box);

	return touched.first < touched.end &&
	       spans_equal(touched, span_in(tracer->touched, last_band, box)) &&
	       spans_equal(span_in(tracer->covered, first_band, touched),
			   span_in(tracer->covered, last_band, touched));
}

static void repeat_first_band(struct outline_tile *tiles, int count)
{
	for (struct outline_tile *tile = tiles; tile < tiles + count; tile++) {
		for (int band = 1; band < TILE_SIDE; band++)
			tile->quads[band] = tile->quads[0];
		tile->painted *= EVERY_BAND;
		tile->opaque *= EVERY_BAND;
	}
}

void outline_trace(struct outline *outline, const struct mapping *mapping, struct point origin,
		   struct rect box)
{
	struct rect range = tiles_under(box);
	int count = (int)rect_area(range);
	struct point first = {range.x0 * TILE_WIDTH, range.y0 * TILE_HEIGHT};
	struct tracer tracer = tracer_of(mapping, point_subtract(first, origin));

	outline->range = range;
	outline->tiles =
		memory_reserve(outline->tiles, &outline->capacity, count, sizeof *outline->tiles);
	memset(outline->tiles, 0, (size_t)count * sizeof *outline->tiles);
	box = rect_shift(box, (struct point){-first.x, -first.y});

	struct quad_span quads = {column_of(box.x0) * CELL_QUADS,
				  column_of(box.x1 + CELL_WIDTH - 1) * CELL_QUADS};

	for (int band = band_of(box.y0); band * CELL_HEIGHT < box.y1; band++) {
		trace_band(outline, &tracer, quads, (unsigned)band);
		if (band % TILE_SIDE || band_of(box.y1 - 1) < band + TILE_SIDE - 1 ||
		    !is_even_row(&tracer, quads, band))
			continue;
		repeat_first_band(&outline->tiles[band / TILE_SIDE * rect_width(range)],
				  rect_width(range));
		band += TILE_SIDE - 1;
	}
}

void outline_finish(struct outline *outline)
{
	free(outline->tiles);
}
