/* From changed sprites to placements, the index and damage. */
#include "scene/graph.h"

#include "base/memory.h"

#include <stdlib.h>

static inline struct placement placement_of(const struct sprite *sprite)
{
	const struct layer *layer = sprite->layer;
	const struct scene *scene = layer->scene;
	struct point at = point_add(sprite->position, layer->offset);
	struct rect whole = rect_at(point_subtract(at, rect_origin(sprite->source)),
				    size_rotate(sprite->image->size, scene->rotation));
	struct rect box = rect_intersect(rect_at(at, rect_size(sprite->source)), layer->clip);

	if (!sprite->wrap || rect_is_empty(whole))
		box = rect_intersect(box, whole);
	if (!sprite->visible || !layer->visible || rect_is_empty(box))
		return (struct placement){0};
	if (scene->rotation != ROTATE_0) {
		box = rect_rotate(box, scene->size, scene->rotation);
		whole = rect_rotate(whole, scene->size, scene->rotation);
	}
	return (struct placement){
		.box = box,
		.origin = rect_origin(whole),
		.image = sprite->image,
		.sprite = (struct sprite *)sprite,
		.opacity = (uint8_t)((sprite->opacity * layer->opacity + 127U) / 255),
		.threshold = sprite->threshold,
		.role = sprite->role,
		.wrap = sprite->wrap,
	};
}

struct placement sprite_placement(const struct sprite *sprite)
{
	return placement_of(sprite);
}

static bool same_shape(const struct placement *a, const struct placement *b)
{
	return point_equal(a->origin, b->origin) && rect_equal(a->box, b->box) &&
	       a->image == b->image;
}

static void tell_watcher(const struct scene *scene, const struct placement *placement)
{
	if (placement->role != TOUCH_THROUGH)
		scene->watch(scene->watch_data, placement->box);
}

static inline void place(struct scene *scene, int rank, const struct placement *now)
{
	struct placement *before = &scene->placements[rank];
	bool moved = !same_shape(before, now);

	if (moved || before->opacity != now->opacity) {
		damage_add(&scene->damage, before, rank);
		damage_add(&scene->damage, now, rank);
	}
	if (scene->watch &&
	    (moved || before->role != now->role || before->threshold != now->threshold)) {
		tell_watcher(scene, before);
		tell_watcher(scene, now);
	}
	grid_move(&scene->grid, rank, before->box, now->box);
	*before = *now;
}

void sprite_withdraw(struct sprite *sprite)
{
	if (sprite->rank != NO_RANK)
		place(sprite->layer->scene, sprite->rank, &(struct placement){0});
	sprite_changed(sprite);
}

static int compare_sprites(const void *left, const void *right)
{
	const struct sprite *a = *(struct sprite *const *)left;
	const struct sprite *b = *(struct sprite *const *)right;

	if (a->z != b->z)
		return a->z < b->z ? -1 : 1;
	return a->birth < b->birth ? -1 : a->birth > b->birth;
}

static void sort_layer(struct layer *layer)
{
	int count = 0;
	bool in_order = true;

	for (int i = 0; i < layer->sprite_count; i++) {
		if (!layer->sprites[i])
			continue;
		layer->sprites[count] = layer->sprites[i];
		in_order = in_order && (!count || compare_sprites(&layer->sprites[count - 1],
								  &layer->sprites[count]) < 0);
		count++;
	}
	if (!in_order)
		qsort(layer->sprites, (size_t)count, sizeof *layer->sprites, compare_sprites);
	for (int i = 0; i < count; i++)
		layer->sprites[i]->layer_index = i;
	layer->sprite_count = count;
	layer->sorted = true;
}

/* Numbers the sprites in drawing order, and builds the index afresh. Every sprite that has a rank
 * is settled by now, so its placement can be worked out again, with no damage. */
static void give_ranks(struct scene *scene)
{
	scene->placements = memory_reserve(scene->placements, &scene->rank_capacity,
					   scene->sprite_count, sizeof *scene->placements);
	scene->rank_count = 0;
	grid_reset(&scene->grid, scene->sprite_count);
	damage_forget_ranks(&scene->damage);
	for (int i = 0; i < scene->layer_count; i++) {
		struct layer *layer = scene->layers[i];

		if (!layer->sorted)
			sort_layer(layer);
		for (int j = 0; j < layer->sprite_count; j++) {
			struct sprite *sprite = layer->sprites[j];
			int rank = scene->rank_count++;
			struct placement *placement = &scene->placements[rank];

			*placement = placement_of(sprite);
			grid_move(&scene->grid, rank, (struct rect){0}, placement->box);
			if (sprite->rank == NO_RANK)
				damage_add(&scene->damage, placement, rank);
			sprite->rank = rank;
		}
	}
	if (scene->watch)
		scene->watch(scene->watch_data, rect_of(scene->panel));
	scene->needs_ranking = false;
}

void scene_settle(struct scene *scene)
{
	for (int i = 0; i < scene->change_count; i++) {
		struct sprite *sprite = scene->changes[i];

		sprite->change_index = -1;
		if (sprite->rank != NO_RANK) {
			struct placement now = placement_of(sprite);

			place(scene, sprite->rank, &now);
		}
	}
	scene->change_count = 0;
	if (scene->needs_ranking)
		give_ranks(scene);
}
