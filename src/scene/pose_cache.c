#include "scene/pose_cache.h"

#include "base/memory.h"
#include "raster/samplers.h"
#include "scene/graph.h"

enum {
	/* More than there are buffers, so that the last repaints of a move do not count. */
	REST_FRAMES = 4,
	PIXELS_A_FRAME = 100000,
	/* All caches together hold at most this many screens. Other sprites go on being filtered.
	 */
	MAX_SCREENS = 2,
};

static void stop_waiting(struct sprite *sprite)
{
	struct pose_caches *caches = &sprite->layer->scene->pose_caches;
	int waiting = sprite->posed->cache.waiting;

	if (!waiting)
		return;
	caches->waiting[waiting - 1] = caches->waiting[--caches->count];
	caches->waiting[waiting - 1]->posed->cache.waiting = waiting;
	sprite->posed->cache.waiting = 0;
}

static void start_waiting(struct sprite *sprite)
{
	struct pose_caches *caches = &sprite->layer->scene->pose_caches;

	if (sprite->posed->cache.waiting)
		return;
	caches->waiting = memory_reserve(caches->waiting, &caches->capacity, caches->count + 1,
					 sizeof *caches->waiting);
	caches->waiting[caches->count] = sprite;
	sprite->posed->cache.waiting = ++caches->count;
}

void layer_forgo_pose_caches(struct layer *layer)
{
	layer->has_no_pose_caches = true;
}

void pose_cache_clear(struct sprite *sprite)
{
	struct pose_cache *cache = &sprite->posed->cache;

	stop_waiting(sprite);
	if (cache->image || cache->bitmap.pixels) {
		sprite->layer->scene->pose_caches.pixels -= rect_area(cache->area);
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

void pose_cache_follow(struct sprite *sprite)
{
	const struct placement *placement = &sprite->layer->scene->placements[sprite->rank];
	struct pose_cache *cache = &sprite->posed->cache;
	struct rect shown =
		rect_shift(placement->box, point_subtract((struct point){0}, placement->origin));

	if (rect_is_empty(shown))
		pose_cache_clear(sprite);
	if (placement->kind != PLACED_POSED || sprite->image->film ||
	    sprite->layer->has_no_pose_caches)
		return;
	if (!rect_encloses(cache->area, shown)) {
		pose_cache_clear(sprite);
		cache->area = area_to_cache(sprite->posed->mapping.bounds, shown);
	}
	start_waiting(sprite);
}

static bool start_filling(struct pose_cache *cache, struct scene *scene)
{
	int64_t pixels = scene->pose_caches.pixels + rect_area(cache->area);

	if (pixels > MAX_SCREENS * rect_area(rect_of(scene->panel)))
		return false;
	scene->pose_caches.pixels = pixels;
	cache->bitmap = bitmap_create(rect_size(cache->area));
	return true;
}

/* Finding the image's masks takes about as long as filtering a quarter of it. */
static int64_t complete(struct sprite *sprite)
{
	struct pose_cache *cache = &sprite->posed->cache;

	/* It is already in the panel's orientation. */
	cache->image = image_create(&cache->bitmap, ROTATE_0);
	sprite->layer->scene->placements[sprite->rank] = sprite_placement(sprite);
	stop_waiting(sprite);
	return rect_area(cache->area) / 4;
}

/* Does about `budget` pixels' worth of work, and returns how much it did. */
static int64_t fill(struct sprite *sprite, int64_t budget)
{
	struct scene *scene = sprite->layer->scene;
	struct pose_cache *cache = &sprite->posed->cache;
	struct size size = rect_size(cache->area);

	if (!cache->bitmap.pixels && !start_filling(cache, scene))
		return 0;

	int rows = int_min((int)(budget / size.width / TILE_HEIGHT + 1) * TILE_HEIGHT,
			   size.height - cache->rows);
	int64_t done = (int64_t)rows * size.width;

	sample_rows(&sprite->posed->mapping, rect_origin(cache->area), &cache->bitmap, cache->rows,
		    cache->rows + rows);
	cache->rows += rows;
	/* A large one is completed in a frame in which nothing has been filtered. */
	if (cache->rows == size.height &&
	    (rect_area(cache->area) <= PIXELS_A_FRAME || (!rows && budget == PIXELS_A_FRAME)))
		done += complete(sprite);
	return done;
}

void pose_caches_update(struct scene *scene)
{
	int64_t budget = PIXELS_A_FRAME;

	/* Backwards, since one that is done leaves the list. */
	for (int i = scene->pose_caches.count - 1; i >= 0; i--) {
		struct sprite *sprite = scene->pose_caches.waiting[i];
		const struct placement *placement = &scene->placements[sprite->rank];
		struct pose_cache *cache = &sprite->posed->cache;

		if (cache->frames < REST_FRAMES)
			cache->frames++;
		else if (budget > 0 && placement->opacity &&
			 rect_overlaps(scene->damage.bounds, placement->box))
			budget -= fill(sprite, budget);
	}
}
