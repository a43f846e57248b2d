/* The grid on which damage, coverage and painting agree, in the panel's orientation.
 *
 * A cell is 16 by 4 pixels: each of its rows is one cache line of the scan-out buffer. A tile is
 * 8 columns by 8 bands of cells, so any set of its cells is one word. */
#pragma once

#include "base/geometry.h"

/* For the engine's inner loops, where the compiler's own judgement costs too much. */
#define INLINE static inline __attribute__((always_inline))

enum {
	CELL_WIDTH = 16,
	CELL_HEIGHT = 4,
	TILE_SIDE = 8, /* in cells */
	TILE_CELLS = TILE_SIDE * TILE_SIDE,
	TILE_WIDTH = TILE_SIDE * CELL_WIDTH,
	TILE_HEIGHT = TILE_SIDE * CELL_HEIGHT,
	/* A cell is four square quads. On a turned image, those have tighter boxes. */
	QUAD_SIDE = CELL_HEIGHT,
	CELL_QUADS = CELL_WIDTH / QUAD_SIDE,
};

/* A byte for each band from the top, and in it a bit for each column from the left. */
typedef uint64_t cell_set;

#define EVERY_BAND 0x0101010101010101U

/* Bits `from` up to `to`, both 0 to 32; none if `to` is not above `from`. */
static inline uint32_t bits_between(int from, int to)
{
	return (uint32_t)(UINT64_MAX << from & ~(UINT64_MAX << to));
}

static inline int lowest_bit(uint32_t bits)
{
	return __builtin_ctz(bits);
}

static inline unsigned cells_first(cell_set cells)
{
	return (unsigned)__builtin_ctzll(cells);
}

static inline int cells_count(cell_set cells)
{
	/* Plain x86-64 and 32-bit ARM would call a library function for the builtin. */
	cells -= cells >> 1 & 0x55 * EVERY_BAND;
	cells = (cells & 0x33 * EVERY_BAND) + (cells >> 2 & 0x33 * EVERY_BAND);
	return (int)(((cells + (cells >> 4)) & 0x0f * EVERY_BAND) * EVERY_BAND >> 56);
}

/* From the tile's corner. */
static inline struct point cell_corner(unsigned index)
{
	return (struct point){(int)(index % TILE_SIDE * CELL_WIDTH),
			      (int)(index / TILE_SIDE * CELL_HEIGHT)};
}

/* Which column or band holds a coordinate, negative ones included. */
static inline int column_of(int x)
{
	return x >> __builtin_ctz(CELL_WIDTH);
}

static inline int band_of(int y)
{
	return y >> __builtin_ctz(CELL_HEIGHT);
}

/* These two take 0 to TILE_SIDE. A table is quicker than a shift of 64 bits, most of all on a
 * 32-bit CPU. */
static inline cell_set columns_before(int column)
{
	static const cell_set sets[] = {0,
					0x01 * EVERY_BAND,
					0x03 * EVERY_BAND,
					0x07 * EVERY_BAND,
					0x0f * EVERY_BAND,
					0x1f * EVERY_BAND,
					0x3f * EVERY_BAND,
					0x7f * EVERY_BAND,
					0xff * EVERY_BAND};

	return sets[column];
}

static inline cell_set bands_before(int band)
{
	static const cell_set sets[] = {0,
					UINT64_MAX >> 56,
					UINT64_MAX >> 48,
					UINT64_MAX >> 40,
					UINT64_MAX >> 32,
					UINT64_MAX >> 24,
					UINT64_MAX >> 16,
					UINT64_MAX >> 8,
					UINT64_MAX};

	return sets[band];
}

/* These two take a rectangle that lies within the tile, measured from its corner. */
static inline cell_set cells_touched(struct rect box)
{
	return columns_before(column_of(box.x1 + CELL_WIDTH - 1)) &
	       ~columns_before(column_of(box.x0)) &
	       bands_before(band_of(box.y1 + CELL_HEIGHT - 1)) & ~bands_before(band_of(box.y0));
}

static inline cell_set cells_inside(struct rect box)
{
	return columns_before(column_of(box.x1)) &
	       ~columns_before(column_of(box.x0 + CELL_WIDTH - 1)) & bands_before(band_of(box.y1)) &
	       ~bands_before(band_of(box.y0 + CELL_HEIGHT - 1));
}

/* A bit for each column in which some cell is set. */
static inline uint32_t cells_columns(cell_set cells)
{
	cells |= cells >> 32;
	cells |= cells >> 16;
	return (uint8_t)(cells | cells >> 8);
}

/* The smallest rectangle around some cells, from the tile's corner. */
static inline struct rect cells_bounds(cell_set cells)
{
	uint32_t columns = cells_columns(cells);

	return (struct rect){lowest_bit(columns) * CELL_WIDTH, cell_corner(cells_first(cells)).y,
			     (32 - __builtin_clz(columns)) * CELL_WIDTH,
			     TILE_HEIGHT - __builtin_clzll(cells) / TILE_SIDE * CELL_HEIGHT};
}

/* The range of tiles that an area of the panel touches. */
static inline struct rect tiles_under(struct rect area)
{
	return (struct rect){(int)((unsigned)area.x0 / TILE_WIDTH),
			     (int)((unsigned)area.y0 / TILE_HEIGHT),
			     (int)((unsigned)(area.x1 + TILE_WIDTH - 1) / TILE_WIDTH),
			     (int)((unsigned)(area.y1 + TILE_HEIGHT - 1) / TILE_HEIGHT)};
}

/* Loops over the indexes of a set's cells. A 32-bit CPU takes it a half at a time. */
#if UINTPTR_MAX > UINT32_MAX
#define EACH_CELL(index, cells) \
	for (cell_set rest_ = (cells); rest_; rest_ &= rest_ - 1) \
		for (unsigned(index) = cells_first(rest_), once_ = 1; once_; once_ = 0)
#else
#define EACH_CELL(index, cells) \
	for (uint32_t base_ = 0, high_ = (uint32_t)((cells) >> 32), rest_ = (uint32_t)(cells), \
		      index; \
	     (rest_ || (base_ = 32, rest_ = high_, high_ = 0, rest_)) && \
	     ((index) = base_ + (uint32_t)lowest_bit(rest_), true); \
	     rest_ &= rest_ - 1)
#endif
