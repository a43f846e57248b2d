#include "activities/layered/art.h"

#include "activities/layered/canvas.h"
#include "activities/layered/regions.h"
#include "activities/layered/shapes.h"
#include "activities/layered/survey.h"
#include "base/jobs.h"
#include "base/memory.h"
#include "media/inflate.h"
#include "media/shared_pictures.h"

/* One picture to decode. */
struct frame_load {
	const struct piece *source;
	struct art_piece *piece;
	int frame;
	struct footprint footprint;
};

struct layer_loader {
	struct layered_art *art;
	struct frame_load *frames;
	int frame_count;
	enum layered_places places;
	int first_region, region_count; /* among the frames */
	const struct exhibit *exhibit;  /* NULL for a picture that is not for a screen */
};

/* From a sample of its pixels. */
static double density_of(const struct bitmap *bitmap)
{
	enum { STEP = 61 };
	int64_t pixels = rect_area(rect_of(bitmap->size));
	int64_t painted = 0;

	for (int64_t i = 0; i < pixels; i += STEP)
		painted += pixel_alpha(bitmap->pixels[i]) != 0;
	return pixels ? fmin((double)(painted * STEP) / (double)pixels, 1) : 0;
}

/* Takes over a picture whose offset is on the screen. */
static void keep_frame(const struct layered_art *art, struct frame_load *load,
		       struct picture *picture)
{
	if (object_is_target(load->piece->figure->object))
		footprint_add_bitmap(&load->footprint, art->screen.size, &picture->bitmap,
				     picture->offset, load->piece->threshold);
	if (!load->frame)
		load->piece->density = density_of(&picture->bitmap);
	load->piece->frames[load->frame] =
		cutout_create(&picture->bitmap, picture->offset, art->screen.rotation);
	if (art->zooms)
		image_prepare_for_poses(load->piece->frames[load->frame].image);
}

static bool load_layer(const struct layer_loader *loading, struct frame_load *load,
		       struct error *error)
{
	struct layered_art *art = loading->art;
	const struct asset *asset = &load->source->frames[load->frame];
	struct rect area = canvas_place_layer(art->activity, load->source, load->frame, art->area);
	struct picture_request request = {.size = rect_size(area), .trim = true};
	struct picture picture = {0};

	if (rect_overlaps(area, art->area)) {
		if (int_max(request.size.width, request.size.height) > IMAGE_MAX_SIDE ||
		    rect_area(area) > 16 * rect_area(rect_of(art->screen.size)))
			return error_set(
				error,
				"%s: the layer is far larger than the canvas; crop it to the canvas and save again",
				asset->shown);
		if (!asset_load_layer(asset, &request, rect_size(art->area), &picture, error))
			return false;
		picture.offset = point_add(picture.offset, rect_origin(area));
		picture_clip(&picture, art->area);
	}
	/* Illustrators paint hotspots faintly, to see through them. */
	if (!load->piece->unseen)
		bitmap_fade(&picture.bitmap, load->source->opacity);
	if (load == loading->frames && loading->exhibit && !load->piece->unseen &&
	    size_equal(picture.bitmap.size, rect_size(art->area)))
		surround_paint(art->surround, &picture.bitmap, art->area, &art->screen,
			       loading->exhibit);
	keep_frame(art, load, &picture);
	return true;
}

static bool load_place(const struct layered_art *art, struct frame_load *load, struct error *error)
{
	struct picture_place place = place_of_object(load->piece->figure->object);

	if (!bitmaps_fit(2, rect_size(place_bounds(&place, art->area)), error))
		return error_prefix(error, "%s", art->activity->shown);

	struct picture mask = shape_of_place(&place, art->area, metrics_of(&art->screen).control);

	keep_frame(art, load, &mask);
	return true;
}

static bool load_frame(void *data, int index, struct error *error)
{
	struct layer_loader *loading = data;
	struct frame_load *load = &loading->frames[index];

	if (load->source)
		return load_layer(loading, load, error);
	return has_region(load->piece->figure->object) || load_place(loading->art, load, error);
}

static bool load_frames(struct layer_loader *loading, struct error *error)
{
	shared_pictures_hold();
	inflate_hold_buffers();

	bool loaded = jobs_try_spread(loading->frame_count, load_frame, loading, error);

	inflate_release_buffers();
	shared_pictures_release();
	return loaded;
}

