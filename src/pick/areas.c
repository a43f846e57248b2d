/* The questions that the id buffer answers. */
#include "pick/id_buffer.h"

static uint32_t id_at(struct pick_map *map, struct point upright)
{
	return *pick_map_ids(map, point_rotate(upright, map->scene->size, map->scene->rotation));
}

static struct sprite *target_of(const struct pick_map *map, uint32_t id)
{
	if (!id || placement_of_id(map, id)->role != TOUCH_TARGET)
		return NULL;
	return placement_of_id(map, id)->sprite;
}

struct sprite *pick_map_at(struct pick_map *map, struct point at)
{
	if (!rect_contains(rect_of(map->scene->size), at))
		return NULL;
	pick_map_settle(map);
	return target_of(map, id_at(map, at));
}

/* Calls `visit` for each run of one id along row `y` of the panel, from `x` up to `end`. */
static inline __attribute__((always_inline)) void
each_run(struct pick_map *map, int y, int x, int end,
	 void (*visit)(void *data, uint32_t id, struct rect run), void *data)
{
	while (x < end) {
		const uint32_t *ids = pick_map_ids(map, (struct point){x, y});
		int count = int_min(end - x, PATCH - x % PATCH);

		for (int start = 0, i = 1; start < count; start = i++) {
			while (i < count && ids[i] == ids[start])
				i++;
			if (ids[start])
				visit(data, ids[start], (struct rect){x + start, y, x + i, y + 1});
		}
		x += count;
	}
}

static struct point nearest_in(struct rect run, struct point to)
{
	return (struct point){int_clamp(to.x, run.x0, run.x1 - 1), run.y0};
}

struct nearest_search {
	struct pick_map *map;
	struct point from;
	pick_filter *filter;
	void *data;
	int64_t distance; /* squared */
	uint32_t id;
};

/* Of two at one distance the upper wins, so that the answer is the same at any rotation. */
static inline void consider(void *data, uint32_t id, struct rect run)
{
	struct nearest_search *search = data;
	int64_t distance = point_distance_squared(nearest_in(run, search->from), search->from);
	const struct sprite *target = target_of(search->map, id);

	if (!target || distance > search->distance ||
	    (distance == search->distance && id <= search->id))
		return;
	if (!search->filter || search->filter(target, search->data)) {
		search->distance = distance;
		search->id = id;
	}
}

static void search_row(struct nearest_search *search, int dy, int half_width)
{
	struct size panel = search->map->scene->panel;
	int y = search->from.y + dy;

	if (y >= 0 && y < panel.height)
		each_run(search->map, y, int_max(search->from.x - half_width, 0),
			 int_min(search->from.x + half_width + 1, panel.width), consider, search);
}

struct sprite *pick_near(struct pick_map *map, struct point at, int reach, pick_filter *filter,
			 void *data)
{
	struct scene *scene = map->scene;
	struct sprite *exact = pick_at(scene, at);

	if (exact && (!filter || filter(exact, data)))
		return exact;
	pick_map_settle(map);

	struct nearest_search search = {map,
					point_rotate(at, scene->size, scene->rotation),
					filter,
					data,
					(int64_t)reach * reach,
					0};

	/* Outwards from the finger's row, within a circle that shrinks with each find. */
	for (int64_t dy = 0, dx = reach; dy * dy <= search.distance; dy++) {
		while (dx * dx + dy * dy > search.distance)
			dx--;
		search_row(&search, (int)dy, (int)dx);
		if (dy)
			search_row(&search, (int)-dy, (int)dx);
	}
	return target_of(map, search.id);
}

struct exposure_sum {
	uint32_t id;
	struct exposure exposure;
	int64_t sum_x, sum_y;
	struct point centre;
	int64_t distance;
};

static inline void measure(void *data, uint32_t id, struct rect run)
{
	struct exposure_sum *survey = data;
	int64_t count = rect_width(run);

	if (id != survey->id)
		return;
	survey->exposure.pixels += count;
	survey->exposure.bounds = rect_union(survey->exposure.bounds, run);
	survey->sum_x += count * (run.x0 + run.x1 - 1) / 2;
	survey->sum_y += count * run.y0;
}

static inline void find_middle(void *data, uint32_t id, struct rect run)
{
	struct exposure_sum *survey = data;
	struct point nearest = nearest_in(run, survey->centre);
	int64_t distance = point_distance_squared(nearest, survey->centre);

	if (id == survey->id && distance < survey->distance) {
		survey->distance = distance;
		survey->exposure.middle = nearest;
	}
}

struct exposure pick_map_exposure(struct pick_map *map, const struct sprite *sprite)
{
	const struct scene *scene = map->scene;
	enum rotation back = rotation_inverse(scene->rotation);

	pick_map_settle(map);

	struct rect box = scene->placements[sprite->rank].box;
	struct exposure_sum survey = {.id = id_of_rank(sprite->rank), .distance = INT64_MAX};
	struct exposure *exposure = &survey.exposure;

	for (int y = box.y0; y < box.y1; y++)
		each_run(map, y, box.x0, box.x1, measure, &survey);
	if (!exposure->pixels)
		return *exposure;
	survey.centre = (struct point){(int)(survey.sum_x / exposure->pixels),
				       (int)(survey.sum_y / exposure->pixels)};
	for (int y = box.y0; y < box.y1; y++)
		each_run(map, y, box.x0, box.x1, find_middle, &survey);
	exposure->bounds = rect_rotate(exposure->bounds, scene->panel, back);
	exposure->middle = point_rotate(exposure->middle, scene->panel, back);
	return *exposure;
}

/* Steps of the golden ratio round the colour wheel keep neighbouring sprites far apart. */
static uint32_t false_colour(const struct placement *placement)
{
	uint32_t turn = (uint32_t)placement->sprite->birth * 0x9e3779b9U;
	uint32_t colour = 0xff000000;

	if (placement->role != TOUCH_TARGET)
		return colour | (40 + (turn >> 26)) * 0x010101;
	for (int shift = 0; shift < 24; shift += 8, turn += UINT32_MAX / 3) {
		int distance = (int)((turn < 1U << 31 ? turn : ~turn) >> 22);

		colour |= (uint32_t)int_clamp(distance - 90, 60, 250) << shift;
	}
	return colour;
}

struct bitmap pick_map_paint(struct pick_map *map)
{
	struct bitmap bitmap = bitmap_create(map->scene->size);
	uint32_t last_id = 0;
	uint32_t colour = 0xff000000;

	pick_map_settle(map);
	for (int y = 0; y < bitmap.size.height; y++) {
		for (int x = 0; x < bitmap.size.width; x++) {
			uint32_t id = id_at(map, (struct point){x, y});

			if (id != last_id)
				colour = id ? false_colour(placement_of_id(map, id)) : 0xff000000;
			last_id = id;
			bitmap_row(&bitmap, y)[x] = colour;
		}
	}
	return bitmap;
}
