#include "activities/find/art.h"

#include "activities/layered/canvas.h"
#include "activities/layered/close_up.h"
#include "base/memory.h"
#include "ui/banner.h"

/* The large pictures together have at most so many screens of pixels. */
enum { LARGE_SCREENS = 2 };

struct thumbnail_job {
	struct find_art *art;
	struct theme theme;
};

static bool may_be_asked_for(const struct figure *figure)
{
	return object_can_be_sought(figure->object) && figure_shows(figure);
}

/* The only piece that is seen, if it is one still picture with more detail than the screen shows.
 */
static const struct piece *finer_picture(const struct layered_art *layers)
{
	const struct art_piece *ground = layers->pieces;

	for (int i = 1; i < layers->piece_count; i++)
		if (!layers->pieces[i].unseen)
			return NULL;
	return ground->source && !ground->unseen &&
			       size_equal(ground->source->frames->info.size,
					  layers->activity->canvas) &&
			       has_finer_pixels(layers->activity->canvas, rect_size(layers->area))
		       ? ground->source
		       : NULL;
}

/* A detail of a painting is small on the screen, so it is read again from the file where it can be.
 */
static struct bitmap portrait_within(const struct layered_art *layers, const struct figure *figure,
				     int side)
{
	const struct piece *picture = finer_picture(layers);
	struct bitmap shown = figure_portrait(layers, figure);
	struct bitmap portrait = bitmap_fit(&shown, size_square(side));
	struct rect part = rect_of(portrait.size);
	struct bitmap finer;

	if (picture && portrait.size.width > shown.size.width &&
	    close_up_read(picture->frames, canvas_move(layers->area, figure->bounds, part), part,
			  &finer, &(struct error){0})) {
		for (int64_t i = 0; i < rect_area(part); i++)
			portrait.pixels[i] =
				pixel_scale(finer.pixels[i], pixel_alpha(portrait.pixels[i]));
		bitmap_finish(&finer);
	}
	bitmap_finish(&shown);
	return portrait;
}

static struct image *silhouette_of(const struct bitmap *portrait, const struct thumbnail_job *job)
{
	struct bitmap dark = bitmap_silhouette(portrait, job->theme.on_panel);

	return image_create(&dark, job->art->layers->screen.rotation);
}

/* A point's shape is a disc, which says nothing, so its silhouette is a sign that it is sought. */
static struct image *stand_in_for(const struct bitmap *portrait, const struct figure *figure,
				  const struct thumbnail_job *job)
{
	const struct layered_art *layers = job->art->layers;

	if (layers->pieces[figure->top_piece].source || has_region(figure->object) ||
	    settings_has(figure->object->settings, "outline"))
		return silhouette_of(portrait, job);

	struct bitmap sign = badge_render(size_shorter(portrait->size), ICON_FIND,
					  job->theme.on_panel, job->theme.panel);

	return image_create(&sign, layers->screen.rotation);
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

	bool has_clue = settings_has(figure->object->settings, "clue");
	struct bitmap large = portrait_within(layers, figure, int_max(job->art->large_side, side));
	struct bitmap small = bitmap_fit(&large, size_square(side));

	if (has_clue)
		thumbnail->silhouette = stand_in_for(&small, figure, job);
	thumbnail->portrait = image_create(&small, layers->screen.rotation);
	if (job->art->large_side)
		thumbnail->large = has_clue ? stand_in_for(&large, figure, job)
					    : image_create(&large, layers->screen.rotation);
	bitmap_finish(&large);
}

/* With its frame, it fits beside the middle of the screen, or above it. */
static int choose_large_side(const struct layered_art *layers)
{
	struct size screen = layers->screen.size;
	int band = int_max(screen.width * 3 / 20, screen.height / 5);
	double affordable =
		sqrt((double)(LARGE_SCREENS * rect_area(rect_of(screen))) / layers->figure_count);
	int side = int_min(band * 3 / 4, (int)affordable);

	return side > banner_place_side(&layers->screen) ? side : 0;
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
	struct art_request below_banner = *request;

	below_banner.room = banner_free_room(&request->screen, request->room);

	struct layered_art *layers =
		layered_art_load_in(request,
				    &(struct layered_options){.hanging = hanging_of(&below_banner),
							      .places = PLACES_HIDDEN},
				    error);

	if (!layers || !has_something_to_find(layers, error)) {
		layered_art_unload(layers);
		return NULL;
	}

	struct thumbnail_job job = {.art = memory_create(1, sizeof *job.art),
				    .theme = theme_of(request->exhibit)};
	struct find_art *art = job.art;

	art->layers = layers;
	art->thumbnails = memory_create((size_t)layers->figure_count, sizeof *art->thumbnails);
	art->large_side = choose_large_side(layers);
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
		image_release(own->thumbnails[i].large);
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