static bool load_regions(struct layer_loader *loading, struct error *error)
{
	const struct layered_art *art = loading->art;
	const struct asset *map = settings_picture(art->activity->settings, "map");
	struct picture picture;

	if (!map)
		return true;
	if (!asset_load(map, &(struct picture_request){.size = rect_size(art->area)}, &picture,
			error))
		return false;

	struct frame_load *loads = &loading->frames[loading->first_region];
	int count = loading->region_count;
	double enlarged = (double)rect_width(art->area) / map->info.size.width;
	struct regions *regions = regions_trace_map(art->activity, &picture.bitmap, enlarged);
	int made = 0;

	bitmap_finish(&picture.bitmap);
	for (; made < count && bitmaps_fit(2, rect_size(art->area), error); made++) {
		picture = regions_mask(regions, made);
		picture.offset = point_add(picture.offset, rect_origin(art->area));
		keep_frame(art, &loads[made], &picture);
	}
	regions_destroy(regions);
	return made == count || error_prefix(error, "%s", map->shown);
}

/* A region or a place has no `source`. */
static void add_piece(struct layer_loader *loading, const struct object *object,
		      const struct piece *source)
{
	struct layered_art *art = loading->art;
	struct figure *figure = &art->figures[object->index];
	struct art_piece *piece = &art->pieces[art->piece_count];

	*piece = (struct art_piece){.figure = figure,
				    .source = source,
				    .frame_count = source ? source->frame_count : 1,
				    .threshold = source ? threshold_of(object) : REGION_THRESHOLD,
				    .unseen = !source || object->role == ROLE_HOTSPOT};
	piece->frames = memory_create((size_t)piece->frame_count, sizeof *piece->frames);
	figure->top_piece = art->piece_count++;
	figure->frame_count = int_max(figure->frame_count, piece->frame_count);
	if (source && source->frames->duration && !figure->paced &&
	    !settings_has(object->settings, "fps"))
		figure->paced = source;
	for (int frame = 0; frame < piece->frame_count; frame++)
		loading->frames[loading->frame_count++] =
			(struct frame_load){.source = source, .piece = piece, .frame = frame};
}

static int compare_sizes(const void *first, const void *second)
{
	const struct picture_place *a = first;
	const struct picture_place *b = second;
	double larger = (a->high.x - a->low.x) * (a->high.y - a->low.y) -
			(b->high.x - b->low.x) * (b->high.y - b->low.y);

	return larger != 0 ? (larger < 0) - (larger > 0) : a->object->index - b->object->index;
}

/* They lie over all that is painted, with the small over the large. */
static void add_places(struct layer_loader *loading)
{
	struct place_list places = place_list_of(loading->art->activity, NULL);

	if (places.count)
		qsort(places.all, (size_t)places.count, sizeof *places.all, compare_sizes);
	for (int i = 0; i < places.count; i++)
		if (loading->art->figures[places.all[i].object->index].top_piece < 0)
			add_piece(loading, places.all[i].object, NULL);
	place_list_finish(&places);
}

/* The map describes the ground, so its regions lie above that and beneath the first object. */
static void list_pieces(struct layer_loader *loading)
{
	const struct activity *activity = loading->art->activity;
	const struct piece *sources = activity->pieces;
	size_t frames = (size_t)activity->object_count;
	int next = 0;

	for (int i = 0; i < activity->piece_count; i++)
		frames += (size_t)sources[i].frame_count;
	loading->frames = memory_create(frames, sizeof *loading->frames);
	for (; next < activity->piece_count && (!next || !object_is_target(sources[next].object));
	     next++)
		add_piece(loading, sources[next].object, &sources[next]);
	loading->first_region = loading->frame_count;
	for (int i = 0; i < activity->object_count; i++)
		if (has_region(&activity->objects[i]))
			add_piece(loading, &activity->objects[i], NULL);
	loading->region_count = loading->frame_count - loading->first_region;
	for (; next < activity->piece_count; next++)
		add_piece(loading, sources[next].object, &sources[next]);
	if (loading->places == PLACES_HIDDEN)
		add_places(loading);
}

static void settle_motion(struct figure *figure, const struct layered_art *art)
{
	const struct settings *settings = figure->object->settings;
	double fps = settings_shared_number(settings, &(struct key)FPS_KEY);
	int side = int_min(rect_width(art->area), rect_height(art->area));

	figure->motion = (enum motion)settings_shared_number(settings, &(struct key)MOTION_KEY);
	if (figure->motion == MOTION_DRIFT)
		figure->travel = int_max(side / 70, 2);
	if (figure->motion == MOTION_SWAY)
		figure->travel = int_max(int_min(rect_height(figure->bounds) / 16, side / 90), 2);
	footprint_grow(&figure->footprint, art->screen.size, figure->travel);
	if (figure->frame_count > 1 && fps > 0.001)
		figure->frame_length = (moment)(1e6 / fps);
}

