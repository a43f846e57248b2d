/* Scenes and their layers. */
#include "scene/graph.h"

#include "base/memory.h"

#include <stdlib.h>

struct scene *scene_create(struct size size, enum rotation rotation)
{
	struct scene *scene = memory_create(1, sizeof *scene);

	scene->size = size;
	scene->panel = size_rotate(size, rotation);
	scene->rotation = rotation;
	grid_init(&scene->grid, scene->panel);
	damage_init(&scene->damage, scene->panel);
	return scene;
}

void scene_destroy(struct scene *scene)
{
	if (!scene)
		return;
	while (scene->layer_count)
		layer_destroy(scene->layers[scene->layer_count - 1]);
	grid_finish(&scene->grid);
	damage_finish(&scene->damage);
	free(scene->layers);
	free(scene->changes);
	free(scene->ranked);
	free(scene->placements);
	free(scene->pose_caches.waiting);
	free(scene);
}

enum rotation scene_rotation(const struct scene *scene)
{
	return scene->rotation;
}

bool scene_has_damage(struct scene *scene)
{
	scene_settle(scene);
	return !rect_is_empty(scene->damage.bounds);
}

struct layer *scene_add_layer(struct scene *scene, int z)
{
	struct layer *layer = memory_create(1, sizeof *layer);
	int index = scene->layer_count++;

	*layer = (struct layer){.scene = scene,
				.clip = rect_of(scene->size),
				.opacity = 255,
				.visible = true,
				.z = z,
				.birth = scene->births++};
	scene->layers = memory_reserve(scene->layers, &scene->layer_capacity, scene->layer_count,
				       sizeof *scene->layers);
	for (; index > 0 && scene->layers[index - 1]->z > z; index--)
		scene->layers[index] = scene->layers[index - 1];
	scene->layers[index] = layer;
	return layer;
}

void layer_clear(struct layer *layer)
{
	while (layer->sprite_count)
		sprite_destroy(layer->sprites[layer->sprite_count - 1]);
}

void layer_destroy(struct layer *layer)
{
	if (!layer)
		return;
	if (layer->attachment)
		layer->attachment->destroy(layer->attachment);

	struct scene *scene = layer->scene;
	int index = --scene->layer_count;

	while (scene->layers[index] != layer)
		index--;
	for (; index < scene->layer_count; index++)
		scene->layers[index] = scene->layers[index + 1];
	layer_clear(layer);
	free(layer->sprites);
	free(layer);
}

static void layer_changed(struct layer *layer)
{
	for (int i = 0; i < layer->sprite_count; i++)
		sprite_changed(layer->sprites[i]);
}

static void layer_moved(struct layer *layer)
{
	layer->shift = point_subtract(layer->offset, turn_inverse(layer->turn).origin);
	layer_changed(layer);
}

void layer_move(struct layer *layer, struct point offset)
{
	if (point_equal(layer->offset, offset))
		return;
	layer->offset = offset;
	layer_moved(layer);
}

void layer_set_turn(struct layer *layer, struct quarter_turn turn)
{
	bool rotates = turn.rotation != layer->turn.rotation;

	if (!rotates && point_equal(turn.origin, layer->turn.origin))
		return;
	layer->turn = turn;
	layer_moved(layer);
	for (int i = 0; rotates && i < layer->sprite_count; i++)
		sprite_remap(layer->sprites[i]);
}

struct quarter_turn layer_turn(const struct layer *layer)
{
	return layer->turn;
}

void layer_set_touch_through(struct layer *layer, bool through)
{
	if (layer->touch_through == through)
		return;
	layer->touch_through = through;
	layer_changed(layer);
}

bool layer_is_touch_through(const struct layer *layer)
{
	return layer->touch_through;
}

void layer_set_opacity(struct layer *layer, int opacity)
{
	opacity = int_clamp(opacity, 0, 255);
	if (layer->opacity == opacity)
		return;
	layer->opacity = (uint8_t)opacity;
	layer_changed(layer);
}

void layer_set_visible(struct layer *layer, bool visible)
{
	if (layer->visible == visible)
		return;
	layer->visible = visible;
	layer_changed(layer);
}

struct point layer_offset(const struct layer *layer)
{
	return layer->offset;
}

int layer_opacity(const struct layer *layer)
{
	return layer->opacity;
}

int layer_z(const struct layer *layer)
{
	return layer->z;
}

struct attachment **layer_attachment(struct layer *layer)
{
	return &layer->attachment;
}

void layer_set_clip(struct layer *layer, struct rect clip)
{
	clip = rect_intersect(clip, rect_of(layer->scene->size));
	if (rect_equal(layer->clip, clip))
		return;
	layer->clip = clip;
	layer_changed(layer);
}
