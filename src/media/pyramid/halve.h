/* Makes a part of a pyramid's level from the level before. */
#pragma once

#include "raster/bitmap.h"

/* Pixels at their place in a level. */
struct placed_pixels {
	uint32_t *first;
	struct point origin; /* of `first` */
	int pitch;           /* in pixels */
};

static inline uint32_t *placed_pixel(struct placed_pixels pixels, int x, int y)
{
	return pixels.first + (ptrdiff_t)(y - pixels.origin.y) * pixels.pitch +
	       (x - pixels.origin.x);
}

/* Each pixel of `to` is the mean of the two by two at twice its place, or of those of them that lie
 * in `area`. */
void pixels_halve(struct placed_pixels from, struct rect area, struct placed_pixels to);
