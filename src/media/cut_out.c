#include "media/cut_out.h"

#include "media/picture.h"

enum { SAMPLE_SIDE = 32, MAX_DECODING_BYTES = 32 << 20 };

bool picture_is_cut_out(const struct picture_source *file, const struct picture_info *info,
			bool in_doubt)
{
	const struct picture_request request = {.size = {SAMPLE_SIDE, SAMPLE_SIDE}};
	struct picture picture;
	int clear = 0;

	if (!info->has_alpha)
		return false;
	if (info->whole_bytes > MAX_DECODING_BYTES ||
	    !picture_load(file, &request, &picture, &(struct error){0}))
		return in_doubt;
	for (int i = 0; i < SAMPLE_SIDE * SAMPLE_SIDE; i++)
		clear += pixel_alpha(picture.bitmap.pixels[i]) < 240;
	bitmap_finish(&picture.bitmap);
	return clear > SAMPLE_SIDE * SAMPLE_SIDE / 25;
}
