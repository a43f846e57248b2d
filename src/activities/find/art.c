#include "activities/find/art.h"

#include "base/memory.h"
#include "ui/banner.h"

struct thumbnail_job {
	struct find_art *art;
	struct theme theme;
};

static bool may_be_asked_for(const struct figure *figure)
{
	return object_can_be_sought(figure->object) && figure_shows(figure);
}

static void draw_thumbnail(void *data, int index)
{
	const struct thumbnail_job *job = data;
	const struct layered_art *layers = job->art->layers;
	const struct figure *figure = &layers->figures[index];
	struct thumbnail *thumbnail = &job->art->thumbnails[index];
	int side = int_max(banner_place_side(&layers->screen) * 5 / 6, 1);

	if (!may_be_asked_for(figure))
		return;

	struct bitmap whole = figure_portrait(layers, figure);
	struct bitmap small = bitmap_fit(&whole, (struct size){side, side});

	if (settings_has(figure->object->settings, "clue")) {
		struct bitmap dark = bitmap_silhouette(&small, job->theme.on_panel);

		thumbnail->silhouette = image_create(&dark, layers->screen.rotation);
	}
	thumbnail->portrait = image_create(&small, layers->screen.rotation);
	bitmap_finish(&whole);
}

/* Light between two dark lines, so that it shows on any art. */
static struct image *draw_hint(const struct screen *screen, const struct theme *theme)
{
	int side = size_shorter(screen->size) / 3;
	int line = int_max(side / 45, 2);
	struct bitmap ring = bitmap_create((struct size){side, side});
	struct rect disc = rect_of(ring.size);

	shape_outline(&ring, disc, side / 2, 2 * line, pixel_scale(theme->background, 150));
	shape_outline(&ring, rect_inset(disc, line / 2), side / 2 - line / 2, line, theme->accent);
	return image_create(&ring, screen->rotation);
}

static bool has_something_to_find(const struct layered_art *layers, struct error *error)
{
	for (int i = 0; i < layers->figure_count; i++)
		if (may_be_asked_for(&layers->figures[i]))
			return true;
	return error_set(
		error,
		"%s: nothing can be found, as every object is empty or hidden; move one in front of the scenery",
		layers->activity->shown);
}

void *find_art_load(const struct art_request *request, struct error *error)
{
	struct layered_art *layers = layered_art_load(request, error);

	if (!layers || !has_something_to_find(layers, error)) {
		layered_art_unload(layers);
		return NULL;
	}

	struct thumbnail_job job = {.art = memory_create(1, sizeof *job.art),
				    .theme = theme_of(request->exhibit)};
	struct find_art *art = job.art;

	art->layers = layers;
	art->thumbnails = memory_create((size_t)layers->figure_count, sizeof *art->thumbnails);
	art->hint = draw_hint(&layers->screen, &job.theme);
	jobs_spread(layers->figure_count, draw_thumbnail, &job);
	return art;
}

void find_art_unload(void *art)
{
	struct find_art *own = art;

	for (int i = 0; i < own->layers->figure_count; i++) {
		image_release(own->thumbnails[i].portrait);
		image_release(own->thumbnails[i].silhouette);
	}
	image_release(own->hint);
	layered_art_unload(own->layers);
	free(own->thumbnails);
	free(own);
}

void find_art_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct layered_art *layers = ((const struct find_art *)art)->layers;
	int count = settings_number(activity->settings, "count");
	int shown = 0;

	review->layers(review, layers);
	for (int i = 0; i < layers->figure_count; i++) {
		if (may_be_asked_for(&layers->figures[i])) {
			review->needs(review, &activity->objects[i]);
			shown++;
		}
	}
	if (settings_has(activity->settings, "count") && shown < count)
		review->spoils(
			review,
			"count is %d, but only %d of the things to find can be seen; uncover the others, or lower it",
			count, shown);
}
