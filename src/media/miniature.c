#include "media/miniature.h"

#include "media/encoders.h"
#include "media/picture.h"

#include <png.h>

enum { QUALITY = 82 };

static bool is_opaque(const struct bitmap *bitmap)
{
	for (int64_t i = 0; i < rect_area(rect_of(bitmap->size)); i++)
		if (pixel_alpha(bitmap->pixels[i]) < 255)
			return false;
	return bitmap->pixels;
}

static uint32_t unpremultiply(uint32_t pixel)
{
	uint32_t alpha = pixel_alpha(pixel), straight = alpha << 24;

	for (int shift = 0; alpha && shift < 24; shift += 8)
		straight |= (pixel >> shift & 255) * 255 / alpha << shift;
	return straight;
}

/* Spoils the bitmap's pixels. */
static GBytes *encode_with_alpha(struct bitmap *bitmap, struct error *error)
{
	png_image png = {.version = PNG_IMAGE_VERSION,
			 .width = (png_uint_32)bitmap->size.width,
			 .height = (png_uint_32)bitmap->size.height,
			 .format = PNG_FORMAT_BGRA};
	png_alloc_size_t length = PNG_IMAGE_PNG_SIZE_MAX(png);
	g_autofree void *bytes = g_malloc(length);

	for (int64_t i = 0; i < rect_area(rect_of(bitmap->size)); i++)
		bitmap->pixels[i] = unpremultiply(bitmap->pixels[i]);
	if (png_image_write_to_memory(&png, bytes, &length, 0, bitmap->pixels, 0, NULL))
		return g_bytes_new(bytes, length);
	error_describe(error, "%s", png.message);
	return NULL;
}

static struct bitmap fit(const struct bitmap *bitmap, int side)
{
	return bitmap->pixels
		       ? picture_scale(bitmap, size_fit(bitmap->size, (struct size){side, side}))
		       : (struct bitmap){0};
}

static GBytes *encode_cut_out(const struct bitmap *bitmap, int side, struct error *error)
{
	struct bitmap square = bitmap_create((struct size){side, side});
	struct bitmap paint = fit(bitmap, side * 7 / 10);

	bitmap_draw(&square, &paint,
		    (struct point){(side - paint.size.width) / 2, (side - paint.size.height) / 2},
		    255);

	GBytes *bytes = encode_with_alpha(&square, error);

	bitmap_finish(&paint);
	bitmap_finish(&square);
	return bytes;
}

GBytes *miniature_encode(const struct bitmap *bitmap, int side, struct error *error)
{
	if (!is_opaque(bitmap))
		return encode_cut_out(bitmap, side, error);

	struct bitmap small = fit(bitmap, side);
	GBytes *bytes = bitmap_encode_jpeg(&small, rect_of(small.size),
					   (struct jpeg_settings){QUALITY, true});

	bitmap_finish(&small);
	return bytes;
}
