/* The grid on which damage, coverage and painting agree, in the panel's orientation.
 *
 * A cell is 16 by 4 pixels: each of its rows is one cache line of the scan-out buffer. A band is
 * a row of 32 cells, so a set of its cells is one word. A tile is 8 bands. */
#pragma once

#include "base/geometry.h"

enum {
	CELL_WIDTH = 16,
	CELL_HEIGHT = 4,
	BAND_CELLS = 32,
	TILE_BANDS = 8,
	TILE_WIDTH = BAND_CELLS * CELL_WIDTH,
	TILE_HEIGHT = TILE_BANDS * CELL_HEIGHT,
};

/* Bit 0 of a band is its leftmost cell. */
struct cells {
	uint32_t bands[TILE_BANDS];
};

/* Bits `from` up to `to`, both 0 to 32; none if `to` is not above `from`. */
static inline uint32_t bits_between(int from, int to)
{
	return (uint32_t)(UINT64_MAX << from & ~(UINT64_MAX << to));
}

static inline int lowest_bit(uint32_t bits)
{
	return __builtin_ctz(bits);
}

static inline int highest_bit(uint32_t bits)
{
	return 31 - __builtin_clz(bits);
}

/* Which cell or band holds a coordinate, negative ones included. */
static inline int cell_of(int x)
{
	return x >> __builtin_ctz(CELL_WIDTH);
}

static inline int band_of(int y)
{
	return y >> __builtin_ctz(CELL_HEIGHT);
}

/* The cells that the pixels from `x0` up to `x1` of a tile touch. */
static inline uint32_t cells_touched(int x0, int x1)
{
	return bits_between(cell_of(x0), cell_of(x1 + CELL_WIDTH - 1));
}

/* The cells that are set in any band. */
static inline uint32_t cells_columns(const struct cells *cells)
{
	uint32_t columns = 0;

	for (int band = 0; band < TILE_BANDS; band++)
		columns |= cells->bands[band];
	return columns;
}
