/* The inside of a scene, for its own files, the compositor and the picker.
 *
 * Setters change a sprite and put it on the list of changes. scene_settle then works out each
 * one's placement, and is the one place where damage is recorded and the index is kept. */
#pragma once

#include "scene/damage.h"
#include "scene/grid.h"

enum { NO_RANK = -1 };

struct sprite {
	struct layer *layer;
	struct image *image;
	struct point position;
	struct rect source;
	int rank;         /* in the scene's drawing order, or NO_RANK until it is given one */
	int change_index; /* in the scene's `changes`, or -1 */
	uint8_t opacity, threshold, role;
	bool visible, wrap, hard_edges;
	int z;
	int layer_index;
	uint64_t birth;      /* breaks ties in z */
	struct posed *posed; /* NULL while its image is drawn as it is */
	void *owner;
	struct attachment *attachment;
};

struct layer {
	struct scene *scene;
	struct point offset;
	struct quarter_turn turn;
	struct point shift; /* the offset and the turn's origin together, before the rotation */
	struct rect clip;   /* never reaches beyond the screen */
	uint8_t opacity;
	bool visible, touch_through, has_no_pose_caches;
	int z;
	uint64_t birth;          /* breaks ties in z */
	struct sprite **sprites; /* in any order */
	int sprite_count, sprite_capacity;
	struct attachment *attachment;
};

struct scene {
	struct size size, panel; /* upright, and turned */
	enum rotation rotation;
	struct layer **layers; /* in drawing order */
	int layer_count, layer_capacity;
	int sprite_count;
	uint64_t births, revision;

	struct sprite **changes; /* has room for every sprite */
	int change_count, change_capacity;
	int unranked_count;

	/* By rank, bottom first. Some ranks are free, and have no sprite and a zeroed placement. */
	struct sprite **ranked;
	struct placement *placements;
	int rank_count;

	struct pose_caches pose_caches;
	struct grid grid;
	struct damage damage;

	/* If set, is told of each area of the panel where a pick may now give another answer. */
	void (*watch)(void *data, struct rect area);
	void *watch_data;
};

/* Brings the placements, the index and the damage up to date. */
void scene_settle(struct scene *scene);

/* Where a sprite lies, by its own values and its layer's. */
struct placement sprite_placement(const struct sprite *sprite);

/* Notes that some value has changed. */
static inline void sprite_changed(struct sprite *sprite)
{
	struct scene *scene = sprite->layer->scene;

	scene->revision++;
	if (sprite->change_index < 0) {
		sprite->change_index = scene->change_count;
		scene->changes[scene->change_count++] = sprite;
	}
}

/* Takes a sprite off the panel at once: before it loses its image or its place in the order. */
void sprite_withdraw(struct sprite *sprite);

/* Puts its `sprites` in drawing order. */
void layer_sort(struct layer *layer);

/* Gives a rank to each sprite that has none. */
void ranks_give(struct scene *scene);

/* Frees the rank of a sprite that has been withdrawn. */
void ranks_take(struct sprite *sprite);

/* Call after any change to a sprite's image, source, wrapping or edges, or its layer's turn. */
void sprite_remap(struct sprite *sprite);

/* Frees what a withdrawn sprite holds for its pose. */
void sprite_drop_pose(struct sprite *sprite);

/* Where a posed sprite's mapping has its origin on the panel. */
static inline struct point sprite_mapping_origin(const struct sprite *sprite)
{
	const struct scene *scene = sprite->layer->scene;
	struct point corner = point_add(sprite->position, sprite->layer->offset);
	struct point anchor = point_add(corner, sprite->posed->mapping.anchor);

	return point_rotate(turn_point(sprite->layer->turn, anchor), scene->size, scene->rotation);
}

/* Tells the watcher that picks may have changed where a placement lies. */
static inline void scene_tell_watcher(const struct scene *scene, const struct placement *placement)
{
	if (scene->watch && placement->role != TOUCH_THROUGH)
		scene->watch(scene->watch_data, placement->box);
}
