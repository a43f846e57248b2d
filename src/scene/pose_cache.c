#include "scene/pose_cache.h"

#include "raster/samplers.h"
#include "scene/graph.h"

enum {
	/* More than a flip chain is long, so that the last repaints of a move do not count. */
	REST_FRAMES = 4,
	PIXELS_A_FRAME = 100000,
	/* All caches together hold at most this many screens. Other sprites go on being filtered.
	 */
	MAX_SCREENS = 2,
};

void pose_cache_clear(struct pose_cache *cache, struct scene *scene)
{
	if (cache->image || cache->bitmap.pixels) {
		scene->cached_pixels -= rect_area(cache->area);
		image_release(cache->image);
		bitmap_finish(&cache->bitmap);
	}
	*cache = (struct pose_cache){0};
}

/* The whole sprite, so that it can be dragged, unless most of it is out of sight. */
static struct rect area_to_cache(struct rect bounds, struct rect shown)
{
	return rect_area(bounds) <= 2 * rect_area(shown) && rect_width(bounds) <= IMAGE_MAX_SIDE &&
			       rect_height(bounds) <= IMAGE_MAX_SIDE
		       ? bounds
		       : shown;
}

static bool start_filling(struct pose_cache *cache, struct scene *scene)
{
	int64_t pixels = scene->cached_pixels + rect_area(cache->area);

	if (pixels > MAX_SCREENS * rect_area(rect_of(scene->panel)))
		return false;
	scene->cached_pixels = pixels;
	cache->bitmap = bitmap_create(rect_size(cache->area));
	return true;
}

/* Does about `budget` pixels' worth of work, and returns how much it did. */
static int64_t fill(struct sprite *sprite, int64_t budget)
{
	struct scene *scene = sprite->layer->scene;
	struct pose_cache *cache = &sprite->posed->cache;
	struct size size = rect_size(cache->area);

	if (!cache->bitmap.pixels && !start_filling(cache, scene))
		return 0;

	int rows = (int)(budget / size.width / TILE_HEIGHT + 1) * TILE_HEIGHT;

	rows = int_min(rows, size.height - cache->rows);
	sample_rows(&sprite->posed->mapping, rect_origin(cache->area), &cache->bitmap, cache->rows,
		    cache->rows + rows);
	cache->rows += rows;
	if (cache->rows == size.height) {
		/* It is already in the panel's orientation. */
		cache->image = image_create(&cache->bitmap, ROTATE_0);
		scene->placements[sprite->rank] = sprite_placement(sprite);
	}
	return (int64_t)rows * size.width;
}

/* Returns whether the sprite's cache is worth filling now. */
static bool review(struct sprite *sprite)
{
	struct scene *scene = sprite->layer->scene;
	const struct placement *placement = &scene->placements[sprite->rank];
	struct pose_cache *cache = &sprite->posed->cache;

	if (rect_is_empty(placement->box))
		pose_cache_clear(cache, scene);
	if (placement->kind != PLACED_POSED || !placement->opacity || sprite->image->film)
		return false;

	struct rect shown =
		rect_shift(placement->box, point_subtract((struct point){0}, placement->origin));

	if (!rect_encloses(cache->area, shown)) {
		pose_cache_clear(cache, scene);
		cache->area = area_to_cache(sprite->posed->mapping.bounds, shown);
	}
	cache->frames = int_min(cache->frames + 1, REST_FRAMES + 1);
	return cache->frames > REST_FRAMES && rect_overlaps(scene->damage.bounds, placement->box);
}

void pose_caches_update(struct scene *scene)
{
	int64_t budget = PIXELS_A_FRAME;

	for (int i = 0; i < scene->posed_count; i++)
		if (review(scene->posed[i]) && budget > 0)
			budget -= fill(scene->posed[i], budget);
}
