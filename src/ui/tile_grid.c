#include "ui/tile_grid.h"

#include "base/budget.h"
#include "base/log.h"
#include "base/memory.h"
#include "media/pyramid_scale.h"
#include "ui/layout.h"

#include <glib.h>
#include <math.h>

/* A job reads a run of tiles in one row. Longer runs would decode less twice, but hold more. */
enum { SIDE = PYRAMID_TILE_SIDE, MARGIN = PYRAMID_TILE_MARGIN, LONGEST_RUN = 4 };

/* From this enlargement on, a draft would show steps, and the full filter has few rows to read. */
enum { DRAFT_SCALE = 3 };

struct grid_tile {
	struct point place;    /* its column and row */
	struct tile_run *run;  /* while it is awaited */
	struct sprite *sprite; /* NULL until then, and after a failure */
};

/* Where a grid's lines lie, in the pixels of its resolution. */
struct tile_ruling {
	struct point origin; /* never past the picture's corner */
	struct size tile;
};

struct tile_grid {
	const struct tile_source *source;
	struct resolution resolution;
	struct tile_ruling ruling;
	GArray *tiles;
};

struct tile_run {
	struct tile_grid *grid; /* only for the loop, and only if it was not cancelled */
	struct job *job;
	int awaited; /* how many of its tiles the grid still wants */

	struct tile_source source;
	struct resolution resolution;
	struct tile_ruling ruling;
	struct point first;
	int count;
	struct image *images[LONGEST_RUN];
	struct error error;
};

struct resolution resolution_of_level(struct size picture, int level)
{
	return (struct resolution){.size = pyramid_level_size(picture, level),
				   .level = level,
				   .width = ldexp(picture.width, -level),
				   .height = ldexp(picture.height, -level)};
}

struct resolution resolution_of_size(struct size size)
{
	return (struct resolution){
		.size = size, .level = SCALED, .width = size.width, .height = size.height};
}

/* The pivot lies at the screen's corner before the shift, so the filter's steps are counted from
 * there, and their rounding cannot add up however large the picture is. */
void resolution_place(const struct resolution *resolution, struct sprite *sprite,
		      struct point origin, struct rect rect, bool is_draft)
{
	struct pose pose = {.scale_x = rect_width(rect) / resolution->width,
			    .scale_y = rect_height(rect) / resolution->height,
			    .pivot_x = -origin.x,
			    .pivot_y = -origin.y,
			    .shift_x = rect.x0,
			    .shift_y = rect.y0,
			    .is_draft =
				    is_draft && rect_width(rect) < DRAFT_SCALE * resolution->width};
	bool is_plain = pose.scale_x == 1 && pose.scale_y == 1;

	sprite_set_pose(sprite, is_plain ? POSE_PLAIN : pose);
	sprite_move(sprite, is_plain ? point_add(origin, rect_origin(rect)) : origin);
}

/* Of a block of tiles, in pixels. */
static struct rect pixels_of(const struct resolution *resolution, struct tile_ruling ruling,
			     struct point first, int count, int margin)
{
	struct point corner = {first.x * ruling.tile.width, first.y * ruling.tile.height};
	struct rect area = rect_at(point_add(ruling.origin, corner),
				   (struct size){count * ruling.tile.width, ruling.tile.height});

	return rect_intersect(rect_inset(area, -margin), rect_of(resolution->size));
}

/* The columns and rows that reach into a part of the screen. */
static struct rect places_in(const struct tile_grid *grid, struct rect rect, struct rect area)
{
	const struct resolution *resolution = &grid->resolution;
	struct point origin = grid->ruling.origin;
	struct size tile = grid->ruling.tile;
	double across = resolution->width / rect_width(rect);
	double down = resolution->height / rect_height(rect);
	struct rect all = {0, 0, (resolution->size.width - 1 - origin.x) / tile.width + 1,
			   (resolution->size.height - 1 - origin.y) / tile.height + 1};

	area = rect_intersect(area, rect);
	if (rect_is_empty(area))
		return (struct rect){0};
	/* By the centres of its outer pixels, with room for rounding. */
	struct rect pixels = {(int)((area.x0 + 0.25 - rect.x0) * across) - origin.x,
			      (int)((area.y0 + 0.25 - rect.y0) * down) - origin.y,
			      (int)((area.x1 - 0.25 - rect.x0) * across) - origin.x,
			      (int)((area.y1 - 0.25 - rect.y0) * down) - origin.y};

