#include "raster/surface.h"

static uint32_t widen_565(uint32_t word)
{
	uint32_t high = word >> 11 & 31;
	uint32_t green = word >> 5 & 63;
	uint32_t low = word & 31;

	return (high << 3 | high >> 2) << 16 | (green << 2 | green >> 4) << 8 | low << 3 | low >> 2;
}

static void read_any_row(uint32_t *to, const uint8_t *from, int count, enum pixel_format format)
{
	int bytes = format_bytes(format);
	bool swapped = format_is_blue_first(format);

	for (int x = 0; x < count; x++, from += bytes) {
		uint32_t word = from[0] | (uint32_t)from[1] << 8;

		word = bytes == 2 ? widen_565(word) : word | (uint32_t)from[2] << 16;
		to[x] = 0xff000000 | (swapped ? pixel_swap_red_and_blue(word) : word);
	}
}

/* The usual format, four pixels at a time. Returns how many it did. */
static int read_xrgb_row(uint32_t *to, const uint8_t *from, int count)
{
	typedef uint32_t four __attribute__((vector_size(16), aligned(1), may_alias));

	for (ptrdiff_t i = 0; i < count / 4; i++)
		((four *)to)[i] = ((const four *)from)[i] | 0xff000000;
	return count / 4 * 4;
}

struct bitmap surface_read(const struct surface *surface)
{
	struct bitmap bitmap = bitmap_create(surface->size);
	int width = surface->size.width;

	for (int y = 0; y < surface->size.height; y++) {
		const uint8_t *from = surface->pixels + (ptrdiff_t)y * surface->pitch;
		uint32_t *to = bitmap_row(&bitmap, y);
		int done = surface->format == FORMAT_XRGB8888 ? read_xrgb_row(to, from, width) : 0;

		read_any_row(to + done, from + done * sizeof *to, width - done, surface->format);
	}
	return bitmap;
}
