#include "check/album.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

enum { SCREEN_SIDE = 1280, DETAIL_SIDE = 800, QUALITY = 72 };

static void shot_finish(void *data)
{
	struct shot *shot = data;

	g_free((char *)shot->caption.title);
	g_bytes_unref(shot->jpeg);
}

struct album *album_create(void)
{
	struct album *album = g_new0(struct album, 1);

	album->shots = g_array_new(FALSE, FALSE, sizeof(struct shot));
	g_array_set_clear_func(album->shots, shot_finish);
	return album;
}

void album_destroy(struct album *album)
{
	if (!album)
		return;

	g_array_unref(album->shots);
	g_free(album);
}

struct size album_size(struct size screen, enum shot_kind kind)
{
	int side = kind == SHOT_DETAIL ? DETAIL_SIDE : SCREEN_SIDE;

	return int_max(screen.width, screen.height) > side
		       ? size_fit(screen, (struct size){side, side})
		       : screen;
}

static GBytes *encode(const struct bitmap *picture)
{
	struct jpeg_compress_struct jpeg;
	struct jpeg_error_mgr errors;
	unsigned char *bytes = NULL;
	unsigned long length = 0;

	jpeg.err = jpeg_std_error(&errors);
	jpeg_create_compress(&jpeg);
	jpeg_mem_dest(&jpeg, &bytes, &length);
	jpeg.image_width = (JDIMENSION)picture->size.width;
	jpeg.image_height = (JDIMENSION)picture->size.height;
	jpeg.input_components = 4;
	jpeg.in_color_space = JCS_EXT_BGRX;
	jpeg_set_defaults(&jpeg);
	jpeg_set_quality(&jpeg, QUALITY, TRUE);
	jpeg.optimize_coding = TRUE;
	jpeg_start_compress(&jpeg, TRUE);
	for (int y = 0; y < picture->size.height; y++)
		jpeg_write_scanlines(&jpeg, &(JSAMPROW){(JSAMPROW)bitmap_row(picture, y)}, 1);
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	return g_bytes_new_with_free_func(bytes, length, free, bytes);
}

int album_add(struct album *album, const struct bitmap *picture, const struct shot_caption *caption)
{
	if (caption->kind == SHOT_DETAIL && album->details == MAX_DETAILS) {
		album->details_left_out++;
		return 0;
	}

	struct shot shot = {*caption, album_size(picture->size, caption->kind)};
	struct bitmap small = picture_scale(picture, shot.size);

	shot.caption.title = g_strdup(caption->title);
	shot.jpeg = encode(&small);
	bitmap_finish(&small);
	g_array_append_val(album->shots, shot);
	album->details += caption->kind == SHOT_DETAIL;
	return (int)album->shots->len;
}

int album_find(const struct album *album, const struct shot_caption *wanted)
{
	int first = 0;

	for (int number = 1; number <= (int)album->shots->len; number++) {
		const struct shot_caption *caption = &album_shot(album, number)->caption;

		if (caption->activity != wanted->activity ||
		    g_strcmp0(caption->language, wanted->language) != 0)
			continue;
		if (!wanted->title || strcmp(caption->title, wanted->title) == 0)
			return number;
		first = first ? first : number;
	}
	return first;
}
