/* The sampler for any angle, which gathers four pixels for each that it writes. It works on a quad
 * at a time, row after row in the lanes of `shorts`, and skips those that are known to be clear.
 * Its primitives are:
 *
 *	shorts_min(a, b), shorts_max(a, b)
 *	shorts_high_sum(values, base)             the high half of `base` plus each 32-bit value
 *	offsets_store(to, columns, rows, stride)  in bytes, in the order that filter_gathered takes
 *	filter_gathered(to, pitch, upper, lower)  writes SHORT_LANES pixels of a quad */
#pragma once

#include "raster/samplers_taps.h"

/* Within a cell, coordinates are measured from the pixel that its first one reads. They are shifted
 * up so that their high halves end with the weight. */
enum { FINE_SHIFT = 16 - WEIGHT_SHIFT, QUAD_PIXELS = QUAD_SIDE * QUAD_SIDE };

struct quad_steps {
	int32_t pixels[QUAD_PIXELS]; /* from the first */
	int32_t next;                /* to the next quad */
};

INLINE void find_quad_steps(struct quad_steps *steps, const struct image_axis *axis)
{
	int32_t across = (int32_t)axis->step_x * (1 << FINE_SHIFT);
	int32_t down = (int32_t)axis->step_y * (1 << FINE_SHIFT);

#pragma GCC unroll 16
	for (int i = 0; i < QUAD_PIXELS; i++)
		steps->pixels[i] = across * (i % QUAD_SIDE) + down * (i / QUAD_SIDE);
	steps->next = across * QUAD_SIDE;
}

/* The weights of mapping_pixel. Adding 255 times a share moves it from the low byte to the high. */
INLINE void share_weights(struct gather *upper, struct gather *lower, shorts u, shorts v,
			  uint16_t move)
{
	unsigned_shorts right = (unsigned_shorts)u & (WEIGHT_ONE - 1);
	unsigned_shorts down = (unsigned_shorts)v & (WEIGHT_ONE - 1);
	unsigned_shorts both =
		(unsigned_shorts)shorts_product_of((shorts)(right << 8), (shorts)down);

	lower->weights = (shorts)(down + both * move);
	upper->weights = (shorts)(WEIGHT_ONE + right * move - (unsigned_shorts)lower->weights);
}

/* One axis of a cell that reaches past what is shown. */
struct axis_edge {
	int16_t first, end;    /* what is shown */
	int16_t lowest, last;  /* the indexes that may be read */
	int16_t whole, origin; /* the cell's first index, and the nearest that may be read */
	bool hard;
};

INLINE struct axis_edge edge_of(const struct image_axis *axis, int64_t coordinate)
{
	/* A cell this far outside shows nothing, wherever it is. */
	enum { FAR = 300 };
	int whole = int_clamp((int)(coordinate >> COORDINATE_BITS), -FAR, axis->size + FAR);

	return (struct axis_edge){.first = (int16_t)axis->first,
				  .end = (int16_t)axis->end,
				  .lowest = axis->hard ? 0 : -1,
				  .last = (int16_t)(axis->size - 1),
				  .whole = (int16_t)whole,
				  .origin = (int16_t)int_clamp(whole, 0, axis->size - 1),
				  .hard = axis->hard};
}

struct edge_taps {
	shorts index;     /* which may be -1, and whose next may be past the image */
	shorts near, far; /* whether those two pixels count */
	shorts fraction;
};

INLINE struct edge_taps edge_taps_at(struct axis_edge edge, shorts fine)
{
	shorts index = (fine >> WEIGHT_BITS) + edge.whole;
	struct edge_taps taps = {.index = shorts_min(shorts_max(index, shorts_all(edge.lowest)),
						     shorts_all(edge.last)),
				 .fraction = fine};

	if (edge.hard) {
		shorts nearest = index + (fine >> (WEIGHT_BITS - 1) & 1);

		taps.near = taps.far = (nearest >= edge.first) & (nearest < edge.end);
		taps.fraction &= (index >= 0) & (index < edge.last);
	} else {
		taps.near = (index >= edge.first) & (index < edge.end);
		taps.far = (index + 1 >= edge.first) & (index + 1 < edge.end);
	}
	return taps;
}

