#include "raster/surface.h"

static uint32_t widen_565(uint32_t word)
{
	uint32_t high = word >> 11 & 31;
	uint32_t green = word >> 5 & 63;
	uint32_t low = word & 31;

	return (high << 3 | high >> 2) << 16 | (green << 2 | green >> 4) << 8 | low << 3 | low >> 2;
}

struct bitmap surface_read(const struct surface *surface)
{
	struct bitmap bitmap = bitmap_create(surface->size);
	int bytes = format_bytes(surface->format);
	bool swapped = format_is_blue_first(surface->format);

	for (int y = 0; y < surface->size.height; y++) {
		const uint8_t *from = surface->pixels + (ptrdiff_t)y * surface->pitch;
		uint32_t *to = bitmap_row(&bitmap, y);

		for (int x = 0; x < surface->size.width; x++, from += bytes) {
			uint32_t word = from[0] | (uint32_t)from[1] << 8;

			word = bytes == 2 ? widen_565(word) : word | (uint32_t)from[2] << 16;
			to[x] = 0xff000000 | (swapped ? pixel_swap_red_and_blue(word) : word);
		}
	}
	return bitmap;
}