	return rect_intersect(all, (struct rect){pixels.x0 / tile.width, pixels.y0 / tile.height,
						 pixels.x1 / tile.width + 1,
						 pixels.y1 / tile.height + 1});
}

static struct grid_tile *tile_at(const struct tile_grid *grid, guint index)
{
	return &g_array_index(grid->tiles, struct grid_tile, index);
}

static bool has_tile(const struct tile_grid *grid, struct point place)
{
	for (guint i = 0; i < grid->tiles->len; i++)
		if (point_equal(tile_at(grid, i)->place, place))
			return true;
	return false;
}

static bool read_tiles(struct tile_run *run, struct bitmap *tiles)
{
	for (int i = 0; i < run->count; i++) {
		struct picture tile;

		if (!pyramid_read_tile(run->source.pyramid, run->resolution.level,
				       (struct point){run->first.x + i, run->first.y}, &tile,
				       &run->error))
			return false;
		tiles[i] = tile.bitmap;
	}
	return true;
}

static bool scale_tiles(struct tile_run *run, struct rect area, struct bitmap *tiles)
{
	struct bitmap strip;

	if (!pyramid_read_scaled(run->source.pyramid, run->source.has_alpha, run->resolution.size,
				 area, &strip, &run->error))
		return false;
	for (int i = 0; i < run->count; i++) {
		struct point place = {run->first.x + i, run->first.y};
		struct rect part = pixels_of(&run->resolution, run->ruling, place, 1, MARGIN);

		tiles[i] =
			bitmap_crop(&strip, rect_shift(part, (struct point){-area.x0, -area.y0}));
	}
	bitmap_finish(&strip);
	return true;
}

static void run_work(void *data)
{
	struct tile_run *run = data;
	struct rect area = pixels_of(&run->resolution, run->ruling, run->first, run->count, MARGIN);
	struct bitmap tiles[LONGEST_RUN] = {0};
	/* The tiles, their strip, and rows of a level that is up to twice as wide. */
	bool read = budget_allows(4 * bitmap_bytes(rect_size(area)), &run->error) &&
		    (run->resolution.level == SCALED ? scale_tiles(run, area, tiles)
						     : read_tiles(run, tiles));

	for (int i = 0; i < run->count; i++) {
		if (read) {
			run->images[i] = image_create(&tiles[i], run->source.rotation);
			image_prepare_for_poses(run->images[i]);
		}
		bitmap_finish(&tiles[i]);
	}
	if (!read && !job_is_abandoned())
		log_line("%s: %s", run->source.name, run->error.message);
}

static struct sprite *add_sprite(const struct tile_grid *grid, struct point place,
				 struct image *image)
{
	struct sprite *sprite = layer_add_sprite(grid->source->layer, image, (struct point){0});
	struct rect held = pixels_of(&grid->resolution, grid->ruling, place, 1, MARGIN);

	sprite_set_source(sprite,
			  rect_shift(pixels_of(&grid->resolution, grid->ruling, place, 1, 0),
				     (struct point){-held.x0, -held.y0}));
	sprite_set_hard_edges(sprite, true);
	sprite_set_visible(sprite, false);
	return sprite;
}

static void run_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct tile_run *run = data;

	for (guint i = 0; !cancelled && i < run->grid->tiles->len; i++) {
		struct grid_tile *tile = tile_at(run->grid, i);

		if (tile->run != run)
			continue;
		tile->run = NULL;
		if (run->images[0])
			tile->sprite = add_sprite(run->grid, tile->place,
						  run->images[tile->place.x - run->first.x]);
	}
	for (int i = 0; i < run->count; i++)
		image_release(run->images[i]);
	pyramid_release(run->source.pyramid);
	free(run);
}

static void start_run(struct tile_grid *grid, struct point first, int count, bool is_urgent)
{
	static const struct job_type type = {.work = run_work, .finish = run_finish};
	struct tile_run *run = memory_create(1, sizeof *run);

	*run = (struct tile_run){.grid = grid,
				 .awaited = count,
				 .source = *grid->source,
				 .resolution = grid->resolution,
				 .ruling = grid->ruling,
				 .first = first,
				 .count = count};
	pyramid_retain(run->source.pyramid);
	for (int i = 0; i < count; i++)
		g_array_append_vals(
			grid->tiles,
			&(struct grid_tile){.place = {first.x + i, first.y}, .run = run}, 1);
	run->job = (is_urgent ? jobs_submit_urgent : jobs_submit)(grid->source->jobs, &type, run);
}

