#include "games/puzzle/art.h"

#include "base/memory.h"

#include <stdlib.h>

/* The most that is decoded in order to keep the middle square of a long picture. */
static const struct size CROP_ROOM = {8192, 8192};

enum { PALE = 215 };

static bool load_square(const struct asset *asset, int side, struct picture *picture,
			struct error *error)
{
	struct size file = asset->info.size;
	struct size room = file.width > file.height ? (struct size){CROP_ROOM.width, side}
						    : (struct size){side, CROP_ROOM.height};
	struct picture_request request = {.size = size_fit(file, room)};

	if (!asset_load(asset, &request, picture, error))
		return false;

	int kept = int_min(request.size.width, request.size.height);
	struct bitmap square = bitmap_crop(
		&picture->bitmap, rect_centred((struct size){kept, kept}, rect_of(request.size)));

	bitmap_finish(&picture->bitmap);
	picture->bitmap = picture_scale(&square, (struct size){side, side});
	bitmap_finish(&square);
	return true;
}

/* Tiles must be solid to be seen and touched. A cut-out goes on paper, unless it is as pale. */
static void flatten(struct bitmap *bitmap, const struct theme *theme)
{
	int64_t count = rect_area(rect_of(bitmap->size));
	int64_t green = 0;
	int64_t alpha = 0;

	for (int64_t i = 0; i < count; i++) {
		green += bitmap->pixels[i] >> 8 & 255;
		alpha += pixel_alpha(bitmap->pixels[i]);
	}
	if (alpha == 255 * count)
		return;

	uint32_t ground = green * 255 > alpha * PALE ? theme->on_panel_muted : theme->panel;

	for (int64_t i = 0; i < count; i++)
		bitmap->pixels[i] = pixel_over(bitmap->pixels[i], ground);
}

static void prepare(struct puzzle_art *art, const struct art_request *request,
		    struct bitmap *bitmap)
{
	const struct settings *settings = request->activity->settings;
	struct size words = rect_size(art->layout.words);
	struct size small = {int_clamp(words.width, 1, bitmap->size.width * 3 / 5 + 1),
			     int_clamp(words.height, 1, bitmap->size.height * 3 / 5 + 1)};

	for (int size = settings_number(settings, "size", SIZE_EASY);
	     size <= settings_number(settings, "size", SIZE_HARD); size++)
		art->likeness[size] = likeness_measure(bitmap, board_grid(art->shape, size));
	art->miniature = picture_scale(bitmap, size_fit(bitmap->size, small));
	art->picture = image_create(bitmap, request->screen.rotation);
}

void *puzzle_art_load(const struct art_request *request, struct error *error)
{
	const struct settings *settings = request->activity->settings;
	const struct asset *asset = request->activity->pieces[0].frames;
	bool crop = settings_flag(settings, "crop", false);
	struct size shape = crop ? (struct size){1, 1} : asset->info.size;
	struct puzzle_layout layout = puzzle_layout_of(&request->screen, request->room, shape,
						       !settings_has(settings, "size"));
	struct picture_request whole = {.size = rect_size(layout.picture)};
	struct theme theme = theme_of(request->exhibit);
	struct picture picture;

	if (crop ? !load_square(asset, whole.size.width, &picture, error)
		 : !asset_load(asset, &whole, &picture, error))
		return NULL;
	if (asset->info.has_alpha)
		flatten(&picture.bitmap, &theme);

	struct puzzle_art *art = memory_create(1, sizeof *art);

	art->layout = layout;
	art->shape = shape;
	prepare(art, request, &picture.bitmap);
	return art;
}

void puzzle_art_unload(void *data)
{
	struct puzzle_art *art = data;

	image_release(art->picture);
	bitmap_finish(&art->miniature);
	free(art);
}
