#include "activities/compare/pictures.h"

#include "base/memory.h"
#include "ui/article_text.h"
#include "ui/viewer.h"
#include "ui/wall_label.h"

/* All but the first two are loaded this much smaller, to stand in until their turn comes. */
enum { STAND_IN_REDUCTION = 4 };

/* Shapes that differ by less than this, as rounding makes them, are stretched to agree. */
static const double same_shape = 1.015;

int compare_caption_height(const struct screen *screen)
{
	return wall_label_height(screen) + metrics_of(screen).half_gap;
}

struct rect compare_take_story(const struct activity *activity, const struct screen *screen,
			       struct size canvas, bool right_to_left, struct rect *room)
{
	if (!settings_has(activity->settings, "text"))
		return (struct rect){0};

	struct metrics metrics = metrics_of(screen);

	*room = article_margins(*room, &metrics);

	struct size whole = {rect_width(*room),
			     rect_height(*room) - compare_caption_height(screen)};
	struct size fitted = size_fit(canvas, whole);
	int width = int_clamp(whole.width - fitted.width, whole.width / 4, whole.width / 3);
	int height = int_clamp(whole.height - fitted.height, whole.height / 4, whole.height / 3);
	struct row_layout row = {.rest = *room, .gap = 2 * metrics.gap, .mirrored = right_to_left};

	if (size_fit(canvas, (struct size){whole.width - width, whole.height}).width <
	    size_fit(canvas, (struct size){whole.width, whole.height - height}).width)
		return rect_take_top(room, height - metrics.gap, metrics.gap);

	struct rect story = row_layout_take_end(&row, width - row.gap);

	*room = row.rest;
	return story;
}

bool compare_check(const struct activity *activity, struct error *error)
{
	if (activity->piece_count < 2)
		return error_set(error, "has nothing to compare; put two or more pictures of one "
					"view in a folder whose name ends in .compare");
	if (activity->piece_count > MAX_COMPARED)
		return error_set(error,
				 "has %d pictures, and at most %d can be compared; leave some "
				 "out, or make it a gallery",
				 activity->piece_count, MAX_COMPARED);
	return true;
}

/* By the alphabet, "now" would come before "then". A file with a number stays where that puts it.
 */
static bool is_named_as_latest(const struct piece *piece)
{
	static const char *const words[] = {"now",     "today", "after",   "new", "maintenant",
					    "apres",   "après", "ahora",   "hoy", "despues",
					    "después", "heute", "nachher", "neu", NULL};
	g_autofree char *file = g_path_get_basename(piece->frames->shown);
	g_autofree char *name = g_utf8_strdown(piece->object->name, -1);

	return !g_ascii_isdigit(*file) && g_strv_contains(words, name);
}

static struct rect place_on(struct size canvas, struct size picture)
{
	double across = (double)canvas.width / picture.width;
	double down = (double)canvas.height / picture.height;
	double scale = fmax(across, down);

	if (scale < same_shape * fmin(across, down))
		return (struct rect){0};
	return rect_centred((struct size){(int)lround(picture.width * scale),
					  (int)lround(picture.height * scale)},
			    rect_of(canvas));
}

static void arrange(struct compare_art *art, const struct activity *activity)
{
	art->canvas = activity->pieces[0].frames->info.size;
	for (int pass = 0; pass < 2; pass++) {
		for (int i = 0; i < activity->piece_count; i++) {
			const struct piece *piece = &activity->pieces[i];
			struct size size = piece->frames->info.size;

			if (is_named_as_latest(piece) != pass)
				continue;
			art->pictures[art->count++] =
				(struct compared){.object = piece->object, .asset = piece->frames};
			if (rect_area(rect_of(size)) > rect_area(rect_of(art->canvas)))
				art->canvas = size;
		}
	}
	for (int i = 0; i < art->count; i++)
		art->pictures[i].place = place_on(art->canvas, art->pictures[i].asset->info.size);
}

/* Where it lies, once the canvas is scaled to `size`. */
static struct rect area_of(const struct compare_art *art, int index, struct size size)
{
	return viewer_place(art->pictures[index].place, art->canvas, rect_of(size));
}