struct cell_walk {
	const struct quad_steps *steps_u, *steps_v;
	const uint8_t *pixels; /* that offsets are from */
	int32_t *offsets;      /* room for two vectors of them */
	int stride;
	uint16_t move; /* 255, hidden from the compiler, which would shift and subtract */
	int32_t u, v;  /* of the quad */
	struct axis_edge across, down;
};

INLINE void gather_inner(const struct cell_walk *walk, shorts u, shorts v, uint8_t *to,
			 ptrdiff_t pitch)
{
	int32_t *offsets = walk->offsets;
	struct gather upper = {walk->pixels, offsets};
	struct gather lower = {walk->pixels + walk->stride * (ptrdiff_t)4, offsets};

	offsets_store(offsets, u >> WEIGHT_BITS, v >> WEIGHT_BITS, (int16_t)walk->stride);
	IN_MEMORY(offsets);
	share_weights(&upper, &lower, u, v, walk->move);
	filter_gathered(to, pitch, upper, lower);
}

INLINE void gather_edge(const struct cell_walk *walk, shorts u, shorts v, uint8_t *to,
			ptrdiff_t pitch)
{
	int32_t *offsets[] = {walk->offsets, walk->offsets + SHORT_LANES};
	struct gather upper = {walk->pixels, offsets[0]};
	struct gather lower = {walk->pixels, offsets[1]};
	struct edge_taps x = edge_taps_at(walk->across, u);
	struct edge_taps y = edge_taps_at(walk->down, v);
	shorts columns = x.index - walk->across.origin;
	shorts counted = (x.near & 0xff) | (x.far & ~0xff);

	offsets_store(offsets[0], columns, shorts_max(y.index, shorts_all(0)) - walk->down.origin,
		      (int16_t)walk->stride);
	offsets_store(offsets[1], columns,
		      shorts_min(y.index + 1, shorts_all(walk->down.last)) - walk->down.origin,
		      (int16_t)walk->stride);
	IN_MEMORY(offsets[0]);
	IN_MEMORY(offsets[1]);
	share_weights(&upper, &lower, x.fraction, y.fraction, walk->move);
	upper.weights &= counted & y.near;
	lower.weights &= counted & y.far;
	filter_gathered(to, pitch, upper, lower);
}

/* `painted` has a bit for each quad to write. The others have been cleared. */
INLINE void turn_cell(struct cell_walk walk, uint32_t painted, uint8_t *cell, bool inner)
{
	enum { ROWS = SHORT_LANES / QUAD_SIDE };

	for (; painted; painted &= painted - 1) {
		int quad = lowest_bit(painted);
		uint8_t *to = cell + quad * sizeof(uint32_t[QUAD_SIDE]);
		int32_t u = walk.u + walk.steps_u->next * quad;
		int32_t v = walk.v + walk.steps_v->next * quad;

		OPAQUE(to);
		EACH_SHORTS(i)
		{
			shorts fine_u = shorts_high_sum(walk.steps_u->pixels + i * SHORT_LANES, u);
			shorts fine_v = shorts_high_sum(walk.steps_v->pixels + i * SHORT_LANES, v);
			uint8_t *rows = to + i * ROWS * SAMPLED_PITCH;

			if (inner)
				gather_inner(&walk, fine_u, fine_v, rows, SAMPLED_PITCH);
			else
				gather_edge(&walk, fine_u, fine_v, rows, SAMPLED_PITCH);
		}
	}
}

/* The coordinates of the cells that read nothing but these pixels. */
INLINE struct interval inner_cells(const struct image_axis *axis, int first, int end)
{
	struct interval spread = axis_spread(axis, (struct size){CELL_WIDTH, CELL_HEIGHT});

	return (struct interval){(int64_t)first * COORDINATE_ONE - spread.low,
				 (int64_t)(end - 1) * COORDINATE_ONE - spread.high};
}

