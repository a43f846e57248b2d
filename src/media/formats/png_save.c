/* Writes opaque RGB PNG files, a band of rows at a time. */
#include "base/memory.h"
#include "media/encoders.h"
#include "media/picture.h"

#include <errno.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_ROWS = 32 };

static void on_error(png_structp png, const char *message)
{
	(void)message;
	png_longjmp(png, 1);
}

static void write_rows(png_structp png, png_infop info, const struct picture_bands *bands,
		       struct bitmap *band)
{
	png_set_IHDR(png, info, (png_uint_32)bands->size.width, (png_uint_32)bands->size.height, 8,
		     PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
		     PNG_FILTER_TYPE_DEFAULT);
	png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
	png_set_compression_strategy(png, Z_RLE);
	png_write_info(png, info);
	png_set_bgr(png);
	png_set_filler(png, 0, PNG_FILLER_AFTER);
	for (int top = 0; top < bands->size.height; top += BAND_ROWS) {
		int bottom = int_min(top + BAND_ROWS, bands->size.height);

		bitmap_finish(band);
		*band = bands->read(bands->data, (struct rect){0, top, bands->size.width, bottom});
		for (int y = 0; y < band->size.height; y++)
			png_write_row(png, (const uint8_t *)bitmap_row(band, y));
	}
	png_write_end(png, NULL);
}

/* `band` is the caller's, so that it is freed after a longjmp too. */
static bool write_png(FILE *file, const struct picture_bands *bands, struct bitmap *band)
{
	png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, on_error, NULL);
	png_infop info = png_create_info_struct(png);

	if (setjmp(png_jmpbuf(png))) {
		png_destroy_write_struct(&png, &info);
		return false;
	}
	png_init_io(png, file);
	write_rows(png, info, bands, band);
	png_destroy_write_struct(&png, &info);
	return true;
}

bool picture_save_bands(const struct picture_bands *bands, const char *path, struct error *error)
{
	FILE *file = fopen(path, "we");
	struct bitmap band = {0};
	bool written = file && write_png(file, bands, &band);

	bitmap_finish(&band);
	if ((file && fclose(file)) || !written)
		return error_set(error,
				 "cannot be written (%s); check the folder and its free space",
				 strerror(errno));
	return true;
}

struct bitmap_part {
	const struct bitmap *bitmap;
	struct point origin;
};

static struct bitmap read_part(const void *data, struct rect band)
{
	const struct bitmap_part *part = data;

	return bitmap_crop(part->bitmap, rect_shift(band, part->origin));
}

GBytes *bitmap_encode_png(const struct bitmap *bitmap, struct rect area)
{
	struct bitmap_part part = {.bitmap = bitmap, .origin = rect_origin(area)};
	struct picture_bands bands = {.size = rect_size(area), .read = read_part, .data = &part};
	struct bitmap band = {0};
	char *bytes = NULL;
	size_t length = 0;
	FILE *file = open_memstream(&bytes, &length);
	bool written = file && write_png(file, &bands, &band);

	bitmap_finish(&band);
	if ((file && fclose(file)) || !written) {
		free(bytes);
		return NULL;
	}
	return g_bytes_new_with_free_func(bytes, length, free, bytes);
}
