/* Encodes opaque pixels in memory, for a browser. Alpha is ignored. Safe from any thread. */
#pragma once

#include "raster/bitmap.h"

#include <glib.h>

struct jpeg_settings {
	int quality;     /* 1 to 100 */
	bool is_compact; /* a tenth smaller, in about twice the time */
};

/* `area` lies within the bitmap, and is not empty. */
GBytes *bitmap_encode_jpeg(const struct bitmap *bitmap, struct rect area,
			   struct jpeg_settings settings);

/* Exact, and made for speed. NULL if memory runs out. */
GBytes *bitmap_encode_png(const struct bitmap *bitmap, struct rect area);
