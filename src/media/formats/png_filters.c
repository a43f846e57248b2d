#include "media/formats/png_filters.h"

#include "media/vector.h"

enum filter_type { NONE, SUB, UP, AVERAGE, PAETH };

enum { BLOCK = 48 }; /* whole vectors, and whole pixels of every size */

/* Pixels are worked on in the low lanes of a vector, whatever their size. What the other lanes
 * write is put right by the next pixel. */
struct neighbours {
	i16x8 left, corner;
};

static inline i16x8 load_pixel(const uint8_t *from)
{
	return vector_widen_low(vector_load_half(from));
}

static inline i16x8 magnitude(i16x8 value)
{
	return vector_max(value, -value);
}

static inline i16x8 predict(enum filter_type type, i16x8 left, i16x8 up, i16x8 corner)
{
	if (type != PAETH)
		return type == SUB ? left : (left + up) >> 1;

	i16x8 from_left = magnitude(up - corner);
	i16x8 from_up = magnitude(left - corner);
	i16x8 from_corner = magnitude(left + (up - corner - corner));

	return vector_choose(from_left > vector_min(from_up, from_corner),
			     vector_choose(from_up > from_corner, corner, up), left);
}

static inline bool block_is_zero(const uint8_t *bytes)
{
	return vector_is_zero(vector_load(bytes) | vector_load(bytes + 16) |
			      vector_load(bytes + 32));
}

static inline bool pixel_is_zero(i16x8 pixel, size_t step)
{
	return vector_is_zero((u8x16)(pixel & ((i16x8){0, 1, 2, 3, 4, 5, 6, 7} < (int16_t)step)));
}

/* Writes the blocks from `at` on that need no arithmetic, and returns where they end. With nothing
 * to add, Paeth repeats the row above once the left pixel does, and Sub repeats the left pixel. */
static inline size_t skip_blocks(enum filter_type type, const uint8_t *changes,
				 const uint8_t *above, uint8_t *row, size_t at, size_t length,
				 size_t step, struct neighbours near)
{
	size_t end = at;

	if (!block_is_zero(changes + at) ||
	    (type == PAETH && !pixel_is_zero(near.left ^ near.corner, step)) ||
	    (type == SUB && at == 0))
		return at;
	while (end < length && block_is_zero(changes + end) &&
	       (type != AVERAGE || (pixel_is_zero(near.left, step) && block_is_zero(above + end))))
		end += BLOCK;
	if (type != SUB) {
		memcpy(row + at, above + at, end - at);
		return end;
	}
	for (size_t done = at, origin = at - step; done < end;) {
		size_t count = done - origin < end - done ? done - origin : end - done;

		memcpy(row + done, row + origin, count);
		done += count;
	}
	return end;
}

__attribute__((always_inline)) static inline void undo(enum filter_type type,
						       const uint8_t *changes, const uint8_t *above,
						       uint8_t *row, size_t length, size_t step)
{
	struct neighbours near = {{0}, {0}};

	for (size_t at = 0; at < length;) {
		size_t end = skip_blocks(type, changes, above, row, at, length, step, near);

		if (end > at) {
			at = end;
			near.left = load_pixel(row + at - step);
			near.corner = load_pixel(above + at - step);
			continue;
		}
		for (end = at + BLOCK; at < end; at += step) {
			i16x8 up = load_pixel(above + at);
			i16x8 guess = predict(type, near.left, up, near.corner);

			/* Added as bytes, so that the sum wraps. */
			near.left = (i16x8)((u8x16)guess + (u8x16)load_pixel(changes + at));
			near.corner = up;
			vector_store_half(row + at, vector_to_bytes(near.left, near.left));
		}
	}
}

bool png_unfilter(const uint8_t *filtered, const uint8_t *above, uint8_t *row, size_t length,
		  size_t step)
{
	const uint8_t *changes = filtered + 1;

	switch (*filtered) {
	case NONE:
		memcpy(row, changes, length);
		return true;
	case SUB:
		undo(SUB, changes, above, row, length, step);
		return true;
	case UP:
#pragma GCC unroll 4
		for (size_t i = 0; i < length; i += 16)
			vector_store(row + i, vector_load(changes + i) + vector_load(above + i));
		return true;
	case AVERAGE:
		undo(AVERAGE, changes, above, row, length, step);
		return true;
	case PAETH:
		undo(PAETH, changes, above, row, length, step);
		return true;
	default:
		return false;
	}
}
