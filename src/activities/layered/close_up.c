#include "activities/layered/close_up.h"

#include "activities/layered/canvas.h"
#include "activities/layered/regions.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "media/pyramid_scale.h"
#include "ui/layout.h"

/* Beyond so many screens of pixels, figures go without, the largest first. */
enum { MOST_SCREENS = 2 };

bool close_up_read(const struct asset *asset, struct rect whole, struct rect part,
		   struct bitmap *bitmap, struct error *error)
{
	struct pyramid *pyramid = asset_open_pyramid(asset, NULL, error);
	struct rect within = rect_shift(part, (struct point){-whole.x0, -whole.y0});
	bool is_read = pyramid && bitmaps_fit(2, rect_size(part), error) &&
		       pyramid_read_scaled(pyramid, pyramid_has_alpha(pyramid), rect_size(whole),
					   within, bitmap, error);

	pyramid_release(pyramid);
	return is_read;
}

static struct cutout trimmed_cutout(struct picture *picture, enum rotation rotation)
{
	picture_clip(picture,
		     rect_shift(bitmap_painted_area(&picture->bitmap, 0), picture->offset));

	struct cutout cutout = cutout_create(&picture->bitmap, picture->offset, rotation);

	image_prepare_for_poses(cutout.image);
	return cutout;
}

static bool draw_layer(void *data, int index, struct error *error)
{
	const struct close_up *close_up = data;
	const struct close_up_piece *piece = &close_up->pieces[index];

	for (int i = 0; piece->frames && piece->source && i < piece->frame_count; i++) {
		struct rect whole =
			canvas_place_layer(close_up->activity, piece->source, i, close_up->picture);
		struct rect part = rect_intersect(piece->area, whole);
		struct picture picture = {.offset = rect_origin(part)};

		if (!rect_is_empty(part) &&
		    !close_up_read(&piece->source->frames[i], whole, part, &picture.bitmap, error))
			return false;
		if (!piece->unseen)
			bitmap_fade(&picture.bitmap, piece->source->opacity);
		piece->frames[i] = trimmed_cutout(&picture, close_up->rotation);
	}
	return true;
}

static bool draw_regions(const struct close_up *close_up, struct error *error)
{
	const struct asset *map = settings_picture(close_up->activity->settings, "map");
	const struct close_up_piece *first = close_up->pieces;
	const struct close_up_piece *end = first + close_up->piece_count;
	struct rect part = {0};
	struct bitmap bitmap;

	for (const struct close_up_piece *piece = first; piece < end; piece++)
		if (piece->frames && !piece->source)
			part = rect_union(part, piece->area);
	if (rect_is_empty(part))
		return true;
	if (!close_up_read(map, close_up->picture, part, &bitmap, error))
		return false;

	struct regions *regions =
		regions_trace_map(close_up->activity, &bitmap,
				  (double)rect_width(close_up->picture) / map->info.size.width);
	int index = 0;

	bitmap_finish(&bitmap);
	for (const struct close_up_piece *piece = first; piece < end; piece++) {
		if (!piece->source && piece->frames) {
			struct picture mask = regions_mask(regions, index);

			piece->frames[0] = cutout_create(&mask.bitmap,
							 point_add(mask.offset, rect_origin(part)),
							 close_up->rotation);
		}
		index += !piece->source;
	}
	regions_destroy(regions);
	return true;
}

bool close_up_draw(struct close_up *close_up, struct error *error)
{
	return jobs_try_spread(close_up->piece_count, draw_layer, close_up, error) &&
	       draw_regions(close_up, error);
}

void close_up_destroy(struct close_up *close_up)
{
	if (!close_up)
		return;
	for (int i = 0; i < close_up->piece_count; i++) {
		struct close_up_piece *piece = &close_up->pieces[i];

		for (int frame = 0; piece->frames && frame < piece->frame_count; frame++)
			cutout_finish(&piece->frames[frame]);
		free(piece->frames);
	}
	free(close_up->pieces);
	free(close_up);
}

/* What it would take to draw one figure. */
struct figure_cost {
	int64_t pixels;
	bool is_finer, is_unseen, is_chosen;
};

