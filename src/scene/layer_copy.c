/* Keeps one layer looking like another. */
#include "scene/graph.h"

static void sprite_copy(struct sprite *to, const struct sprite *from)
{
	sprite_set_image(to, from->image);
	sprite_set_source(to, from->source);
	sprite_set_wrap(to, from->wrap);
	sprite_set_hard_edges(to, from->hard_edges);
	sprite_set_pose(to, sprite_pose(from));
	sprite_move(to, from->position);
	sprite_set_opacity(to, from->opacity);
	sprite_set_visible(to, from->visible);
	sprite_set_touch(to, from->role);
	sprite_set_threshold(to, from->threshold);
	sprite_set_owner(to, from->owner);
}

void layer_copy(struct layer *to, struct layer *from)
{
	/* The copies are made in drawing order, and only the last is ever destroyed. */
	layer_sort(from);
	while (to->sprite_count > from->sprite_count)
		sprite_destroy(to->sprites[to->sprite_count - 1]);
	for (int i = 0; i < from->sprite_count; i++) {
		if (i == to->sprite_count)
			layer_add_sprite(to, from->sprites[i]->image, from->sprites[i]->position);
		sprite_copy(to->sprites[i], from->sprites[i]);
	}
	layer_move(to, from->offset);
	layer_set_opacity(to, from->opacity);
	layer_set_visible(to, from->visible);
	layer_set_touch_through(to, from->touch_through);
}
