/* From changed sprites to placements, the index and damage. */
#include "scene/graph.h"

/* Fills in what does not depend on how the sprite lies. */
static inline struct placement placement_in(const struct sprite *sprite, struct rect box)
{
	return (struct placement){
		.box = box,
		.sprite = (struct sprite *)sprite,
		.opacity = (uint8_t)((sprite->opacity * sprite->layer->opacity + 127U) / 255),
		.threshold = sprite->threshold,
		.role = sprite->layer->touch_through ? TOUCH_THROUGH : sprite->role,
	};
}

INLINE struct placement plain_placement(const struct sprite *sprite)
{
	const struct layer *layer = sprite->layer;
	const struct scene *scene = layer->scene;
	const struct image *image = sprite->image;
	struct point at = point_add(sprite->position, layer->shift);
	struct rect whole = rect_at(point_subtract(at, rect_origin(sprite->source)),
				    size_rotate(image->size, scene->rotation));
	struct rect box = rect_at(at, rect_size(sprite->source));

	if (layer->turn.rotation != ROTATE_0) {
		image = image_turned(image, layer->turn.rotation);
		whole = rect_rotate(whole, (struct size){0}, layer->turn.rotation);
		box = rect_rotate(box, (struct size){0}, layer->turn.rotation);
	}
	box = rect_intersect(box, layer->clip);
	if (!sprite->wrap || rect_is_empty(whole))
		box = rect_intersect(box, whole);
	if (rect_is_empty(box))
		return (struct placement){0};

	bool is_whole =
		image->has_margin && rect_equal(box, rect_intersect(whole, rect_of(scene->size)));

	if (scene->rotation != ROTATE_0) {
		box = rect_rotate(box, scene->size, scene->rotation);
		whole = rect_rotate(whole, scene->size, scene->rotation);
	}

	struct placement placement = placement_in(sprite, box);

	placement.origin = rect_origin(whole);
	placement.image = image;
	placement.kind = sprite->wrap ? PLACED_WRAPPED : is_whole ? PLACED_WHOLE : PLACED_PLAIN;
	return placement;
}

/* While its cache holds all that shows, a posed sprite is placed as a plain one of that image. */
static struct placement posed_placement(const struct sprite *sprite)
{
	const struct scene *scene = sprite->layer->scene;
	struct posed *posed = sprite->posed;
	struct point origin = sprite_mapping_origin(sprite);
	struct rect cached = rect_shift(posed->cache.area, origin);
	struct rect box =
		rect_intersect(rect_shift(posed->mapping.bounds, origin),
			       rect_rotate(sprite->layer->clip, scene->size, scene->rotation));
	struct placement placement = placement_in(sprite, box);

	if (rect_is_empty(box))
		return (struct placement){0};
	if (posed->cache.image && rect_encloses(cached, box)) {
		placement.origin = rect_origin(cached);
		placement.image = posed->cache.image;
	} else {
		placement.origin = origin;
		placement.posed = posed;
		placement.kind = PLACED_POSED;
	}
	return placement;
}

INLINE struct placement placement_of(const struct sprite *sprite)
{
	if (!sprite->visible || !sprite->layer->visible)
		return (struct placement){0};
	return sprite->posed ? posed_placement(sprite) : plain_placement(sprite);
}

struct placement sprite_placement(const struct sprite *sprite)
{
	return placement_of(sprite);
}

INLINE bool same_shape(const struct placement *a, const struct placement *b)
{
	return point_equal(a->origin, b->origin) && rect_equal(a->box, b->box) &&
	       a->image == b->image;
}

INLINE void place(struct scene *scene, int rank, const struct placement *now)
{
	struct placement *before = &scene->placements[rank];
	bool moved = !same_shape(before, now);

	if (moved || before->opacity != now->opacity) {
		damage_add(&scene->damage, before, rank);
		if (moved && now->kind == PLACED_POSED)
			outline_trace(&now->posed->outline, &now->posed->mapping, now->origin,
				      now->box);
		damage_add(&scene->damage, now, rank);
	}
	if (scene->watch &&
	    (moved || before->role != now->role || before->threshold != now->threshold)) {
		scene_tell_watcher(scene, before);
		scene_tell_watcher(scene, now);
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

void scene_settle(struct scene *scene)
{
	if (scene->unranked_count)
		ranks_give(scene);
	for (int i = 0; i < scene->change_count; i++) {
		struct sprite *sprite = scene->changes[i];
		struct placement now = placement_of(sprite);

		sprite->change_index = -1;
		place(scene, sprite->rank, &now);
		if (sprite->posed)
			pose_cache_follow(sprite);
	}
	scene->change_count = 0;
}
