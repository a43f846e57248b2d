/* What an image covers: cell masks for the compositor, and a pixel mask for the picker. */
#pragma once

#include "raster/bitmap.h"
#include "raster/cell.h"

#include <string.h>

/* The alpha above which a pixel is in the pixel mask. */
enum { MASK_THRESHOLD = 50 };

struct coverage {
	bool opaque; /* every pixel; there are then no masks */

	/* For each of the 64 ways in which the image can lie on the grid, and for each slice of 8
	 * columns, two masks with a byte for each band: the cells that it paints at all, and the
	 * cells that it does not wholly hide. NULL where they would add too much to a small image.
	 */
	uint8_t *cells;
	int slice_count, band_count;

	/* A bit a pixel, or NULL for an image of one colour. */
	uint16_t *pixels;
	int pixel_row_words;
};

struct coverage coverage_create(const struct bitmap *bitmap);
void coverage_finish(struct coverage *coverage);
size_t coverage_bytes(const struct coverage *coverage, struct size size);

/* A place in the cell masks, lined up with a tile. */
struct coverage_cursor {
	const uint8_t *at;
	ptrdiff_t band_count;
	int shift;
};

/* For an image whose corner lies at `origin` from the tile's. The tile must touch the image. */
static inline struct coverage_cursor coverage_seek(const struct coverage *coverage,
						   struct point origin)
{
	int alignment =
		(origin.x & (CELL_WIDTH - 1)) * CELL_HEIGHT + (origin.y & (CELL_HEIGHT - 1));
	int first = -column_of(origin.x);
	ptrdiff_t slice = alignment * coverage->slice_count + (first >> 3);

	return (struct coverage_cursor){coverage->cells + 2 * slice * coverage->band_count -
						band_of(origin.y),
					coverage->band_count, first & 7};
}

static inline uint64_t word_load(const void *at)
{
	uint64_t word;

	memcpy(&word, at, sizeof word);
	return word;
}

/* A tile takes the right part of one slice and the left part of the next. */
static inline cell_set cursor_read(struct coverage_cursor cursor, const uint8_t *mask)
{
	cell_set left = word_load(mask) >> cursor.shift;
	cell_set right = word_load(mask + 2 * cursor.band_count) << (TILE_SIDE - cursor.shift);

	return right ^ ((left ^ right) & columns_before(TILE_SIDE - cursor.shift));
}

/* Cells beyond the image's edges read as noise, which the caller masks off. */
static inline cell_set cursor_painted(struct coverage_cursor cursor)
{
	return cursor_read(cursor, cursor.at);
}

static inline cell_set cursor_see_through(struct coverage_cursor cursor)
{
	return cursor_read(cursor, cursor.at + cursor.band_count);
}

static inline void cursor_next_tile_down(struct coverage_cursor *cursor)
{
	cursor->at += TILE_SIDE;
}
