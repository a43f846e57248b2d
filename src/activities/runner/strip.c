#include "activities/runner/strip.h"

#include "ui/cutout.h"

#include <math.h>
#include <stdlib.h>

/* A narrower strip is repeated at load, so that the compositor gets long runs. */
enum { NARROWEST = 256, SAMPLED_ROWS = 96, UNSEEN_DIFFERENCE = 4 };

static int pixel_difference(uint32_t a, uint32_t b)
{
	int sum = 0;

	for (int shift = 0; shift < 32; shift += 8)
		sum += abs((int)(a >> shift & 0xff) - (int)(b >> shift & 0xff));
	return sum;
}

/* Between a column and the one to its right, which for the last is the first. */
static int column_step(const struct bitmap *bitmap, int x)
{
	int rows = int_min(bitmap->size.height, SAMPLED_ROWS);
	int sum = 0;

	for (int i = 0; i < rows; i++) {
		const uint32_t *row = bitmap_row(bitmap, i * bitmap->size.height / rows);

		sum += pixel_difference(row[x], row[(x + 1) % bitmap->size.width]);
	}
	return sum / rows;
}

/* A join shows if it is a clearly harder edge than any in the picture, such as between bricks. */
static bool has_seam(const struct bitmap *bitmap)
{
	int join = column_step(bitmap, bitmap->size.width - 1);

	for (int x = 0; x < bitmap->size.width - 1; x++)
		if (join <= column_step(bitmap, x) * 5 / 4 + UNSEEN_DIFFERENCE)
			return false;
	return join > 0;
}

/* Gives back the width that trimming took. */
static void untrim(struct picture *picture, int width)
{
	if (picture->bitmap.size.width == width)
		return;

	struct bitmap whole = bitmap_create((struct size){width, picture->bitmap.size.height});

	bitmap_draw(&whole, &picture->bitmap, (struct point){picture->offset.x, 0}, 255);
	bitmap_finish(&picture->bitmap);
	picture->bitmap = whole;
}

static void repeat(struct bitmap *bitmap, bool mirrored)
{
	int width = bitmap->size.width;
	int period = mirrored ? 2 : 1;
	int copies = period * ((NARROWEST - 1) / (period * width) + 1);

	if (copies == 1)
		return;

	struct bitmap wide = bitmap_create((struct size){copies * width, bitmap->size.height});

	for (int y = 0; y < wide.size.height; y++) {
		const uint32_t *from = bitmap_row(bitmap, y);
		uint32_t *to = bitmap_row(&wide, y);

		for (int copy = 0; copy < copies; copy++)
			for (int x = 0; x < width; x++)
				*to++ = from[mirrored && copy % 2 ? width - 1 - x : x];
	}
	bitmap_finish(bitmap);
	*bitmap = wide;
}

static int first_solid_row(const struct bitmap *bitmap)
{
	for (int y = 0; y < bitmap->size.height; y++) {
		const uint32_t *row = bitmap_row(bitmap, y);
		int gaps = bitmap->size.width / 10;

		for (int x = 0; x < bitmap->size.width && gaps >= 0; x++)
			gaps -= pixel_alpha(row[x]) < 200;
		if (gaps >= 0)
			return y;
	}
	return -1;
}

static uint32_t mean_of_first_row(const struct bitmap *bitmap)
{
	uint32_t mean = 0;

	for (int shift = 0; shift < 32; shift += 8) {
		uint32_t sum = 0;

		for (int x = 0; x < bitmap->size.width; x++)
			sum += bitmap->pixels[x] >> shift & 0xff;
		mean |= sum / (uint32_t)bitmap->size.width << shift;
	}
	return mean;
}

bool strip_load(struct strip *strip, const struct strip_spec *spec, double scale,
		enum rotation rotation, struct error *error)
{
	int top = (int)lround(spec->top * scale);
	struct picture_request request = {
		.size = {int_clamp((int)lround(spec->size.width * scale), 1, IMAGE_MAX_SIDE / 2),
			 int_max((int)lround((spec->top + spec->size.height) * scale) - top, 1)},
		.trim = true};
	struct picture picture;

	*strip = (struct strip){.solid_from = -1};
	if (!asset_load(spec->piece->frames, &request, &picture, error))
		return false;
	if (rect_is_empty(rect_of(picture.bitmap.size))) {
		bitmap_finish(&picture.bitmap);
		return true;
	}
	/* Mirrored, it is twice as wide, and it may then be turned for the panel. */
	if (!bitmaps_fit(4, (struct size){request.size.width, picture.bitmap.size.height}, error)) {
		bitmap_finish(&picture.bitmap);
		return error_prefix(error, "%s", spec->piece->frames->shown);
	}
	untrim(&picture, request.size.width);

	int solid = first_solid_row(&picture.bitmap);

	strip->top = top + picture.offset.y;
	strip->solid_from = solid < 0 ? -1 : strip->top + solid;
	strip->top_colour = mean_of_first_row(&picture.bitmap);
	strip->mirrored = has_seam(&picture.bitmap);
	repeat(&picture.bitmap, strip->mirrored);
	strip->image = image_create(&picture.bitmap, rotation);
	return true;
}