void tile_grid_fetch(struct tile_grid *grid, struct rect rect, struct rect area, bool is_urgent)
{
	struct rect places = places_in(grid, rect, area);

	for (int y = places.y0; y < places.y1; y++) {
		for (int x = places.x0, count; x < places.x1; x += int_max(count, 1)) {
			for (count = 0; count < LONGEST_RUN && x + count < places.x1 &&
					!has_tile(grid, (struct point){x + count, y});)
				count++;
			if (count)
				start_run(grid, (struct point){x, y}, count, is_urgent);
		}
	}
}

static void remove_tile(struct tile_grid *grid, guint index)
{
	struct grid_tile *tile = tile_at(grid, index);

	if (tile->run && !--tile->run->awaited)
		job_cancel(tile->run->job);
	sprite_destroy(tile->sprite);
	g_array_remove_index_fast(grid->tiles, index);
}

void tile_grid_trim(struct tile_grid *grid, struct rect rect, struct rect area)
{
	struct rect places = places_in(grid, rect, area);

	for (guint i = grid->tiles->len; i-- > 0;)
		if (!rect_contains(places, tile_at(grid, i)->place))
			remove_tile(grid, i);
}

void tile_grid_stop(struct tile_grid *grid)
{
	for (guint i = grid->tiles->len; i-- > 0;)
		if (tile_at(grid, i)->run)
			remove_tile(grid, i);
}

enum tile_cover tile_grid_cover(const struct tile_grid *grid, struct rect rect, struct rect area)
{
	struct rect places = places_in(grid, rect, area);
	int64_t awaited = rect_area(places);
	bool has_failed = false;

	for (guint i = 0; i < grid->tiles->len; i++) {
		const struct grid_tile *tile = tile_at(grid, i);

		if (!tile->run && rect_contains(places, tile->place)) {
			awaited--;
			has_failed |= !tile->sprite;
		}
	}
	return awaited ? COVER_AWAITED : has_failed ? COVER_FAILED : COVER_WHOLE;
}

void tile_grid_show(struct tile_grid *grid, struct rect rect, struct rect area, int z,
		    bool is_draft)
{
	struct rect places = places_in(grid, rect, area);

	for (guint i = 0; i < grid->tiles->len; i++) {
		const struct grid_tile *tile = tile_at(grid, i);
		bool shows = rect_contains(places, tile->place);

		if (!tile->sprite)
			continue;
		sprite_set_visible(tile->sprite, shows);
		if (!shows)
			continue;
		sprite_set_z(tile->sprite, z);
		resolution_place(
			&grid->resolution, tile->sprite,
			rect_origin(pixels_of(&grid->resolution, grid->ruling, tile->place, 1, 0)),
			rect, is_draft);
	}
}

/* The side of the fewest equal tiles that span `length`. */
static int side_for(int length)
{
	length = int_max(length, SIDE);
	return divide_up(length, divide_up(length, SIDE));
}

static struct tile_ruling ruling_around(struct rect area)
{
	struct size tile = {side_for(rect_width(area)), side_for(rect_height(area))};

	return (struct tile_ruling){
		.origin = {area.x0 - divide_up(area.x0, tile.width) * tile.width,
			   area.y0 - divide_up(area.y0, tile.height) * tile.height},
		.tile = tile};
}

struct tile_grid *tile_grid_create(const struct tile_source *source, struct resolution resolution,
				   struct rect first)
{
	struct tile_grid *grid = memory_create(1, sizeof *grid);

	first = rect_intersect(first, rect_of(resolution.size));
	*grid = (struct tile_grid){
		.source = source,
		.resolution = resolution,
		.ruling = ruling_around(resolution.level == SCALED && !rect_is_empty(first)
						? first
						: (struct rect){0}),
		.tiles = g_array_new(FALSE, FALSE, sizeof(struct grid_tile))};
	return grid;
}

void tile_grid_destroy(struct tile_grid *grid)
{
	if (!grid)
		return;
	while (grid->tiles->len)
		remove_tile(grid, grid->tiles->len - 1);
	g_array_unref(grid->tiles);
	free(grid);
}

const struct resolution *tile_grid_resolution(const struct tile_grid *grid)
{
	return &grid->resolution;
}
