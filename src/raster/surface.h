/* A buffer that a display scans out. */
#pragma once

#include "raster/bitmap.h"

/* Named as DRM names them: a little-endian word, highest bits first. The first two are the fast
 * ones; the rest are what fbdev drivers may offer. */
enum pixel_format {
	FORMAT_XRGB8888,
	FORMAT_RGB565, /* dithered, as is BGR565 */
	FORMAT_XBGR8888,
	FORMAT_BGR565,
	FORMAT_RGB888,
	FORMAT_BGR888,
};

struct surface {
	uint8_t *pixels;  /* perhaps write-combined, so only ever written */
	int pitch;        /* bytes from one row to the next; the padding is left alone */
	struct size size; /* the panel's own pixels */
	enum pixel_format format;
	/* How many frames ago this buffer was drawn: 1 for a single buffer, 2 or 3 when flipping,
	 * and 0 if its contents are unknown. */
	int age;
};

static inline int format_bytes(enum pixel_format format)
{
	static const int bytes[] = {
		[FORMAT_XRGB8888] = 4, [FORMAT_RGB565] = 2, [FORMAT_XBGR8888] = 4,
		[FORMAT_BGR565] = 2,   [FORMAT_RGB888] = 3, [FORMAT_BGR888] = 3,
	};

	return bytes[format];
}

static inline bool format_is_blue_first(enum pixel_format format)
{
	return format == FORMAT_XBGR8888 || format == FORMAT_BGR565 || format == FORMAT_BGR888;
}

static inline uint32_t pixel_swap_red_and_blue(uint32_t pixel)
{
	return (pixel & 0xff00ff00) | (pixel >> 16 & 0xff) | (pixel & 0xff) << 16;
}

/* Reads a surface in ordinary memory back into opaque pixels, still in the panel's orientation. */
struct bitmap surface_read(const struct surface *surface);