static void measure_figures(struct layer_loader *loading)
{
	struct layered_art *art = loading->art;

	for (int i = 0; i < loading->frame_count; i++) {
		const struct frame_load *load = &loading->frames[i];
		struct figure *figure = &art->figures[load->piece->figure->object->index];

		figure->bounds = rect_union(figure->bounds,
					    cutout_bounds(&load->piece->frames[load->frame]));
		footprint_add(&figure->footprint, &load->footprint);
	}
	for (int i = 0; i < art->figure_count; i++)
		settle_motion(&art->figures[i], art);
}

static struct layered_art *art_create(const struct activity *activity, const struct screen *screen,
				      struct scene_hanging hanging)
{
	struct layered_art *art = memory_create(1, sizeof *art);
	size_t objects = (size_t)activity->object_count;

	art->activity = activity;
	art->screen = *screen;
	art->window = hanging.window;
	art->hangs_low = hanging.is_low;
	art->area = hanging_area(hanging, activity->canvas);
	art->reach = reach_of(activity, screen);
	art->pieces = memory_create((size_t)activity->piece_count + objects, sizeof *art->pieces);
	art->figures = memory_create(objects, sizeof *art->figures);
	art->figure_count = activity->object_count;
	for (int i = 0; i < art->figure_count; i++)
		art->figures[i] = (struct figure){.object = &activity->objects[i], .top_piece = -1};
	return art;
}

struct layered_art *layered_art_load_in(const struct art_request *request,
					const struct layered_options *options, struct error *error)
{
	struct layer_loader loading = {
		.art = art_create(request->activity, &request->screen, options->hanging),
		.places = options->places,
		.exhibit = request->exhibit};

	loading.art->zooms = options->zooms;
	list_pieces(&loading);
	if (load_regions(&loading, error) && load_frames(&loading, error)) {
		measure_figures(&loading);
		survey_figures(loading.art);
		if (options->places == PLACES_MARKED)
			survey_places(loading.art);
	} else {
		layered_art_unload(loading.art);
		loading.art = NULL;
	}
	free(loading.frames);
	return loading.art;
}

void *layered_art_load(const struct art_request *request, struct error *error)
{
	return layered_art_load_in(
		request, &(struct layered_options){.hanging.window = rect_of(request->screen.size)},
		error);
}

void layered_art_unload(void *data)
{
	struct layered_art *art = data;

	if (!art)
		return;
	for (int i = 0; i < art->piece_count; i++) {
		for (int frame = 0; frame < art->pieces[i].frame_count; frame++)
			cutout_finish(&art->pieces[i].frames[frame]);
		free(art->pieces[i].frames);
	}
	for (int i = 0; i < SURROUND_SIDES; i++)
		cutout_finish(&art->surround[i]);
	place_list_finish(&art->places);
	free(art->pieces);
	free(art->figures);
	free(art);
}

void layered_art_review(const struct activity *activity G_GNUC_UNUSED, const void *art,
			struct review *review)
{
	review->layers(review, art);
}

/* The first frames within `area`: those of one figure or, with `of` NULL, all that can be seen. */
static struct bitmap flatten(const struct layered_art *art, const struct figure *of,
			     struct rect area)
{
	struct bitmap bitmap = bitmap_create(rect_size(area));

	for (int i = 0; i < art->piece_count; i++)
		if (of ? art->pieces[i].figure == of : !art->pieces[i].unseen)
			cutout_draw(&art->pieces[i].frames[0], &bitmap, rect_origin(area));
	return bitmap;
}

bool layered_art_picture(const struct activity *activity, struct size size, struct bitmap *picture,
			 struct error *error)
{
	struct art_request request = {
		.activity = activity,
		.screen = {.size = size, .rotation = ROTATE_0, .pixels_per_mm = 1}};
	struct layered_art *art = layered_art_load(&request, error);

	if (!art)
		return false;
	*picture = flatten(art, NULL, rect_of(size));
	layered_art_unload(art);
	return true;
}

struct bitmap figure_portrait(const struct layered_art *art, const struct figure *figure)
{
	struct bitmap portrait = flatten(art, figure, figure->bounds);

	if (figure->top_piece < 0 || !art->pieces[figure->top_piece].unseen)
		return portrait;

	struct bitmap seen = flatten(art, NULL, figure->bounds);

	for (int64_t i = 0; i < rect_area(figure->bounds); i++)
		portrait.pixels[i] = pixel_scale(seen.pixels[i], pixel_alpha(portrait.pixels[i]));
	bitmap_finish(&seen);
	return portrait;
}
