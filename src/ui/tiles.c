/* From the bottom up, a tiled picture has an overview of the whole; a coarse grid that reaches well
 * beyond the window; what is left of earlier grids; and the grid that suits the present size. While
 * the size changes, that is a level of the pyramid. Otherwise it is scaled to just that size, so it
 * is as sharp as can be, and is dragged at the cost of a copy. */
#include "ui/tiles.h"

#include "base/log.h"
#include "base/memory.h"
#include "scene/pose_cache.h"
#include "ui/tile_grid.h"

#include <stdatomic.h>

/* The coarse grid, the present one and two earlier ones. */
enum { MAX_GRIDS = 4 };

/* Tiles are fetched this far beyond what is drawn, and kept a little further. */
enum { AHEAD = 32, KEPT = 64 };

/* How many times a level is enlarged, at least: in the coarse grid, and while zooming. */
static const double coarse_scale = 3, zooming_scale = 1.3;

/* The same for an earlier grid, since many small tiles cost too much to filter. One that was sharp
 * is allowed the tremble of two fingers that mean to keep its size. */
static const double least_scale = 1.15, least_exact_scale = 0.98;

/* A level must be this much finer than the overview. */
static const double worthwhile = 1.3;

/* A job that reads the overview, opens the pyramid, or does both. */
struct picture_reading {
	struct tiled_picture *picture; /* only for the loop, and only if it was not cancelled */
	struct job *job;
	const struct asset *asset;
	enum rotation rotation;
	struct size overview_size; /* zeroed for none */
	bool opens;

	atomic_int thousandths; /* of the pyramid, or negative */
	struct pyramid *pyramid;
	struct image *overview;
	bool has_failed;
	struct error error;
};

struct tiled_picture {
	const struct ui *ui;
	const struct asset *asset;
	struct tile_source source;

	struct sprite *overview;
	struct resolution overview_resolution;
	struct point overview_origin;

	struct picture_reading *reading;
	bool has_begun, has_tried_pyramid;

	struct tile_grid *grids[MAX_GRIDS]; /* the one that was wanted last comes first */
	int grid_count;
	struct tile_grid *last_exact; /* one of those, or NULL */
	bool is_sharp;
};

static void set_overview(struct tiled_picture *picture, struct image *image, struct size whole,
			 struct point origin)
{
	sprite_destroy(picture->overview);
	picture->overview = layer_add_sprite(picture->source.layer, image, origin);
	picture->overview_resolution = resolution_of_size(whole);
	picture->overview_origin = origin;
	sprite_set_hard_edges(picture->overview, true);
	sprite_set_visible(picture->overview, false);
}

static void note_progress(void *data, double done)
{
	((struct picture_reading *)data)->thousandths = (int)(done * 1000);
}

static void reading_work(void *data)
{
	struct picture_reading *reading = data;
	struct pyramid_watcher watcher = {.progress = note_progress, .data = reading};
	struct bitmap loaded;

	if (reading->opens) {
		reading->pyramid = asset_open_pyramid(reading->asset, &watcher, &reading->error);
		reading->has_failed = !reading->pyramid;
	}
	if (!reading->overview_size.width)
		return;
	if (!asset_load_scaled(reading->asset, reading->overview_size, &loaded, &reading->error)) {
		reading->has_failed = true;
		return;
	}
	reading->overview = image_create(&loaded, reading->rotation);
	image_prepare_for_poses(reading->overview);
}

static void reading_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct picture_reading *reading = data;
	struct tiled_picture *picture = reading->picture;

	if (!cancelled) {
		picture->reading = NULL;
		if (reading->has_failed)
			log_line("%s", reading->error.message);
		if (reading->pyramid)
			picture->source.pyramid = g_steal_pointer(&reading->pyramid);
		if (reading->overview)
			set_overview(picture, reading->overview, reading->overview_size,
				     (struct point){0});
	}
	pyramid_release(reading->pyramid);
	image_release(reading->overview);
	free(reading);
}

static void start_reading(struct tiled_picture *picture, struct size overview_size, bool opens)
{
	static const struct job_type type = {.work = reading_work, .finish = reading_finish};
	struct picture_reading *reading = memory_create(1, sizeof *reading);

	*reading = (struct picture_reading){.picture = picture,
					    .asset = picture->asset,
					    .rotation = picture->source.rotation,
					    .overview_size = overview_size,
					    .opens = opens,
					    .thousandths = -1};
	picture->has_tried_pyramid |= opens;
	picture->reading = reading;
	reading->job = jobs_submit_urgent(picture->source.jobs, &type, reading);
}

