#include "activities/puzzle/art.h"

#include "activities/whole_picture.h"
#include "base/memory.h"

#include <limits.h>

enum {
	CROP_REACH = 8192, /* the longest side that is decoded in order to keep the middle square */
	FINGERTIP_MM = 8,
};

/* The size at which the shorter side is `side`, unless the longer one would pass `reach`. */
static struct size cover_square(struct size canvas, int side, int reach)
{
	return size_fit(canvas, canvas.width > canvas.height ? (struct size){reach, side}
							     : (struct size){side, reach});
}

static bool load_square(const struct art_request *request, int side, struct bitmap *bitmap,
			struct error *error)
{
	const struct activity *activity = request->activity;
	struct bitmap whole;

	if (!whole_picture_load(request->exhibit, activity,
				cover_square(activity->canvas, side, CROP_REACH), &whole, error))
		return false;

	int kept = int_min(whole.size.width, whole.size.height);
	struct bitmap square =
		bitmap_crop(&whole, rect_centred((struct size){kept, kept}, rect_of(whole.size)));

	bitmap_finish(&whole);
	*bitmap = picture_scale(&square, (struct size){side, side});
	bitmap_finish(&square);
	return true;
}

static void prepare(struct puzzle_art *art, const struct art_request *request,
		    struct bitmap *bitmap)
{
	const struct settings *settings = request->activity->settings;
	struct size words = rect_size(art->layout.words);
	struct size small = {int_clamp(words.width, 1, bitmap->size.width * 3 / 5 + 1),
			     int_clamp(words.height, 1, bitmap->size.height * 3 / 5 + 1)};

	for (int level = 0; level < LEVEL_COUNT; level++)
		art->likeness[level] =
			level && settings_has(settings, "size")
				? art->likeness[0]
				: likeness_measure(bitmap, board_grid(art->shape,
								      level_size(settings, level)));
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
	struct bitmap bitmap;

	if (crop ? !load_square(request, size.width, &bitmap, error)
		 : !whole_picture_load(request->exhibit, activity, size, &bitmap, error))
		return NULL;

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
	struct size grid = board_grid(art->shape, level_size(activity->settings, LEVEL_EASY));
	double tile_mm =
		int_min(shown.width / grid.width, shown.height / grid.height) / art->pixels_per_mm;

	if (settings_flag(activity->settings, "crop"))
		shown = cover_square(activity->canvas, shown.width, INT_MAX);
	whole_picture_review(activity, review, shown);
	if (tile_mm < FINGERTIP_MM)
		review->advise(
			review,
			"its tiles are %.0f mm across, less than a fingertip: set a smaller size, or crop = yes for a long picture",
			tile_mm);
	review_tiles(art, level_size(activity->settings, LEVEL_HARD), review);
}
