/* Sprites that are scaled or turned, or show film. */
#include "scene/graph.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static bool is_plain(struct pose pose)
{
	return pose.scale_x == 1 && pose.scale_y == 1 && pose.shift_x == 0 && pose.shift_y == 0 &&
	       fmod(pose.degrees, 360) == 0;
}

static bool pose_equal(struct pose a, struct pose b)
{
	return a.scale_x == b.scale_x && a.scale_y == b.scale_y && a.degrees == b.degrees &&
	       a.pivot_x == b.pivot_x && a.pivot_y == b.pivot_y && a.shift_x == b.shift_x &&
	       a.shift_y == b.shift_y && a.is_draft == b.is_draft;
}

void sprite_drop_pose(struct sprite *sprite)
{
	if (!sprite->posed)
		return;
	pose_cache_clear(sprite);
	outline_finish(&sprite->posed->outline);
	free(sprite->posed);
	sprite->posed = NULL;
}

static void map_pose(struct sprite *sprite, struct pose pose)
{
	bool needs_mapping = sprite->image->film || !is_plain(pose);
	enum rotation turn = sprite->layer->turn.rotation;

	if (!needs_mapping && turn != ROTATE_0)
		image_turned(sprite->image, turn);
	if (!needs_mapping && !sprite->posed)
		return;
	sprite_withdraw(sprite);
	if (!needs_mapping) {
		sprite_drop_pose(sprite);
		return;
	}
	if (!sprite->posed)
		sprite->posed = memory_create(1, sizeof *sprite->posed);
	pose_cache_clear(sprite);
	sprite->posed->pose = pose;
	sprite->posed->mapping = mapping_create(sprite->image, sprite->source, pose, turn,
						sprite->hard_edges, sprite->wrap);
}

void sprite_remap(struct sprite *sprite)
{
	map_pose(sprite, sprite_pose(sprite));
}

void sprite_set_pose(struct sprite *sprite, struct pose pose)
{
	if (is_plain(pose))
		pose = POSE_PLAIN;
	if (!pose_equal(pose, sprite_pose(sprite)))
		map_pose(sprite, pose);
}

struct pose sprite_pose(const struct sprite *sprite)
{
	return sprite->posed ? sprite->posed->pose : POSE_PLAIN;
}

struct pose sprite_centred_pose(const struct sprite *sprite, double scale, double degrees)
{
	return (struct pose){.scale_x = scale,
			     .scale_y = scale,
			     .degrees = degrees,
			     .pivot_x = rect_width(sprite->source) / 2.0,
			     .pivot_y = rect_height(sprite->source) / 2.0};
}

void sprite_refresh(struct sprite *sprite)
{
	sprite_withdraw(sprite);
}

struct rect sprite_posed_bounds(const struct sprite *sprite)
{
	const struct scene *scene = sprite->layer->scene;

	if (!sprite->posed)
		return sprite_bounds(sprite);
	return rect_rotate(rect_shift(sprite->posed->mapping.bounds, sprite_mapping_origin(sprite)),
			   scene->panel, rotation_inverse(scene->rotation));
}
