/* A sprite as it lies on the panel: all that the compositor and the picker need of it. */
#pragma once

#include "raster/outline.h"
#include "scene/pose_cache.h"
#include "scene/scene.h"

/* What only a posed sprite, or one that shows film, needs. */
struct posed {
	struct pose pose;
	struct mapping mapping;
	struct outline outline; /* of its placement, while that is PLACED_POSED */
	struct pose_cache cache;
};

enum placement_kind {
	PLACED_PLAIN,
	PLACED_WHOLE, /* plain too: an image with a margin, that nothing but the panel's edge cuts
		       */
	PLACED_WRAPPED,
	PLACED_POSED,
};

struct placement {
	struct rect box;     /* clipped; all zero if the sprite is nowhere */
	struct point origin; /* of the image's corner, or of the mapping */
	union {
		const struct image *image;
		struct posed *posed;
	};
	struct sprite *sprite;
	uint8_t opacity, threshold;
	uint8_t role; /* an enum touch_role */
	uint8_t kind; /* an enum placement_kind */
};

/* These two are for sprites that are not posed. */

/* The corner of the copy of the image that holds `at`, a point inside the box. */
static inline struct point placement_origin_at(const struct placement *placement, struct point at)
{
	if (placement->kind != PLACED_WRAPPED)
		return placement->origin;

	struct size size = placement->image->size;

	return (struct point){at.x - int_wrap(at.x - placement->origin.x, size.width),
			      at.y - int_wrap(at.y - placement->origin.y, size.height)};
}

/* Calls `visit` for each copy of the image that shows in `area`: at most once, unless it wraps. */
INLINE void placement_each_copy(const struct placement *placement, struct rect area,
				void (*visit)(void *data, const struct placement *placement,
					      struct rect box, struct point origin),
				void *data)
{
	area = rect_intersect(area, placement->box);
	if (rect_is_empty(area))
		return;
	if (placement->kind != PLACED_WRAPPED) {
		visit(data, placement, area, placement->origin);
		return;
	}

	struct size size = placement->image->size;
	struct point first = placement_origin_at(placement, rect_origin(area));

	for (struct point at = first; at.y < area.y1; at.y += size.height)
		for (at.x = first.x; at.x < area.x1; at.x += size.width)
			visit(data, placement, rect_intersect(area, rect_at(at, size)), at);
}
