#include "scene/graph.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

static_assert((int)DEFAULT_THRESHOLD == (int)MASK_THRESHOLD, "the default must use the mask");

struct sprite *layer_add_sprite(struct layer *layer, struct image *image, struct point at)
{
	struct scene *scene = layer->scene;
	struct sprite *sprite = memory_create(1, sizeof *sprite);

	assert(image->rotation == scene->rotation);
	*sprite = (struct sprite){.layer = layer,
				  .image = image_retain(image),
				  .position = at,
				  .source = rect_of(image_size(image)),
				  .rank = NO_RANK,
				  .change_index = -1,
				  .opacity = 255,
				  .threshold = DEFAULT_THRESHOLD,
				  .visible = true,
				  .layer_index = layer->sprite_count++,
				  .birth = scene->births++};
	layer->sprites = memory_reserve(layer->sprites, &layer->sprite_capacity,
					layer->sprite_count, sizeof *layer->sprites);
	layer->sprites[sprite->layer_index] = sprite;
	scene->changes = memory_reserve(scene->changes, &scene->change_capacity,
					++scene->sprite_count, sizeof *scene->changes);
	scene->unranked_count++;
	sprite_changed(sprite);
	sprite_remap(sprite);
	return sprite;
}

static struct sprite *add_own_image(struct layer *layer, struct image *image, struct point at)
{
	struct sprite *sprite = layer_add_sprite(layer, image, at);

	image_release(image);
	return sprite;
}

struct sprite *layer_add_bitmap(struct layer *layer, struct bitmap *bitmap, struct point at)
{
	return add_own_image(layer, image_create(bitmap, layer->scene->rotation), at);
}

struct sprite *layer_add_solid(struct layer *layer, struct rect area, uint32_t colour)
{
	struct image *image = image_create_solid(rect_size(area), colour, layer->scene->rotation);

	return add_own_image(layer, image, rect_origin(area));
}

static void leave_layer(struct sprite *sprite)
{
	struct layer *layer = sprite->layer;
	struct sprite *last = layer->sprites[--layer->sprite_count];

	layer->sprites[sprite->layer_index] = last;
	last->layer_index = sprite->layer_index;
}

void sprite_destroy(struct sprite *sprite)
{
	if (!sprite)
		return;

	struct scene *scene = sprite->layer->scene;

	if (sprite->attachment)
		sprite->attachment->destroy(sprite->attachment);
	sprite_withdraw(sprite);
	sprite_drop_pose(sprite);
	ranks_take(sprite);

	struct sprite *last = scene->changes[--scene->change_count];

	scene->changes[sprite->change_index] = last;
	last->change_index = sprite->change_index;
	leave_layer(sprite);
	scene->unranked_count--;
	scene->sprite_count--;
	image_release(sprite->image);
	free(sprite);
}

void sprite_move(struct sprite *sprite, struct point to)
{
	if (point_equal(sprite->position, to))
		return;
	sprite->position = to;
	sprite_changed(sprite);
}

void sprite_centre(struct sprite *sprite, struct point on)
{
	struct size size = rect_size(sprite->source);

	sprite_move(sprite, point_subtract(on, rect_centre(rect_of(size))));
}

void sprite_set_z(struct sprite *sprite, int z)
{
	if (sprite->z == z)
		return;
	sprite_withdraw(sprite);
	ranks_take(sprite);
	sprite->z = z;
}

static void set_byte(struct sprite *sprite, uint8_t *field, int value)
{
	if (*field == value)
		return;
	*field = (uint8_t)value;
	sprite_changed(sprite);
}

/* Returns whether that changed it. */
static bool set_flag(struct sprite *sprite, bool *field, bool value)
{
	if (*field == value)
		return false;
	*field = value;
	sprite_changed(sprite);
	return true;
}

void sprite_set_opacity(struct sprite *sprite, int opacity)
{
	set_byte(sprite, &sprite->opacity, int_clamp(opacity, 0, 255));
}

void sprite_set_visible(struct sprite *sprite, bool visible)
{
	set_flag(sprite, &sprite->visible, visible);
}

void sprite_set_image(struct sprite *sprite, struct image *image)
{
	struct image *before = sprite->image;

	if (image == before)
		return;
	assert(image->rotation == before->rotation);
	sprite_withdraw(sprite);
	sprite->image = image_retain(image);
	sprite->source = rect_of(image_size(image));
	sprite_remap(sprite);
	image_release(before);
}

void sprite_set_source(struct sprite *sprite, struct rect source)
{
	if (rect_equal(sprite->source, source))
		return;
	sprite->source = source;
	sprite_changed(sprite);
	sprite_remap(sprite);
}

void sprite_set_wrap(struct sprite *sprite, bool wrap)
{
	if (set_flag(sprite, &sprite->wrap, wrap))
		sprite_remap(sprite);
}

void sprite_set_hard_edges(struct sprite *sprite, bool hard)
{
	if (set_flag(sprite, &sprite->hard_edges, hard))
		sprite_remap(sprite);
}

void sprite_set_touch(struct sprite *sprite, enum touch_role role)
{
	set_byte(sprite, &sprite->role, role);
}

void sprite_set_threshold(struct sprite *sprite, int threshold)
{
	set_byte(sprite, &sprite->threshold, int_clamp(threshold, 0, 254));
}

void sprite_set_owner(struct sprite *sprite, void *owner)
{
	sprite->owner = owner;
}

void *sprite_owner(const struct sprite *sprite)
{
	return sprite->owner;
}

struct attachment **sprite_attachment(struct sprite *sprite)
{
	return &sprite->attachment;
}

int sprite_opacity(const struct sprite *sprite)
{
	return sprite->opacity;
}

struct layer *sprite_layer(const struct sprite *sprite)
{
	return sprite->layer;
}

struct image *sprite_image(const struct sprite *sprite)
{
	return sprite->image;
}

struct point sprite_position(const struct sprite *sprite)
{
	return sprite->position;
}

bool sprite_is_visible(const struct sprite *sprite)
{
	return sprite->visible && sprite->layer->visible;
}

struct rect sprite_area(const struct sprite *sprite)
{
	return rect_at(sprite->position, rect_size(sprite->source));
}

struct rect sprite_bounds(const struct sprite *sprite)
{
	return turn_rect(sprite->layer->turn,
			 rect_shift(sprite_area(sprite), sprite->layer->offset));
}
