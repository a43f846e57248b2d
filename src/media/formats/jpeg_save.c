/* Writes JPEG to memory. */
#include "media/encoders.h"

#include <stdio.h>
#include <stdlib.h>

#include <jpeglib.h>

GBytes *bitmap_encode_jpeg(const struct bitmap *bitmap, struct rect area,
			   struct jpeg_settings settings)
{
	struct jpeg_compress_struct jpeg;
	struct jpeg_error_mgr errors;
	unsigned char *bytes = NULL;
	unsigned long length = 0;

	jpeg.err = jpeg_std_error(&errors);
	jpeg_create_compress(&jpeg);
	jpeg_mem_dest(&jpeg, &bytes, &length);
	jpeg.image_width = (JDIMENSION)rect_width(area);
	jpeg.image_height = (JDIMENSION)rect_height(area);
	jpeg.input_components = 4;
	jpeg.in_color_space = JCS_EXT_BGRX;
	jpeg_set_defaults(&jpeg);
	jpeg_set_quality(&jpeg, settings.quality, TRUE);
	jpeg.optimize_coding = settings.is_compact;
	jpeg_start_compress(&jpeg, TRUE);
	for (int y = area.y0; y < area.y1; y++)
		jpeg_write_scanlines(&jpeg,
				     &(JSAMPROW){(JSAMPROW)(bitmap_row(bitmap, y) + area.x0)}, 1);
	jpeg_finish_compress(&jpeg);
	jpeg_destroy_compress(&jpeg);
	return g_bytes_new_with_free_func(bytes, length, free, bytes);
}
