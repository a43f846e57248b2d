/* Alpha picking: the index, then bounding boxes, then masks. */
#include "pick/pick.h"

#include "pick/hits.h"
#include "scene/graph.h"

static inline const struct placement *top_placement(struct scene *scene, struct point at)
{
	if (!rect_contains(rect_of(scene->size), at))
		return NULL;
	scene_settle(scene);
	at = point_rotate(at, scene->size, scene->rotation);

	struct grid_search search = grid_search_square(&scene->grid, scene->rank_count, at);

	for (int rank; (rank = grid_search_next(&search)) >= 0;) {
		const struct placement *placement = &scene->placements[rank];

		if (placement->role != TOUCH_THROUGH && rect_contains(placement->box, at) &&
		    placement_hits(placement, at, 1))
			return placement;
	}
	return NULL;
}

struct sprite *pick_at(struct scene *scene, struct point at)
{
	const struct placement *top = top_placement(scene, at);

	return top && top->role == TOUCH_TARGET ? top->sprite : NULL;
}

struct sprite *pick_top(struct scene *scene, struct point at)
{
	const struct placement *top = top_placement(scene, at);

	return top ? top->sprite : NULL;
}

bool sprites_collide(const struct sprite *a, const struct sprite *b)
{
	struct placement first = sprite_placement(a);
	struct placement second = sprite_placement(b);
	struct rect shared = rect_intersect(first.box, second.box);

	for (struct point at = rect_origin(shared); at.y < shared.y1; at.y++)
		for (at.x = shared.x0; at.x < shared.x1; at.x += 32)
			if (placement_hits(&second, at, placement_hits(&first, at, UINT32_MAX)))
				return true;
	return false;
}

uint64_t pick_revision(const struct scene *scene)
{
	return scene->revision;
}