/* Most pictures are only ever seen whole, and for those no pyramid is made. */
static void begin(struct tiled_picture *picture, const struct tiled_view *view)
{
	struct size shown = rect_size(view->rect);
	struct size held = picture->overview_resolution.size;
	bool is_whole =
		!view->is_zooming && rect_area(view->rect) <= rect_area(view->window) * 5 / 4;
	struct size wanted =
		is_whole ? shown : size_fit(picture->asset->info.size, rect_size(view->window));

	picture->has_begun = true;
	if (is_whole ? !size_equal(held, wanted) : held.width < wanted.width)
		start_reading(picture, wanted, picture->asset->pyramid_need == PYRAMID_TO_SHOW);
}

static void remove_grid(struct tiled_picture *picture, int index)
{
	if (picture->last_exact == picture->grids[index])
		picture->last_exact = NULL;
	tile_grid_destroy(picture->grids[index]);
	memmove(&picture->grids[index], &picture->grids[index + 1],
		(size_t)(--picture->grid_count - index) * sizeof *picture->grids);
}

static struct tile_grid *want_grid(struct tiled_picture *picture, struct resolution wanted,
				   struct rect first)
{
	int index = 0;

	while (index < picture->grid_count &&
	       !(tile_grid_resolution(picture->grids[index])->level == wanted.level &&
		 size_equal(tile_grid_resolution(picture->grids[index])->size, wanted.size)))
		index++;
	if (index == MAX_GRIDS)
		remove_grid(picture, --index);
	if (index == picture->grid_count)
		picture->grids[picture->grid_count++] =
			tile_grid_create(&picture->source, wanted, first);

	struct tile_grid *grid = picture->grids[index];

	for (; index > 0; index--)
		picture->grids[index] = picture->grids[index - 1];
	return picture->grids[0] = grid;
}

static double scale_of(const struct resolution *resolution, struct rect rect)
{
	return rect_width(rect) / resolution->width;
}

/* The finest level that is enlarged `scale` times or more. NULL if the overview is as good. */
static struct tile_grid *want_level(struct tiled_picture *picture, struct rect rect, double scale)
{
	struct size size = pyramid_size(picture->source.pyramid);
	int level = 0;

	while (level + 1 < pyramid_level_count(size) &&
	       ldexp(rect_width(rect), level) < scale * size.width)
		level++;

	struct resolution resolution = resolution_of_level(size, level);

	return resolution.width > worthwhile * picture->overview_resolution.width
		       ? want_grid(picture, resolution, (struct rect){0})
		       : NULL;
}

static struct tile_grid *want_exact(struct tiled_picture *picture, const struct tiled_view *view)
{
	struct rect rect = view->rect;
	struct rect first =
		rect_shift(rect_inset(view->window, -AHEAD), (struct point){-rect.x0, -rect.y0});
	struct size size = pyramid_size(picture->source.pyramid);

	return picture->last_exact = want_grid(picture,
					       size_equal(size, rect_size(rect))
						       ? resolution_of_level(size, 0)
						       : resolution_of_size(rect_size(rect)),
					       first);
}

/* An earlier grid stays while it shows anything that the present one cannot. */
static bool is_of_use(const struct tile_grid *earlier, const struct tile_grid *present,
		      const struct tiled_picture *picture, const struct tiled_view *view)
{
	const struct resolution *own = tile_grid_resolution(earlier);
	const struct resolution *best =
		present ? tile_grid_resolution(present) : &picture->overview_resolution;

	if (scale_of(own, view->rect) <
	    (earlier == picture->last_exact ? least_exact_scale : least_scale))
		return false;
	return (present && tile_grid_cover(present, view->rect, view->clip) != COVER_WHOLE) ||
	       (view->is_zooming && own->width > best->width);
}

static void keep_ready(struct tiled_picture *picture, const struct tiled_view *view, bool is_exact)
{
	struct rect rect = view->rect;
	struct rect around = rect_inset(view->window, -size_shorter(rect_size(view->window)) / 4);
	struct tile_grid *coarse = is_exact ? NULL : want_level(picture, rect, coarse_scale);
	struct tile_grid *present = is_exact           ? NULL
				    : view->is_zooming ? want_level(picture, rect, zooming_scale)
						       : want_exact(picture, view);

	for (int i = picture->grid_count; i-- > 0;) {
		struct tile_grid *grid = picture->grids[i];

		if (grid == coarse || grid == present) {
			tile_grid_trim(grid, rect,
				       rect_inset(grid == coarse ? around : view->clip, -KEPT));
		} else if (!is_exact && is_of_use(grid, present, picture, view)) {
			tile_grid_stop(grid);
			tile_grid_trim(grid, rect, view->clip);
		} else {
			remove_grid(picture, i);
		}
	}
	if (coarse)
		tile_grid_fetch(coarse, rect, view->window, true);
	if (present)
		tile_grid_fetch(present, rect, view->clip, true);
	if (coarse)
		tile_grid_fetch(coarse, rect, around, false);
	if (!present || tile_grid_cover(present, rect, view->clip) == COVER_AWAITED)
		return;
	picture->is_sharp = !view->is_zooming;
	if (picture->is_sharp)
		tile_grid_fetch(present, rect, rect_inset(view->clip, -AHEAD), false);
}

