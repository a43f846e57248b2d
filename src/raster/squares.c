#include "raster/squares.h"

#include "base/memory.h"

#include <string.h>

/* 1 if opaque, -1 if clear, and otherwise 0. */
static inline int8_t kind_of(uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
	return (int8_t)((pixel_alpha(a & b & c & d) == 255) - (pixel_alpha(a | b | c | d) == 0));
}

static void find_kinds(int8_t *kinds, int count, const uint32_t *upper, const uint32_t *lower,
		       int width)
{
	int8_t *next = kinds + MAX_SQUARE;

	memset(kinds, kind_of(upper[0], upper[0], lower[0], lower[0]), MAX_SQUARE);
	for (int x = 0; x + 1 < width; x += BLOCK_SIDE)
		*next++ = kind_of(upper[x], upper[x + 1], lower[x], lower[x + 1]);
	memset(next,
	       kind_of(upper[width - 1], upper[width - 1], lower[width - 1], lower[width - 1]),
	       (size_t)(kinds + count - next));
}

/* A square is one larger than the least of those that start to its right, beneath it, and both. */
static void grow_squares(int8_t *row, const int8_t *below, int count)
{
	int right = row[count - 1] * MAX_SQUARE;
	int diagonal = (int)below[count - 1];

	for (int x = count - 1; x >= 0; x--) {
		int kind = (int)row[x];
		int beneath = (int)below[x];
		int least = int_min(int_min(right * kind, beneath * kind), diagonal * kind);

		right = int_clamp(least + 1, 1, MAX_SQUARE) * kind;
		diagonal = beneath;
		row[x] = (int8_t)right;
	}
}

struct squares *squares_create(const uint32_t *pixels, struct size image, ptrdiff_t stride)
{
	struct size size = {MAX_SQUARE + (image.width + 1) / BLOCK_SIDE + 1,
			    MAX_SQUARE + (image.height + 1) / BLOCK_SIDE + 1};
	struct squares *squares =
		memory_create(sizeof *squares + (size_t)rect_area(rect_of(size)), 1);

	squares->pitch = size.width;
	for (int y = size.height - 1; y >= 0; y--) {
		int8_t *row = squares->sides + (ptrdiff_t)y * size.width;
		int top = (y - MAX_SQUARE) * BLOCK_SIDE;

		find_kinds(row, size.width, pixels + int_clamp(top, 0, image.height - 1) * stride,
			   pixels + int_clamp(top + 1, 0, image.height - 1) * stride, image.width);
		grow_squares(row, y + 1 < size.height ? row + size.width : row, size.width);
	}
	return squares;
}
