/* What an image covers: cell masks for the compositor, and a pixel mask for the picker. */
#pragma once

#include "raster/bitmap.h"
#include "raster/cell.h"

#include <string.h>

/* The alpha above which a pixel is in the pixel mask. */
enum { MASK_THRESHOLD = 50 };

struct coverage {
	bool opaque; /* every pixel; there are then no masks */

	/* For each of the 64 ways in which the image can lie on the grid, and for each band, two
	 * rows of bits: the cells that it paints at all, and the cells that it does not wholly
	 * hide. NULL where they would add too much to a small image. */
	uint8_t *cells;
	int row_bytes, band_count;

	/* A bit a pixel, or NULL for an image of one colour. */
	uint16_t *pixels;
	int pixel_row_words;
};

struct coverage coverage_create(const struct bitmap *bitmap);
void coverage_finish(struct coverage *coverage);
size_t coverage_bytes(const struct coverage *coverage, struct size size);

/* A place in the cell masks, lined up with a band of a tile. */
struct coverage_cursor {
	const uint8_t *at;
	ptrdiff_t row_bytes;
	int shift;
};

/* For an image whose corner lies at `origin` from the tile's. The band must touch the image. */
static inline struct coverage_cursor coverage_seek(const struct coverage *coverage,
						   struct point origin, int band)
{
	int alignment =
		(origin.x & (CELL_WIDTH - 1)) * CELL_HEIGHT + (origin.y & (CELL_HEIGHT - 1));
	ptrdiff_t row = alignment * coverage->band_count + band - band_of(origin.y);
	int first = -cell_of(origin.x);

	return (struct coverage_cursor){coverage->cells + 2 * row * coverage->row_bytes +
						(first >> 3),
					coverage->row_bytes, first & 7};
}

/* 32 bits from any bit of a little-endian row. */
static inline uint32_t bits_load(const void *at, int shift)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return (uint32_t)(word >> shift);
}

/* Cells beyond the image's edges read as noise, which the caller masks off. */
static inline uint32_t cursor_painted(struct coverage_cursor cursor)
{
	return bits_load(cursor.at, cursor.shift);
}

static inline uint32_t cursor_see_through(struct coverage_cursor cursor)
{
	return bits_load(cursor.at + cursor.row_bytes, cursor.shift);
}

static inline void cursor_next_band(struct coverage_cursor *cursor)
{
	cursor->at += 2 * cursor->row_bytes;
}
