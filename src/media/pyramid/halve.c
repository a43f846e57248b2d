#include "media/pyramid/halve.h"

#include "media/vector.h"

/* Always rounding halves up would lighten each level by an eighth of a step, so rows take turns. */
static uint32_t rounding_for(int y)
{
	return y % 2 ? 0x00010001 : 0x00020002;
}

#define EVEN_BYTES(pixels) ((pixels)&0x00ff00ff)
#define ODD_BYTES(pixels) ((pixels) >> 8 & 0x00ff00ff)

/* Of single pixels, or of vectors of them. */
#define MEAN(a, b, c, d, rounding) \
	(EVEN_BYTES( \
		 (EVEN_BYTES(a) + EVEN_BYTES(b) + EVEN_BYTES(c) + EVEN_BYTES(d) + (rounding)) >> \
		 2) | \
	 EVEN_BYTES((ODD_BYTES(a) + ODD_BYTES(b) + ODD_BYTES(c) + ODD_BYTES(d) + (rounding)) >> 2) \
		 << 8)

static inline u32x4 every_other(const uint32_t *pixels, bool second)
{
	u32x4 low = (u32x4)vector_load(pixels), high = (u32x4)vector_load(pixels + 4);

	return second ? __builtin_shufflevector(low, high, 1, 3, 5, 7)
		      : __builtin_shufflevector(low, high, 0, 2, 4, 6);
}

/* With `starts_alone`, the first pixel has no partner. */
static void halve_row(const uint32_t *upper, const uint32_t *lower, int width, bool starts_alone,
		      uint32_t rounding, uint32_t *to)
{
	ptrdiff_t x = starts_alone;

	if (starts_alone)
		*to++ = MEAN(upper[0], upper[0], lower[0], lower[0], rounding);
	for (; x + 8 <= width; x += 8, to += 4) {
		u32x4 a = every_other(upper + x, false), b = every_other(upper + x, true);
		u32x4 c = every_other(lower + x, false), d = every_other(lower + x, true);

		vector_store(to, (u8x16)MEAN(a, b, c, d, rounding));
	}
	for (; x < width; x += 2) {
		ptrdiff_t next = x + 1 < width ? x + 1 : x;

		*to++ = MEAN(upper[x], upper[next], lower[x], lower[next], rounding);
	}
}

void pixels_halve(struct placed_pixels from, struct rect area, struct placed_pixels to)
{
	for (int y = area.y0 / 2; 2 * y < area.y1; y++)
		halve_row(placed_pixel(from, area.x0, int_max(2 * y, area.y0)),
			  placed_pixel(from, area.x0, int_min(2 * y + 1, area.y1 - 1)),
			  rect_width(area), area.x0 % 2, rounding_for(y),
			  placed_pixel(to, area.x0 / 2, y));
}