/* A cell's coordinate in the image itself, or -1 if the cell reads across a seam. */
static int64_t unwrapped(const struct image_axis *axis, int64_t coordinate)
{
	int whole = (int)(coordinate >> COORDINATE_BITS);

	coordinate -= (int64_t)(whole - int_wrap(whole, axis->size)) * COORDINATE_ONE;
	return interval_contains(inner_cells(axis, 0, axis->size), coordinate) ? coordinate : -1;
}

INLINE struct cell_walk walk_from(struct cell_walk walk, int x, int y, int64_t u, int64_t v)
{
	walk.pixels += ((ptrdiff_t)y * walk.stride + x) * 4;
	walk.u = (int32_t)(u & (COORDINATE_ONE - 1)) << FINE_SHIFT;
	walk.v = (int32_t)(v & (COORDINATE_ONE - 1)) << FINE_SHIFT;
	return walk;
}

/* Kept apart, so that the usual cells have all the registers. */
static __attribute__((noinline)) void turn_edge_cell(const struct mapping *mapping,
						     const struct cell_walk *start, int64_t u,
						     int64_t v, uint32_t painted, uint8_t *to)
{
	struct cell_walk walk = *start;

	walk.across = edge_of(&mapping->u, u);
	walk.down = edge_of(&mapping->v, v);
	turn_cell(walk_from(walk, walk.across.origin, walk.down.origin, u, v), painted, to, false);
}

INLINE void clear_cell(uint8_t *cell)
{
	EACH_ROW(y)
	memset(cell + y * SAMPLED_PITCH, 0, sizeof(uint32_t[CELL_WIDTH]));
}

static void turn_any(const struct sampling *sampling, cell_set cells, uint8_t *pixels)
{
	const struct mapping *mapping = sampling->mapping;
	struct interval inner_u = inner_cells(&mapping->u, mapping->u.first, mapping->u.end);
	struct interval inner_v = inner_cells(&mapping->v, mapping->v.first, mapping->v.end);
	int64_t corner_u = axis_at(&mapping->u, sampling->corner);
	int64_t corner_v = axis_at(&mapping->v, sampling->corner);
	struct quad_steps steps_u, steps_v;
	int32_t room[2 * SHORT_LANES], *offsets = room;
	unsigned move = 255;

	OPAQUE(offsets);
	OPAQUE(move);

	const struct cell_walk start = {.offsets = offsets,
					.move = (uint16_t)move,
					.steps_u = &steps_u,
					.steps_v = &steps_v,
					.pixels = (const uint8_t *)mapping->image->pixels,
					.stride = mapping->image->stride};

	find_quad_steps(&steps_u, &mapping->u);
	find_quad_steps(&steps_v, &mapping->v);
	for (; cells; cells &= cells - 1) {
		unsigned index = cells_first(cells);
		struct point at = cell_corner(index);
		uint8_t *to = pixels + at.y * SAMPLED_PITCH + at.x * 4;
		uint32_t painted =
			sampling->quads[index / TILE_SIDE] >> index % TILE_SIDE * CELL_QUADS & 15;
		int64_t u = corner_u + mapping->u.step_x * at.x + mapping->u.step_y * at.y;
		int64_t v = corner_v + mapping->v.step_x * at.x + mapping->v.step_y * at.y;
		bool inner = interval_contains(inner_u, u) && interval_contains(inner_v, v);

		if (painted != 15)
			clear_cell(to);
		if (mapping->u.wrap && (!inner || (u = unwrapped(&mapping->u, u)) < 0 ||
					(v = unwrapped(&mapping->v, v)) < 0))
			sample_scalar(sampling, cells & -cells, pixels);
		else if (!inner)
			turn_edge_cell(mapping, &start, u, v, painted, to);
		else
			turn_cell(walk_from(start, (int)(u >> COORDINATE_BITS),
					    (int)(v >> COORDINATE_BITS), u, v),
				  painted, to, true);
	}
}
