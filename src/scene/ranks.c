/* Ranks number the sprites in drawing order, with free ranks among them. A sprite that is added or
 * raised takes a free rank between its neighbours. Where there is none, the smallest uncrowded
 * window of ranks around that place is spread out, as in a packed-memory array. So the index is
 * built afresh only when the number of sprites has changed by a good part of itself. */
#include "scene/graph.h"

#include "base/memory.h"

#include <stdlib.h>

enum { FEWEST_RANKS = 64, SMALLEST_WINDOW = 8, FEW_SPRITES = 32 };

static bool is_beneath(const struct sprite *a, const struct sprite *b)
{
	if (a->layer != b->layer)
		return a->layer->z != b->layer->z ? a->layer->z < b->layer->z
						  : a->layer->birth < b->layer->birth;
	return a->z != b->z ? a->z < b->z : a->birth < b->birth;
}

static int compare_sprites(const void *left, const void *right)
{
	const struct sprite *a = *(struct sprite *const *)left;
	const struct sprite *b = *(struct sprite *const *)right;

	return is_beneath(a, b) ? -1 : a != b;
}

void layer_sort(struct layer *layer)
{
	int count = layer->sprite_count;
	int sorted = 1;

	while (sorted < count && is_beneath(layer->sprites[sorted - 1], layer->sprites[sorted]))
		sorted++;
	if (sorted >= count)
		return;
	qsort(layer->sprites, (size_t)count, sizeof *layer->sprites, compare_sprites);
	for (int i = 0; i < count; i++)
		layer->sprites[i]->layer_index = i;
}

static void put(struct scene *scene, struct sprite *sprite, int rank, struct placement placement)
{
	sprite->rank = rank;
	scene->ranked[rank] = sprite;
	scene->placements[rank] = placement;
	grid_move(&scene->grid, rank, (struct rect){0}, placement.box);
	scene_tell_watcher(scene, &placement);
}

/* Spreads all sprites evenly over half as many ranks again. */
static void rank_all(struct scene *scene)
{
	struct placement *before = scene->placements;
	int64_t count = 0;

	scene->rank_count = int_max(scene->sprite_count + scene->sprite_count / 2, FEWEST_RANKS);
	free(scene->ranked);
	scene->ranked = memory_create((size_t)scene->rank_count, sizeof *scene->ranked);
	scene->placements = memory_create((size_t)scene->rank_count, sizeof *scene->placements);
	grid_reset(&scene->grid, scene->rank_count);
	for (int i = 0; i < scene->layer_count; i++) {
		struct layer *layer = scene->layers[i];

		layer_sort(layer);
		for (int j = 0; j < layer->sprite_count; j++) {
			struct sprite *sprite = layer->sprites[j];

			put(scene, sprite, (int)(count++ * scene->rank_count / scene->sprite_count),
			    sprite->rank == NO_RANK ? (struct placement){0} : before[sprite->rank]);
		}
	}
	free(before);
	damage_forget_ranks(&scene->damage);
}

/* The rank just above the highest sprite that is beneath this one. */
static int rank_wanted(const struct scene *scene, const struct sprite *sprite)
{
	int low = 0;
	int high = scene->rank_count;

	while (low < high) {
		int middle = low + (high - low) / 2;
		int taken = middle;

		while (taken < high && !scene->ranked[taken])
			taken++;
		if (taken < high && is_beneath(scene->ranked[taken], sprite))
			low = taken + 1;
		else
			high = middle;
	}
	return low;
}

/* Ranks from `first` up to `end`, in which a new sprite is to come above `beneath` others. */
struct rank_window {
	int first, end;
	int count, beneath; /* of sprites */
};

/* The larger a window, the more room it must have: from one free rank up to an eighth of all. */
static struct rank_window window_around(const struct scene *scene, int rank)
{
	int levels = 32 - __builtin_clz((unsigned)scene->rank_count / SMALLEST_WINDOW);

	for (int level = 0, size = SMALLEST_WINDOW;; level++, size *= 2) {
		struct rank_window window = {.first = int_max(rank - size / 2, 0),
					     .end = int_min(rank + size / 2, scene->rank_count)};
		int64_t room = window.end - window.first;

		for (int i = window.first; i < window.end; i++) {
			window.count += scene->ranked[i] != NULL;
			window.beneath += scene->ranked[i] && i < rank;
		}
		if (room == scene->rank_count || (room - window.count) * 8 * levels > room * level)
			return window;
	}
}

/* The new rank of the sprite with this index in the window, the new sprite counted. Half of the
 * free ranks go just above that, since the next is likely to come there too. */
static int spread_rank(struct rank_window window, int index)
{
	int spare = window.end - window.first - window.count - 1;
	int gap = spare / 2;

	return window.first + index + (int)((int64_t)index * (spare - gap) / (window.count + 1)) +
	       (index > window.beneath ? gap : 0);
}

static void move_rank(struct scene *scene, int from, int to)
{
	struct placement placement = scene->placements[from];

	put(scene, scene->ranked[from], to, placement);
	grid_move(&scene->grid, from, placement.box, (struct rect){0});
	scene->ranked[from] = NULL;
	scene->placements[from] = (struct placement){0};
}

/* Those that go down move lowest first, and those that go up highest first, so each finds its new
 * rank free. Returns the rank that is left for the new sprite. */
static int spread(struct scene *scene, struct rank_window window)
{
	for (int rank = window.first, index = 0; rank < window.end; rank++) {
		if (!scene->ranked[rank])
			continue;

		int to = spread_rank(window, index + (index >= window.beneath));

		if (to < rank)
			move_rank(scene, rank, to);
		index++;
	}
	for (int rank = window.end - 1, index = window.count - 1; rank >= window.first; rank--) {
		if (!scene->ranked[rank])
			continue;

		int to = spread_rank(window, index + (index >= window.beneath));

		if (to > rank)
			move_rank(scene, rank, to);
		index--;
	}
	damage_forget_ranks(&scene->damage);
	return spread_rank(window, window.beneath);
}

static void rank_one(struct scene *scene, struct sprite *sprite)
{
	int rank = rank_wanted(scene, sprite);

	if (rank == scene->rank_count || scene->ranked[rank])
		rank = spread(scene, window_around(scene, rank));
	sprite->rank = rank;
	scene->ranked[rank] = sprite;
}

void ranks_give(struct scene *scene)
{
	bool crowded = scene->sprite_count > scene->rank_count - scene->rank_count / 6;
	bool sparse = scene->sprite_count + FEWEST_RANKS < scene->rank_count / 4;

	if (crowded || sparse || scene->unranked_count > FEW_SPRITES + scene->sprite_count / 4)
		rank_all(scene);
	else
		for (int i = 0; i < scene->change_count; i++)
			if (scene->changes[i]->rank == NO_RANK)
				rank_one(scene, scene->changes[i]);
	scene->unranked_count = 0;
}

void ranks_take(struct sprite *sprite)
{
	struct scene *scene = sprite->layer->scene;

	if (sprite->rank == NO_RANK)
		return;
	scene->ranked[sprite->rank] = NULL;
	scene->unranked_count++;
	sprite->rank = NO_RANK;
}
