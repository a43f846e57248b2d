/* A placed sprite's pixel mask, on the panel. Both picking engines read it through this. */
#pragma once

#include "scene/placement.h"

/* `wanted` has a bit for each of the 32 pixels from `at` rightwards. Gives those of them at which
 * the sprite takes a touch. */
static inline uint32_t placement_hits(const struct placement *placement, struct point at,
				      uint32_t wanted)
{
	int x = int_max(at.x, placement->box.x0);
	int end = int_min(at.x + 32, placement->box.x1);
	uint32_t hits = 0;

	if (at.y < placement->box.y0 || at.y >= placement->box.y1 || x >= end || !wanted)
		return 0;
	if (placement->kind == PLACED_POSED)
		return mapping_hits(
			&placement->posed->mapping, point_subtract(at, placement->origin),
			wanted & bits_between(x - at.x, end - at.x), placement->threshold);
	while (x < end) {
		struct point on_panel = {x, at.y};
		struct point in_image =
			point_subtract(on_panel, placement_origin_at(placement, on_panel));
		int count = int_min(end - x, placement->image->size.width - in_image.x);

		hits |= image_hits(placement->image, in_image, count, placement->threshold)
			<< (x - at.x);
		x += count;
	}
	return hits & wanted;
}