/* One of a very different shape may overhang by far, and is then read at less than its size. */
static bool load_picture(const struct compare_art *art, int index, struct size canvas,
			 struct bitmap *bitmap, struct error *error)
{
	struct size size = rect_size(area_of(art, index, canvas));
	struct size most = {2 * canvas.width, 2 * canvas.height};

	if (!rect_encloses(rect_of(most), rect_of(size)))
		size = size_fit(size, most);
	return asset_load_scaled(art->pictures[index].asset, size, bitmap, error);
}

struct loading {
	struct compare_art *art;
	enum rotation rotation;
};

static bool load_image(void *data, int index, struct error *error)
{
	const struct loading *loading = data;
	struct compare_art *art = loading->art;
	int reduction = index < 2 ? 1 : STAND_IN_REDUCTION;
	struct size size = {divide_up(art->shown.width, reduction),
			    divide_up(art->shown.height, reduction)};
	struct bitmap bitmap;

	if (!load_picture(art, index, size, &bitmap, error))
		return false;
	art->pictures[index].image = image_create(&bitmap, loading->rotation);
	image_prepare_for_poses(art->pictures[index].image);
	return true;
}

void *compare_load(const struct art_request *request, struct error *error)
{
	struct compare_art *art = memory_create(1, sizeof *art);
	struct loading loading = {.art = art, .rotation = request->screen.rotation};
	struct rect window = request->room;

	arrange(art, request->activity);
	compare_take_story(request->activity, &request->screen, art->canvas, false, &window);
	window.y1 = int_max(window.y1 - compare_caption_height(&request->screen), window.y0 + 1);
	art->shown = size_fit(art->canvas, rect_size(window));
	if (jobs_try_spread(art->count, load_image, &loading, error))
		return art;
	compare_unload(art);
	return NULL;
}

void compare_unload(void *data)
{
	struct compare_art *art = data;

	for (int i = 0; i < art->count; i++)
		image_release(art->pictures[i].image);
	free(art);
}

/* Half of the first picture, and half of the last. */
bool compare_poster(const struct exhibit *exhibit, const struct activity *activity,
		    struct size room, struct bitmap *poster, struct error *error)
{
	struct compare_art art = {0};
	uint32_t ground = theme_of(exhibit).background;

	arrange(&art, activity);

	struct size size = size_fit(art.canvas, room);
	int middle = size.width / 2;
	int line = int_max(size.width / 300, 1);

	*poster = bitmap_create(size);
	bitmap_fill(poster, rect_of(size), ground);
	for (int side = 0; side < 2; side++) {
		int index = side ? art.count - 1 : 0;
		struct rect half = {side ? middle + line : 0, 0, side ? size.width : middle - line,
				    size.height};
		struct bitmap whole;

		if (!load_picture(&art, index, size, &whole, error)) {
			bitmap_finish(poster);
			return false;
		}

		struct point at = rect_origin(rect_centred(whole.size, rect_of(size)));
		struct rect held = rect_intersect(half, rect_at(at, whole.size));
		struct bitmap part =
			bitmap_crop(&whole, rect_shift(held, (struct point){-at.x, -at.y}));

		bitmap_draw(poster, &part, rect_origin(held), 255);
		bitmap_finish(&part);
		bitmap_finish(&whole);
	}
	return true;
}

void compare_review(const struct activity *activity G_GNUC_UNUSED, const void *data,
		    struct review *review)
{
	const struct compare_art *art = data;

	for (int i = 0; i < art->count; i++) {
		const struct compared *picture = &art->pictures[i];
		struct size own = picture->asset->info.size;

		review->picture(review, picture->asset, rect_size(area_of(art, i, art->shown)));
		if (!rect_is_empty(picture->place))
			review->advise(
				review,
				"%s is %dx%d, another shape than the largest picture, %dx%d, so "
				"its edges are cut off; crop them all to the same view",
				picture->asset->shown, own.width, own.height, art->canvas.width,
				art->canvas.height);
	}
}
