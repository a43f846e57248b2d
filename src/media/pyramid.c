#include "media/pyramid.h"

#include "base/jobs.h"
#include "media/pyramid/folder.h"
#include "media/pyramid/halve.h"
#include "media/pyramid/shared.h"

struct pyramid {
	struct shared_pyramid *shared;
	struct pyramid_filter filter;
};

struct pyramid *pyramid_open(const struct picture_source *source,
			     const struct pyramid_watcher *watcher, struct error *error)
{
	struct shared_pyramid *shared = shared_pyramid_open(source, watcher, error);

	if (!shared)
		return NULL;

	struct pyramid *pyramid = g_atomic_rc_box_new0(struct pyramid);

	pyramid->shared = shared;
	return pyramid;
}

struct pyramid *pyramid_retain(struct pyramid *pyramid)
{
	return g_atomic_rc_box_acquire(pyramid);
}

static void pyramid_clear(void *data)
{
	struct pyramid *pyramid = data;

	if (pyramid->filter.destroy)
		pyramid->filter.destroy(pyramid->filter.data);
	shared_pyramid_release(pyramid->shared);
}

void pyramid_release(struct pyramid *pyramid)
{
	if (pyramid)
		g_atomic_rc_box_release_full(pyramid, pyramid_clear);
}

void pyramid_set_filter(struct pyramid *pyramid, struct pyramid_filter filter)
{
	pyramid->filter = filter;
}

struct size pyramid_size(const struct pyramid *pyramid)
{
	return shared_pyramid_file(pyramid->shared)->grid.upright;
}

bool pyramid_has_alpha(const struct pyramid *pyramid)
{
	return shared_pyramid_file(pyramid->shared)->has_alpha;
}

static struct level_part tile_part(const struct pyramid *pyramid, int level, struct point tile)
{
	return (struct level_part){.level = level,
				   .area = pyramid_tile_area(pyramid_size(pyramid), level, tile),
				   .is_tile = true};
}

bool pyramid_tile_is_blank(const struct pyramid *pyramid, int level, struct point tile)
{
	struct level_part part = tile_part(pyramid, level, tile);

	return rect_is_empty(part.area) ||
	       (level < pyramid_level_count(pyramid_size(pyramid)) &&
		pyramid_file_is_blank(shared_pyramid_file(pyramid->shared), part));
}

static bool read_or_repair(struct shared_pyramid *shared, struct level_part part,
			   struct bitmap *bitmap, struct error *error)
{
	for (;;) {
		const struct pyramid_file *file = shared_pyramid_file(shared);
		enum pyramid_reading reading = pyramid_file_read(file, part, bitmap, error);

		if (reading != READING_DAMAGED || !shared_pyramid_repair(shared, file, error))
			return reading == READING_DONE;
	}
}

static struct placed_pixels place(const struct bitmap *bitmap)
{
	return (struct placed_pixels){.first = bitmap->pixels, .pitch = bitmap->size.width};
}

static void halve(struct bitmap *bitmap)
{
	struct bitmap half = bitmap_create(pyramid_level_size(bitmap->size, 1));

	pixels_halve(place(bitmap), rect_of(bitmap->size), place(&half));
	bitmap_finish(bitmap);
	*bitmap = half;
}

/* A small layer of a large scene is wanted at levels beyond its own last one. */
static bool read_any_level(const struct pyramid *pyramid, struct level_part part,
			   struct bitmap *bitmap, struct error *error)
{
	struct level_part last = {.level = pyramid_level_count(pyramid_size(pyramid)) - 1};
	struct bitmap whole;

	if (part.level <= last.level)
		return read_or_repair(pyramid->shared, part, bitmap, error);
	last.area = rect_of(pyramid_level_size(pyramid_size(pyramid), last.level));
	if (!read_or_repair(pyramid->shared, last, &whole, error))
		return false;
	for (int level = last.level; level < part.level; level++)
		halve(&whole);
	*bitmap = bitmap_crop(&whole, part.area);
	bitmap_finish(&whole);
	return true;
}

/* The part lies within its level. */
static bool read_part(const struct pyramid *pyramid, struct level_part part,
		      struct picture *picture, struct error *error)
{
	const struct pyramid_filter *filter = &pyramid->filter;

	*picture = (struct picture){.offset = rect_origin(part.area)};
	if (rect_is_empty(part.area) ||
	    (read_any_level(pyramid, part, &picture->bitmap, error) &&
	     (!filter->apply || filter->apply(filter->data, part.level, picture, error))))
		return true;
	bitmap_finish(&picture->bitmap);
	return false;
}

bool pyramid_read_tile(const struct pyramid *pyramid, int level, struct point tile,
		       struct picture *picture, struct error *error)
{
	return read_part(pyramid, tile_part(pyramid, level, tile), picture, error);
}

bool pyramid_read_area(const struct pyramid *pyramid, int level, struct rect area,
		       struct bitmap *bitmap, struct error *error)
{
	struct rect inside =
		rect_intersect(area, rect_of(pyramid_level_size(pyramid_size(pyramid), level)));
	struct picture part;
	bool read = read_part(pyramid, (struct level_part){.level = level, .area = inside}, &part,
			      error);

	*bitmap = part.bitmap;
	if (read && !rect_equal(inside, area)) {
		*bitmap = bitmap_create(rect_size(area));
		bitmap_draw(bitmap, &part.bitmap, point_subtract(part.offset, rect_origin(area)),
			    255);
		bitmap_finish(&part.bitmap);
	}
	return read;
}

void pyramid_reserve(const struct pyramid *pyramid)
{
	pyramid_folder_reserve(shared_pyramid_key(pyramid->shared));
}

void pyramids_keep_only(const struct picture_source *sources, int count)
{
	struct cache_key *keys = g_new0(struct cache_key, count);
	struct error ignored;

	for (int i = 0; i < count; i++)
		if (shared_pyramid_key_for(&sources[i], &keys[i], &ignored))
			pyramid_folder_reserve(&keys[i]);
	/* A cancelled job's reads are cut short, and give the wrong keys. */
	if (!job_is_abandoned())
		pyramid_folder_keep_only(keys, count);
	g_free(keys);
}

bool pyramids_can_afford(struct size picture)
{
	return pyramid_folder_can_afford(pyramid_disk_bytes(picture));
}

void pyramids_drop_spares(void)
{
	pyramid_folder_drop_spares();
}
