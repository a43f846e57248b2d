/* What the samplers and their primitives share. It needs `ints`, a vector of LANES 32-bit numbers,
 * and `shorts`, one of SHORT_LANES 16-bit numbers. All the samplers use these primitives:
 *
 *	ints_min(a, b), ints_max(a, b)
 *	shorts_product_of(a, b)         as yuv_product */
#pragma once

#include "raster/samplers.h"

typedef uint16_t unsigned_shorts __attribute__((vector_size(sizeof(shorts))));

/* The vectors in a row of a cell, or in a quad. */
enum { SHORT_PARTS = CELL_WIDTH / SHORT_LANES };

#define EACH_SHORTS(i) _Pragma("GCC unroll 2") for (int(i) = 0; (i) < SHORT_PARTS; (i)++)

/* Has SHORT_LANES numbers that were just stored be loaded again, which is cheaper than taking them
 * out of a vector's lanes. */
#define IN_MEMORY(numbers) __asm__("" : "+m"(*(int32_t(*)[SHORT_LANES])(numbers)))

INLINE shorts shorts_all(int value)
{
	return (shorts){0} + (int16_t)value;
}

/* One of the two rows that each pixel reads: a pair of pixels at each offset. */
struct gather {
	const uint8_t *pixels;
	const int32_t *offsets;
	shorts weights; /* the left pixel's in the low byte, and the right one's in the high */
};

/* Each lane's coordinate, split so that it fits 32 bits. */
struct coordinates {
	int whole; /* pixels */
	ints rest;
};

/* For LANES pixels in a line. */
INLINE struct coordinates coordinates_from(int64_t start, int64_t step)
{
	static const int32_t counting[] = {0, 1, 2, 3, 4, 5, 6, 7};
	ints lanes;

	memcpy(&lanes, counting, sizeof lanes);
	return (struct coordinates){(int)(start >> COORDINATE_BITS),
				    lanes * (int32_t)step +
					    (int32_t)(start & (COORDINATE_ONE - 1))};
}

INLINE ints ints_all(int value)
{
	return (ints){0} + value;
}

INLINE ints ints_clamp(ints values, int low, int high)
{
	return ints_min(ints_max(values, ints_all(low)), ints_all(high));
}

INLINE void ints_store(int32_t *to, ints values)
{
	memcpy(to, &values, sizeof values);
}

INLINE ints ints_load(const int32_t *from)
{
	ints values;

	memcpy(&values, from, sizeof values);
	return values;
}

/* Of the pixel at an index, and of the next. */
struct weights {
	ints near, far;
};

/* These two serve where both pixels are shown. */
INLINE ints inner_index(struct coordinates at)
{
	return (at.rest >> COORDINATE_BITS) + at.whole;
}

INLINE struct weights inner_weights(struct coordinates at)
{
	ints fraction = at.rest >> WEIGHT_SHIFT & (WEIGHT_ONE - 1);

	return (struct weights){WEIGHT_ONE - fraction, fraction};
}

/* These two serve anywhere, for an axis that does not wrap. The index may be -1, and the next may
 * be past the image, but such a pixel has no weight. */
INLINE ints edge_index(const struct image_axis *axis, struct coordinates at)
{
	return ints_clamp(inner_index(at), axis->hard ? 0 : -1, axis->size - 1);
}

INLINE ints is_between(ints values, int first, int end)
{
	return (values >= first) & (values < end);
}

INLINE struct weights edge_weights(const struct image_axis *axis, struct coordinates at)
{
	struct weights weights = inner_weights(at);
	ints index = inner_index(at);

	if (!axis->hard)
		return (struct weights){weights.near & is_between(index, axis->first, axis->end),
					weights.far &
						is_between(index, axis->first - 1, axis->end - 1)};

	ints shown = is_between(index + (weights.far >> (WEIGHT_BITS - 1)), axis->first, axis->end);
	ints far = weights.far & is_between(index, 0, axis->size - 1);

	return (struct weights){(WEIGHT_ONE - far) & shown, far & shown};
}

/* Where the two rows at an index start. Neither lies outside the image. */
struct row_offsets {
	ints upper, lower;
};

INLINE struct row_offsets edge_rows(const struct image_axis *axis, ints index, int stride)
{
	return (struct row_offsets){ints_max(index, ints_all(0)) * stride,
				    ints_min(index + 1, ints_all(axis->size - 1)) * stride};
}
