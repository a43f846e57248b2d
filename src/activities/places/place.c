#include "activities/places/place.h"

#include "base/memory.h"

#include <math.h>

/* A marker's position is the best of this many points each way. */
enum { TRIALS = 12 };

bool object_is_placed(const struct object *object)
{
	return settings_has(object->settings, "at") || settings_has(object->settings, "outline");
}

/* Where the edge from `a` to `b` crosses the level `y`, if it does. */
static bool edge_crosses(struct picture_point a, struct picture_point b, double y, double *x)
{
	if ((a.y > y) == (b.y > y))
		return false;
	*x = a.x + (y - a.y) * (b.x - a.x) / (b.y - a.y);
	return true;
}

static int compare_doubles(const void *first, const void *second)
{
	return (*(const double *)first > *(const double *)second) -
	       (*(const double *)first < *(const double *)second);
}

int outline_crossings(struct picture_points outline, double y, double *xs)
{
	int count = 0;

	for (int i = 0, before = outline.count - 1; i < outline.count; before = i++)
		count += edge_crosses(outline.all[before], outline.all[i], y, &xs[count]);
	qsort(xs, (size_t)count, sizeof *xs, compare_doubles);
	return count;
}

double edge_distance_squared(struct picture_point a, struct picture_point b,
			     struct picture_point point)
{
	double dx = b.x - a.x;
	double dy = b.y - a.y;
	double length = dx * dx + dy * dy;
	double along = length > 0 ? ((point.x - a.x) * dx + (point.y - a.y) * dy) / length : 0;
	double x = a.x + CLAMP(along, 0, 1) * dx - point.x;
	double y = a.y + CLAMP(along, 0, 1) * dy - point.y;

	return x * x + y * y;
}

static double depth_squared(struct picture_points outline, struct picture_point point)
{
	double least = INFINITY;

	for (int i = 0, before = outline.count - 1; i < outline.count; before = i++)
		least = fmin(least,
			     edge_distance_squared(outline.all[before], outline.all[i], point));
	return least;
}

/* The middle of the longest stretch of this level that lies inside, if any does. */
static bool middle_of_level(struct picture_points outline, double y, double *xs, double *middle)
{
	int count = outline_crossings(outline, y, xs);
	double longest = 0;

	for (int i = 0; i + 1 < count; i += 2) {
		if (xs[i + 1] - xs[i] > longest) {
			longest = xs[i + 1] - xs[i];
			*middle = (xs[i] + xs[i + 1]) / 2;
		}
	}
	return longest > 0;
}

/* The middle of a concave shape's box may lie outside it. Levels are tried from the middle
 * outwards, and one further out must be clearly deeper to win. */
static struct picture_point inner_point(const struct picture_place *place)
{
	g_autofree double *xs = memory_create((size_t)place->outline.count, sizeof(double));
	struct picture_point best = place->outline.all[0];
	double deepest = 0;

	for (int i = 1; i < TRIALS; i++) {
		double share = 0.5 + (i % 2 ? -1 : 1) * floor(i / 2.0) / TRIALS;
		struct picture_point point = {.y = place->low.y +
						   share * (place->high.y - place->low.y)};

		if (!middle_of_level(place->outline, point.y, xs, &point.x))
			continue;

		double depth = depth_squared(place->outline, point);

		if (depth > deepest * 1.1) {
			deepest = depth;
			best = point;
		}
	}
	return best;
}

struct picture_place place_of_object(const struct object *object)
{
	struct picture_points at = settings_points(object->settings, "at");
	struct picture_place place = {.object = object,
				      .outline = settings_points(object->settings, "outline")};

	place.at = place.low = place.high = at.count ? at.all[0] : place.outline.all[0];
	for (int i = 0; i < place.outline.count; i++) {
		struct picture_point corner = place.outline.all[i];

		place.low = (struct picture_point){fmin(place.low.x, corner.x),
						   fmin(place.low.y, corner.y)};
		place.high = (struct picture_point){fmax(place.high.x, corner.x),
						    fmax(place.high.y, corner.y)};
	}
	if (!at.count)
		place.at = inner_point(&place);
	return place;
}

struct place_list place_list_of(const struct activity *activity, const struct object *picture)
{
	struct place_list list = {0};
	int capacity = 0;

	for (int i = 0; i < activity->object_count; i++) {
		const struct object *object = &activity->objects[i];

		if (object->picture != picture || !object_is_placed(object))
			continue;
		list.all = memory_reserve(list.all, &capacity, list.count + 1, sizeof *list.all);
		list.all[list.count++] = place_of_object(object);
	}
	return list;
}

void place_list_finish(struct place_list *list)
{
	free(list->all);
	*list = (struct place_list){0};
}

const struct picture_place *place_list_find(const struct place_list *list, int id)
{
	for (int i = 0; i < list->count; i++)
		if (list->all[i].object->index == id)
			return &list->all[i];
	return NULL;
}

const struct picture_place *place_list_step(const struct place_list *list, int id, int by)
{
	const struct picture_place *from = place_list_find(list, id);

	if (!from)
		return &list->all[by > 0 ? 0 : list->count - 1];
	return &list->all[int_wrap((int)(from - list->all) + by, list->count)];
}

/* A point at 100 percent lies on the last pixel, and not beyond it. */
static int pixel_at(double share, int start, int end)
{
	return int_min(start + (int)floor(share * (end - start) + 1e-6), end - 1);
}

struct point picture_point_on(struct picture_point point, struct rect picture)
{
	return (struct point){pixel_at(point.x, picture.x0, picture.x1),
			      pixel_at(point.y, picture.y0, picture.y1)};
}

struct picture_point picture_point_under(struct point pixel, struct rect picture)
{
	return (struct picture_point){(pixel.x + 0.5 - picture.x0) / rect_width(picture),
				      (pixel.y + 0.5 - picture.y0) / rect_height(picture)};
}

struct rect place_bounds(const struct picture_place *place, struct rect picture)
{
	struct point low = picture_point_on(place->low, picture);
	struct point high = picture_point_on(place->high, picture);

	return (struct rect){low.x, low.y, high.x + 1, high.y + 1};
}

bool place_contains(const struct picture_place *place, struct rect picture, struct point at)
{
	struct picture_points outline = place->outline;
	struct picture_point point = picture_point_under(at, picture);
	bool is_inside = false;
	double x;

	if (!rect_contains(place_bounds(place, picture), at))
		return false;
	for (int i = 0, before = outline.count - 1; i < outline.count; before = i++)
		if (edge_crosses(outline.all[before], outline.all[i], point.y, &x) && x > point.x)
			is_inside = !is_inside;
	return is_inside;
}

struct pose pose_on_picture(struct point corner, struct rect drawn_for, struct rect picture)
{
	return (struct pose){.scale_x = (double)rect_width(picture) / rect_width(drawn_for),
			     .scale_y = (double)rect_height(picture) / rect_height(drawn_for),
			     .pivot_x = drawn_for.x0 - corner.x,
			     .pivot_y = drawn_for.y0 - corner.y,
			     .shift_x = picture.x0 - drawn_for.x0,
			     .shift_y = picture.y0 - drawn_for.y0};
}
