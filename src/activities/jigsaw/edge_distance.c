#include "activities/jigsaw/edge_distance.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

static struct rect area_around(const struct vector *points, int count, double margin)
{
	struct vector low = points[0];
	struct vector high = points[0];

	for (int i = 1; i < count; i++) {
		low.x = points[i].x < low.x ? points[i].x : low.x;
		low.y = points[i].y < low.y ? points[i].y : low.y;
		high.x = points[i].x > high.x ? points[i].x : high.x;
		high.y = points[i].y > high.y ? points[i].y : high.y;
	}
	return (struct rect){(int)floor(low.x - margin), (int)floor(low.y - margin),
			     (int)ceil(high.x + margin), (int)ceil(high.y + margin)};
}

/* Lowers the squared distances that lie within `reach` of one straight part of the outline. */
static void approach(struct edge_distances *squares, const struct vector ends[2], float reach)
{
	struct rect area = rect_intersect(area_around(ends, 2, reach - 0.5), squares->area);
	float along_x = (float)(ends[1].x - ends[0].x);
	float along_y = (float)(ends[1].y - ends[0].y);
	float per_length = 1 / (along_x * along_x + along_y * along_y + 1e-12F);
	float first_x = (float)(area.x0 + 0.5 - ends[0].x);

	for (int y = area.y0; y < area.y1; y++) {
		float *row = edge_distances_at(squares, area.x0, y);
		float dy = (float)(y + 0.5 - ends[0].y);

		for (int i = 0; i < rect_width(area); i++) {
			float dx = first_x + (float)i;
			float t = (dx * along_x + dy * along_y) * per_length;

			t = t < 0 ? 0 : t > 1 ? 1 : t;

			float off_x = dx - t * along_x;
			float off_y = dy - t * along_y;
			float square = off_x * off_x + off_y * off_y;

			row[i] = square < row[i] ? square : row[i];
		}
	}
}

/* In each row whose middle it crosses, toggles the first pixel to its right. */
static void mark_crossings(bool *crossings, struct rect area, const struct vector ends[2])
{
	struct vector top = ends[ends[1].y < ends[0].y];
	struct vector foot = ends[ends[1].y >= ends[0].y];

	for (int y = (int)ceil(top.y - 0.5); y + 0.5 < foot.y; y++) {
		double x = top.x + (y + 0.5 - top.y) * (foot.x - top.x) / (foot.y - top.y);

		crossings[(y - area.y0) * rect_width(area) + (int)ceil(x - 0.5) - area.x0] ^= true;
	}
}

struct edge_distances edge_distances_measure(const struct piece_outline *outline, float reach,
					     int margin)
{
	struct rect area = area_around(outline->points, outline->count, margin);
	size_t count = (size_t)rect_area(area);
	struct edge_distances distances = {.all = memory_resize(NULL, count, sizeof(float)),
					   .area = area};
	bool *crossings = memory_create(count, sizeof *crossings);
	float far = reach * reach;
	float sign = -1;

	for (size_t i = 0; i < count; i++)
		distances.all[i] = far;
	for (int i = 0; i < outline->count; i++) {
		const struct vector ends[] = {outline->points[i],
					      outline->points[(i + 1) % outline->count]};

		approach(&distances, ends, reach);
		mark_crossings(crossings, area, ends);
	}
	/* Each row crosses the outline an even number of times, so the next starts outside. */
	for (size_t i = 0; i < count; i++) {
		if (crossings[i])
			sign = -sign;
		distances.all[i] =
			sign * (distances.all[i] < far ? sqrtf(distances.all[i]) : reach);
	}
	free(crossings);
	return distances;
}

void edge_distances_finish(struct edge_distances *distances)
{
	free(distances->all);
	*distances = (struct edge_distances){0};
}
