#include "media/picture.h"

#include "base/memory.h"

#include <stdio.h>

#include <glib.h>
#include <jpeglib.h>
#include <png.h>
#include <setjmp.h>
#include <string.h>

bool picture_has_extension(const char *name)
{
	static const char *const extensions[] = {".png",  ".jpg",  ".jpeg", ".jpe",  ".jfif",
						 ".tif", ".tiff", ".webp", ".heic", ".heif"};
	const char *dot = strrchr(name, '.');

	for (int i = 0; dot && i < COUNT_OF(extensions); i++)
		if (g_ascii_strcasecmp(dot, extensions[i]) == 0)
			return true;
	return false;
}

static bool read_png(FILE *file, struct picture_info *info, struct bitmap *whole)
{
	png_image image = {.version = PNG_IMAGE_VERSION};
	bool read = png_image_begin_read_from_stdio(&image, file);

	*info = (struct picture_info){{(int)image.width, (int)image.height},
				      image.format & PNG_FORMAT_FLAG_ALPHA};
	if (read && whole) {
		*whole = bitmap_create(info->size);
		image.format = PNG_FORMAT_BGRA;
		read = png_image_finish_read(&image, NULL, whole->pixels, 0, NULL);
		for (size_t i = 0; i < (size_t)image.width * image.height; i++)
			whole->pixels[i] = pixel_scale(whole->pixels[i] | 0xff000000,
						       pixel_alpha(whole->pixels[i]));
	}
	png_image_free(&image);
	return read;
}

static void escape(j_common_ptr jpeg)
{
	longjmp(jpeg->client_data, 1);
}

static bool read_jpeg(FILE *file, struct picture_info *info, struct bitmap *whole)
{
	jmp_buf failed;
	struct jpeg_error_mgr errors;
	struct jpeg_decompress_struct jpeg = {.err = jpeg_std_error(&errors), .client_data = failed};

	errors.error_exit = escape;
	if (setjmp(failed)) {
		jpeg_destroy_decompress(&jpeg);
		return false;
	}
	jpeg_create_decompress(&jpeg);
	jpeg_stdio_src(&jpeg, file);
	jpeg_read_header(&jpeg, TRUE);
	*info = (struct picture_info){{(int)jpeg.image_width, (int)jpeg.image_height}, false};
	if (whole) {
		*whole = bitmap_create(info->size);
		jpeg.out_color_space = JCS_EXT_BGRA;
		jpeg_start_decompress(&jpeg);
		for (int y = 0; y < info->size.height; y++)
			jpeg_read_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)bitmap_row(whole, y)}, 1);
	}
	jpeg_destroy_decompress(&jpeg);
	return true;
}

static bool read_picture(const struct picture_source *source, struct picture_info *info,
			 struct bitmap *whole, struct error *error)
{
	FILE *file = source->bytes ? fmemopen((void *)source->bytes, source->length, "r")
				   : fopen(source->path, "re");

	if (!file)
		return error_set(error, "cannot be opened; check its name and permissions");

	bool read = (ungetc(getc(file), file) == 0xff ? read_jpeg : read_png)(file, info, whole);

	fclose(file);
	return read || error_set(error, "the picture is damaged; export or copy it again");
}

bool picture_probe(const struct picture_source *source, struct picture_info *info,
		   struct error *error)
{
	return read_picture(source, info, NULL, error);
}

bool picture_load(const struct picture_source *source, const struct picture_request *request,
		  struct picture *picture, struct error *error)
{
	struct picture_info info;
	struct bitmap whole = {0};
	bool read = read_picture(source, &info, &whole, error);

	*picture = (struct picture){0};
	if (read)
		picture->bitmap = picture_scale(&whole, request->size);
	bitmap_finish(&whole);
	if (read && request->trim) {
		struct rect area = bitmap_painted_area(&picture->bitmap, 0);

		whole = picture->bitmap;
		*picture = (struct picture){bitmap_crop(&whole, area), rect_origin(area)};
		bitmap_finish(&whole);
	}
	return read;
}

void picture_use_cache(const char *folder)
{
	(void)folder;
}

bool picture_save_png(const struct bitmap *bitmap, const char *path, struct error *error)
{
	size_t count = (size_t)bitmap->size.width * bitmap->size.height;
	png_image image = {.version = PNG_IMAGE_VERSION, .width = bitmap->size.width,
			   .height = bitmap->size.height, .format = PNG_FORMAT_BGR,
			   .flags = PNG_IMAGE_FLAG_FAST};
	uint8_t *bytes = g_malloc(3 * count);

	for (size_t i = 0; i < count; i++)
		memcpy(bytes + 3 * i, &bitmap->pixels[i], 3);

	bool saved = png_image_write_to_file(&image, path, 0, bytes, 0, NULL);

	g_free(bytes);
	return saved || error_set(error, "cannot be written: %s", image.message);
}
