#include "activities/puzzle/art.h"

#include "activities/layered/art.h"
#include "base/memory.h"

#include <limits.h>

enum {
	CROP_REACH = 8192, /* the longest side that is decoded in order to keep the middle square */
	PALE = 215,
	FINGERTIP_MM = 8,
};

/* A scene of layers plays as the picture that they make. */
static bool is_layered(const struct activity *activity)
{
	return activity->piece_count != 1 || activity->pieces[0].frames->member;
}

static bool load_whole(const struct activity *activity, struct size size, struct bitmap *bitmap,
		       struct error *error)
{
	struct picture picture;

	if (is_layered(activity))
		return layered_art_picture(activity, size, bitmap, error);
	if (!asset_load(activity->pieces[0].frames, &(struct picture_request){.size = size},
			&picture, error))
		return false;
	*bitmap = picture.bitmap;
	return true;
}

/* The size at which the shorter side is `side`, unless the longer one would pass `reach`. */
static struct size cover_square(struct size canvas, int side, int reach)
{
	return size_fit(canvas, canvas.width > canvas.height ? (struct size){reach, side}
							     : (struct size){side, reach});
}

static bool load_square(const struct activity *activity, int side, struct bitmap *bitmap,
			struct error *error)
{
	struct bitmap whole;

	if (!load_whole(activity, cover_square(activity->canvas, side, CROP_REACH), &whole, error))
		return false;

	int kept = int_min(whole.size.width, whole.size.height);
	struct bitmap square =
		bitmap_crop(&whole, rect_centred((struct size){kept, kept}, rect_of(whole.size)));

	bitmap_finish(&whole);
	*bitmap = picture_scale(&square, (struct size){side, side});
	bitmap_finish(&square);
	return true;
}

/* Tiles must be solid to be seen and touched. A cut-out goes on paper, unless it is as pale. */
static void fill_ground(struct bitmap *bitmap, const struct theme *theme)
{
	int64_t count = rect_area(rect_of(bitmap->size));
	int64_t green = 0;
	int64_t alpha = 0;
	int64_t opaque = 0;

	while (opaque < count && pixel_alpha(bitmap->pixels[opaque]) == 255)
		opaque++;
	if (opaque == count)
		return;
	for (int64_t i = 0; i < count; i++) {
		green += bitmap->pixels[i] >> 8 & 255;
		alpha += pixel_alpha(bitmap->pixels[i]);
	}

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

	for (int size = puzzle_size_or(settings, SIZE_EASY);
	     size <= puzzle_size_or(settings, SIZE_HARD); size++)
		art->likeness[size] = likeness_measure(bitmap, board_grid(art->shape, size));
	art->miniature = picture_scale(bitmap, size_fit(bitmap->size, small));
	art->picture = image_create(bitmap, request->screen.rotation);
}

void *puzzle_art_load(const struct art_request *request, struct error *error)
{
	const struct activity *activity = request->activity;
	const struct settings *settings = activity->settings;
	bool crop = settings_flag(settings, "crop");
	struct size shape = crop ? (struct size){1, 1} : activity->canvas;
	struct puzzle_layout layout = puzzle_layout_of(&request->screen, request->room, shape,
						       !settings_has(settings, "size"));
	struct size size = rect_size(layout.picture);
	struct theme theme = theme_of(request->exhibit);
	struct bitmap bitmap;

	if (crop ? !load_square(activity, size.width, &bitmap, error)
		 : !load_whole(activity, size, &bitmap, error))
		return NULL;
	fill_ground(&bitmap, &theme);

	struct puzzle_art *art = memory_create(1, sizeof *art);

	art->layout = layout;
	art->shape = shape;
	art->pixels_per_mm = request->screen.pixels_per_mm;
	prepare(art, request, &bitmap);
	return art;
}

void puzzle_art_unload(void *data)
{
	struct puzzle_art *art = data;

	image_release(art->picture);
	bitmap_finish(&art->miniature);
	free(art);
}

/* The smallest tiles lie furthest out. A tile is taken by its middle, or it cannot be dragged. */
static void review_tiles(const struct puzzle_art *art, int size, struct review *review)
{
	struct rect picture = art->layout.picture;
	int rows = board_grid(art->shape, size).height;

	for (int row = 0; row < rows; row++) {
		int middle = picture.y0 + rect_height(picture) * (2 * row + 1) / (2 * rows);

		review->target(review, "the tiles",
			       (struct rect){picture.x0, middle - 1, picture.x1, middle + 1});
	}
}

void puzzle_art_review(const struct activity *activity, const void *data, struct review *review)
{
	const struct puzzle_art *art = data;
	struct size shown = image_size(art->picture);
	struct size grid = board_grid(art->shape, puzzle_size_or(activity->settings, SIZE_EASY));
	double tile_mm =
		int_min(shown.width / grid.width, shown.height / grid.height) / art->pixels_per_mm;

	if (settings_flag(activity->settings, "crop"))
		shown = cover_square(activity->canvas, shown.width, INT_MAX);
	if (!is_layered(activity))
		review->picture(review, activity->pieces[0].frames, shown);
	if (tile_mm < FINGERTIP_MM)
		review->advise(
			review,
			"its tiles are %.0f mm across, less than a fingertip: set a smaller size, or crop = yes for a long picture",
			tile_mm);
	review_tiles(art, puzzle_size_or(activity->settings, SIZE_HARD), review);
}
