/* Colour through a mask: how glyphs and icons reach a bitmap. */
#pragma once

#include "raster/bitmap.h"

/* `coverage` has a byte for each pixel of `area`, in packed rows. Clips to the bitmap. */
static inline void stencil_paint(struct bitmap *bitmap, const uint8_t *coverage, struct rect area,
				 uint32_t colour)
{
	struct rect shown = rect_intersect(area, rect_of(bitmap->size));

	for (int y = shown.y0; y < shown.y1; y++) {
		const uint8_t *from = coverage + (ptrdiff_t)(y - area.y0) * rect_width(area);
		uint32_t *to = bitmap_row(bitmap, y);

		for (int x = shown.x0; x < shown.x1; x++) {
			uint32_t share = from[x - area.x0];

			if (!share)
				continue;

			uint32_t ink = share == 255 ? colour : pixel_scale(colour, share);

			to[x] = to[x] ? pixel_over(ink, to[x]) : ink;
		}
	}
}
