#include "support/png_file.h"

static struct bitmap crop_band(const void *bitmap, struct rect band)
{
	return bitmap_crop(bitmap, band);
}

bool png_file_write(const struct bitmap *bitmap, const char *path, struct error *error)
{
	return picture_save_bands(&(struct picture_bands){bitmap->size, crop_band, bitmap}, path,
				  error);
}
