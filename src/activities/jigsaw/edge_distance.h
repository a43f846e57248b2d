/* How far each pixel is from a piece's outline, which is all that its edges and shadows need. */
#pragma once

#include "activities/jigsaw/cut.h"

#include <stddef.h>

/* From the middle of each pixel of `area`, row by row. Positive inside the outline. */
struct edge_distances {
	float *all;
	struct rect area;
};

/* The area is `margin` pixels larger than the outline all round. Distances stop at `reach`, so the
 * work is done only along the outline. */
struct edge_distances edge_distances_measure(const struct piece_outline *outline, float reach,
					     int margin);
void edge_distances_finish(struct edge_distances *distances);

static inline float *edge_distances_at(const struct edge_distances *distances, int x, int y)
{
	return distances->all + (ptrdiff_t)(y - distances->area.y0) * rect_width(distances->area) +
	       (x - distances->area.x0);
}
