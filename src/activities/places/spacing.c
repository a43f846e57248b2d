#include "activities/places/spacing.h"

#include "base/memory.h"

#include <math.h>

/* In widths of the picture. */
static const double same_spot = 0.0003;

static const double golden_angle = 2.39996;

struct spot {
	double x, y;
	int index;
};

static int compare_spots(const void *first, const void *second)
{
	const struct spot *a = first;
	const struct spot *b = second;

	return a->x != b->x ? (a->x > b->x) - (a->x < b->x) : a->index - b->index;
}

/* Looks along the spots, which are in order across, until they are too far off to be nearer. */
static struct marker_spacing spacing_at(const struct spot *spots, int count, int own)
{
	double nearest = INFINITY;
	int earlier = 0;

	for (int way = -1; way <= 1; way += 2) {
		for (int i = own + way; i >= 0 && i < count; i += way) {
			double x = spots[i].x - spots[own].x;
			double y = spots[i].y - spots[own].y;

			if (x * x > nearest)
				break;
			if (x * x + y * y < same_spot * same_spot)
				earlier += spots[i].index < spots[own].index;
			else
				nearest = fmin(nearest, x * x + y * y);
		}
	}

	double radius = 1.1 * sqrt(earlier);

	return (struct marker_spacing){.room = sqrt(nearest),
				       .aside_x = radius * cos((earlier - 1) * golden_angle),
				       .aside_y = radius * sin((earlier - 1) * golden_angle)};
}

struct marker_spacing *marker_spacing_of(const struct place_list *places, struct size shape)
{
	struct marker_spacing *spacings = memory_create((size_t)places->count, sizeof *spacings);
	struct spot *spots = memory_create((size_t)places->count, sizeof *spots);
	int count = 0;

	for (int i = 0; i < places->count; i++) {
		struct picture_point at = places->all[i].at;

		spacings[i].room = INFINITY;
		if (!places->all[i].is_unmarked)
			spots[count++] = (struct spot){
				.x = at.x, .y = at.y * shape.height / shape.width, .index = i};
	}
	qsort(spots, (size_t)count, sizeof *spots, compare_spots);
	for (int i = 0; i < count; i++)
		spacings[spots[i].index] = spacing_at(spots, count, i);
	free(spots);
	return spacings;
}