static bool piece_is_finer(const struct layered_art *art, const struct art_piece *piece)
{
	if (!piece->source)
		return has_finer_pixels(settings_picture(art->activity->settings, "map")->info.size,
					rect_size(art->area));
	return has_finer_pixels(art->activity->canvas, rect_size(art->area));
}

/* Scaling down has spread or lost its faintest edge, so it is given a little more. */
static struct rect area_to_draw(const struct layered_art *art, const struct close_up *close_up,
				const struct art_piece *piece)
{
	struct rect bounds = {0};

	for (int i = 0; i < piece->frame_count; i++)
		bounds = rect_union(bounds, cutout_bounds(&piece->frames[i]));
	if (rect_is_empty(bounds))
		return bounds;
	return rect_intersect(canvas_move(rect_inset(bounds, -2), art->area, close_up->picture),
			      rect_intersect(close_up->covers, close_up->picture));
}

static int compare_costs(const void *first, const void *second)
{
	const struct figure_cost *a = *(struct figure_cost *const *)first;
	const struct figure_cost *b = *(struct figure_cost *const *)second;

	return a->pixels != b->pixels ? (a->pixels > b->pixels) - (a->pixels < b->pixels)
				      : (a > b) - (a < b);
}

/* Returns whether it chose any. */
static bool choose_figures(struct figure_cost *costs, int count, bool unseen, int64_t spare)
{
	g_autofree struct figure_cost **order =
		memory_create((size_t)count, sizeof(struct figure_cost *));
	bool has_any = false;

	for (int i = 0; i < count; i++)
		order[i] = &costs[i];
	qsort(order, (size_t)count, sizeof(struct figure_cost *), compare_costs);
	for (int i = 0; i < count && order[i]->pixels <= spare; i++) {
		if (!order[i]->pixels || !order[i]->is_finer || order[i]->is_unseen != unseen)
			continue;
		order[i]->is_chosen = has_any = true;
		spare -= order[i]->pixels;
	}
	return has_any;
}

/* Figures move about and glow, so a little beyond the window may show. */
static struct close_up *close_up_create(const struct layered_art *art, struct rect picture)
{
	struct close_up *close_up = memory_create(1, sizeof *close_up);

	*close_up = (struct close_up){
		.activity = art->activity,
		.rotation = art->screen.rotation,
		.picture = picture,
		.covers = rect_inset(art->window, -size_shorter(art->screen.size) / 24),
		.pieces = memory_create((size_t)art->piece_count, sizeof *close_up->pieces),
		.piece_count = art->piece_count};
	for (int i = 0; i < art->piece_count; i++)
		close_up->pieces[i] = (struct close_up_piece){
			.object = art->pieces[i].figure->object,
			.source = art->pieces[i].source,
			.unseen = art->pieces[i].unseen,
			.area = area_to_draw(art, close_up, &art->pieces[i]),
			.frame_count = art->pieces[i].frame_count};
	return close_up;
}

struct close_up *close_up_plan(const struct layered_art *art, int first, bool unseen,
			       struct rect picture)
{
	struct close_up *close_up = close_up_create(art, picture);
	g_autofree struct figure_cost *costs =
		memory_create((size_t)art->figure_count, sizeof(struct figure_cost));

	for (int i = first; i < art->piece_count; i++) {
		const struct close_up_piece *piece = &close_up->pieces[i];
		struct figure_cost *cost = &costs[piece->object->index];

		cost->pixels += rect_area(piece->area) * piece->frame_count;
		cost->is_finer |= piece_is_finer(art, &art->pieces[i]);
		cost->is_unseen |= piece->unseen;
	}
	if (!choose_figures(costs, art->figure_count, unseen,
			    MOST_SCREENS * rect_area(close_up->covers))) {
		close_up_destroy(close_up);
		return NULL;
	}
	for (struct close_up_piece *piece = close_up->pieces + first;
	     piece < close_up->pieces + art->piece_count; piece++)
		if (costs[piece->object->index].is_chosen)
			piece->frames =
				memory_create((size_t)piece->frame_count, sizeof *piece->frames);
	return close_up;
}