/* One that needs no filter is best of all. */
static double merit(const struct tile_grid *grid, struct rect rect)
{
	const struct resolution *resolution = tile_grid_resolution(grid);

	return size_equal(resolution->size, rect_size(rect)) ? INFINITY : resolution->width;
}

static int count_better(const struct tiled_picture *picture, int index, struct rect rect)
{
	double own = merit(picture->grids[index], rect);
	int count = 0;

	for (int i = 0; i < picture->grid_count; i++) {
		double other = merit(picture->grids[i], rect);

		count += other > own || (other == own && i < index);
	}
	return count;
}

/* Nothing shows beneath the best grid that is complete. With transparency nothing shows above it
 * either, since the one would be seen through the other. */
static void draw(struct tiled_picture *picture, const struct tiled_view *view)
{
	struct rect clip = rect_intersect(view->clip, view->rect);
	struct tile_grid *best_first[MAX_GRIDS] = {0};
	bool is_covered = rect_is_empty(clip);

	for (int i = 0; i < picture->grid_count; i++)
		best_first[count_better(picture, i, view->rect)] = picture->grids[i];
	layer_set_clip(picture->source.layer, turn_rect(layer_turn(picture->source.layer), clip));
	for (int i = 0; i < picture->grid_count; i++) {
		enum tile_cover cover = tile_grid_cover(best_first[i], view->rect, clip);
		bool shows = !is_covered && (cover == COVER_WHOLE || !picture->source.has_alpha);

		tile_grid_show(best_first[i], view->rect, shows ? clip : (struct rect){0},
			       MAX_GRIDS - i, !picture->is_sharp);
		is_covered |= cover == COVER_WHOLE;
	}
	if (!picture->overview)
		return;
	sprite_set_visible(picture->overview, !is_covered);
	if (!is_covered)
		resolution_place(&picture->overview_resolution, picture->overview,
				 picture->overview_origin, view->rect, !picture->is_sharp);
}

void tiled_picture_show(struct tiled_picture *picture, struct tiled_view view)
{
	bool may_read = !picture->ui->is_offscreen && !rect_is_empty(view.rect);

	view.clip = rect_intersect(view.clip, view.window);
	if (may_read && !picture->has_begun)
		begin(picture, &view);

	struct size held = picture->overview_resolution.size;
	bool is_exact = size_equal(held, rect_size(view.rect));
	bool needs_tiles = view.is_zooming ? rect_width(view.rect) > held.width : !is_exact;

	if (may_read && needs_tiles && !picture->reading && !picture->has_tried_pyramid)
		start_reading(picture, (struct size){0}, true);
	picture->is_sharp = is_exact || (!picture->source.pyramid && !picture->reading);
	if (may_read && picture->source.pyramid)
		keep_ready(picture, &view, is_exact);
	draw(picture, &view);
}

struct tiled_picture *tiled_picture_create(const struct stage *stage,
					   const struct tiled_picture_spec *spec)
{
	struct tiled_picture *picture = memory_create(1, sizeof *picture);

	*picture = (struct tiled_picture){
		.ui = stage->ui,
		.asset = spec->asset,
		.source = {.name = spec->asset->shown,
			   .jobs = stage->jobs,
			   .layer = scene_add_layer(stage->ui->scene, spec->z),
			   .rotation = scene_rotation(stage->ui->scene),
			   .has_alpha = spec->asset->info.has_alpha}};
	/* Whatever keeps its size is soon replaced by tiles of that size. */
	layer_forgo_pose_caches(picture->source.layer);
	if (spec->start && !rect_is_empty(rect_of(image_size(spec->start))))
		set_overview(picture, spec->start,
			     spec->start_whole.width ? spec->start_whole : image_size(spec->start),
			     spec->start_offset);
	return picture;
}

void tiled_picture_destroy(struct tiled_picture *picture)
{
	if (!picture)
		return;
	if (picture->reading)
		job_cancel(picture->reading->job);
	while (picture->grid_count)
		remove_grid(picture, 0);
	pyramid_release(picture->source.pyramid);
	layer_destroy(picture->source.layer);
	free(picture);
}

struct layer *tiled_picture_layer(const struct tiled_picture *picture)
{
	return picture->source.layer;
}

bool tiled_picture_is_sharp(const struct tiled_picture *picture)
{
	return picture->is_sharp;
}

double tiled_picture_progress(const struct tiled_picture *picture)
{
	return picture->reading ? picture->reading->thousandths / 1000.0 : -1;
}
