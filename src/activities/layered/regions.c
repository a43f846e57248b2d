#include "activities/layered/regions.h"

#include "activities/layered/keys.h"
#include "base/jobs.h"
#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Distances between colours, squared. */
enum { NOISE = 7 * 7, NAMED_TOLERANCE = 40 * 40 };

/* A pixel's label is one of these, or FIRST_REGION plus the index of its colour. */
enum { UNDECIDED, UNNAMED, FIRST_REGION };

struct regions {
	struct size size;
	uint16_t *labels;
	struct rect *bounds;
};

struct region_tracer {
	struct regions *regions;
	const struct bitmap *map;
	const uint32_t *colours;
	int count;
	int step; /* how far away the two sides of a border are looked for */
};

/* The dot product of the ways from one colour to two others. */
static int colour_dot(uint32_t from, uint32_t a, uint32_t b)
{
	int sum = 0;

	for (int shift = 0; shift < 32; shift += 8) {
		int origin = (int)(from >> shift & 255);

		sum += ((int)(a >> shift & 255) - origin) * ((int)(b >> shift & 255) - origin);
	}
	return sum;
}

static int colour_distance(uint32_t a, uint32_t b)
{
	return a == b ? 0 : colour_dot(a, b, b);
}

static uint32_t colour_at(const struct bitmap *map, int x, int y)
{
	return bitmap_row(
		map, int_clamp(y, 0, map->size.height - 1))[int_clamp(x, 0, map->size.width - 1)];
}

/* Whether the colour is on its way from what lies on one side to what lies on the other. A thin
 * line, such as a river, is not: from it, the ways to both sides point in much the same direction.
 */
static bool is_blend(const struct bitmap *map, int x, int y, struct point step)
{
	uint32_t colour = colour_at(map, x, y);
	uint32_t before = colour_at(map, x - step.x, y - step.y);
	uint32_t after = colour_at(map, x + step.x, y + step.y);

	return colour_distance(colour, before) > NOISE && colour_distance(colour, after) > NOISE &&
	       colour_dot(colour, before, after) < 0;
}

/* Whether the colour goes on for some way, to one side or the other. */
static bool is_broad(const struct bitmap *map, int x, int y, struct point step)
{
	uint32_t colour = colour_at(map, x, y);

	for (int way = -1; way <= 1; way += 2) {
		int dx = way * step.x;
		int dy = way * step.y;

		if (colour_distance(colour, colour_at(map, x + dx, y + dy)) <= NOISE &&
		    colour_distance(colour, colour_at(map, x + 2 * dx, y + 2 * dy)) <= NOISE)
			return true;
	}
	return false;
}

static int label_of_colour(const struct region_tracer *tracing, uint32_t colour)
{
	int label = UNNAMED;
	int nearest = NAMED_TOLERANCE;

	for (int i = 0; i < tracing->count && nearest; i++) {
		int distance = colour_distance(colour, tracing->colours[i]);

		if (distance < nearest) {
			nearest = distance;
			label = FIRST_REGION + i;
		}
	}
	return label;
}

static bool is_certain(const struct region_tracer *tracing, int x, int y, int label)
{
	const struct bitmap *map = tracing->map;
	struct point across = {tracing->step, 0};
	struct point down = {0, tracing->step};

	/* An outline drawn between two regions is thin, and is shared out like a blend. */
	if (label == UNNAMED && !(is_broad(map, x, y, across) && is_broad(map, x, y, down)))
		return false;
	return !is_blend(map, x, y, across) && !is_blend(map, x, y, down);
}

static void label_certain_row(void *data, int y)
{
	const struct region_tracer *tracing = data;
	const struct bitmap *map = tracing->map;
	const uint32_t *row = bitmap_row(map, y);
	int step = tracing->step;
	const uint32_t *above = bitmap_row(map, int_max(y - step, 0));
	const uint32_t *higher = bitmap_row(map, int_max(y - 2 * step, 0));
	uint16_t *labels = tracing->regions->labels + (ptrdiff_t)y * map->size.width;
	int label = UNDECIDED;

	for (int x = 0; x < map->size.width; x++) {
		if (!x || row[x] != row[x - 1])
			label = label_of_colour(tracing, row[x]);

		bool is_flat = row[x] == above[x] && row[x] == row[int_max(x - step, 0)] &&
			       row[x] == higher[x] && row[x] == row[int_max(x - 2 * step, 0)];

		if (is_flat || is_certain(tracing, x, y, label))
			labels[x] = (uint16_t)label;
	}
}

/* The flood that shares out the undecided pixels. Each is offered to a neighbour's region at a
 * cost, and the cheapest offers are taken first, so the two sides meet where the blend is even.
 * Steps are dear, or a region of the blend's own colour would run the length of the border. */
enum { COSTS = 4096, STEP_COST = 80 };

struct flood_entry {
	int pixel, next;
	uint32_t colour; /* of the certain pixel that the flood came from */
	uint16_t label, steps;
};

struct flood {
	const struct region_tracer *tracing;
	struct flood_entry *offers; /* the first is unused, so that 0 ends a list */
	int count, capacity;
	int first[COSTS];
	int cost;
};

static void offer_pixel(struct flood *flood, int pixel, struct flood_entry offer)
{
	if (flood->tracing->regions->labels[pixel] != UNDECIDED)
		return;

	int distance = colour_distance(flood->tracing->map->pixels[pixel], offer.colour);
	int cost = (int)sqrt(distance) + offer.steps * STEP_COST / flood->tracing->step;

	cost = int_clamp(cost, flood->cost, COSTS - 1);
	offer.pixel = pixel;
	offer.next = flood->first[cost];
	offer.steps = (uint16_t)int_min(offer.steps + 1, UINT16_MAX);
	flood->offers = memory_reserve(flood->offers, &flood->capacity, flood->count + 2,
				       sizeof *flood->offers);
	flood->first[cost] = ++flood->count;
	flood->offers[flood->count] = offer;
}

static void offer_neighbours(struct flood *flood, int x, struct flood_entry from)
{
	struct size size = flood->tracing->map->size;

	if (x > 0)
		offer_pixel(flood, from.pixel - 1, from);
	if (x + 1 < size.width)
		offer_pixel(flood, from.pixel + 1, from);
	if (from.pixel >= size.width)
		offer_pixel(flood, from.pixel - size.width, from);
	if (from.pixel < size.width * (size.height - 1))
		offer_pixel(flood, from.pixel + size.width, from);
}

static void offer_from(struct flood *flood, int to, int x, int y)
{
	const struct bitmap *map = flood->tracing->map;

	if (!rect_contains(rect_of(map->size), (struct point){x, y}))
		return;

	int from = y * map->size.width + x;
	uint16_t label = flood->tracing->regions->labels[from];

	if (label != UNDECIDED)
		offer_pixel(flood, to,
			    (struct flood_entry){.colour = map->pixels[from], .label = label});
}

static void share_out_blends(const struct region_tracer *tracing)
{
	struct size size = tracing->map->size;
	uint16_t *labels = tracing->regions->labels;
	struct flood flood = {.tracing = tracing};

	for (int pixel = 0; pixel < size.width * size.height; pixel++) {
		if (labels[pixel] != UNDECIDED)
			continue;
		for (int way = -1; way <= 1; way += 2) {
			offer_from(&flood, pixel, pixel % size.width + way, pixel / size.width);
			offer_from(&flood, pixel, pixel % size.width, pixel / size.width + way);
		}
	}
	for (; flood.cost < COSTS && flood.offers; flood.cost++) {
		while (flood.first[flood.cost]) {
			struct flood_entry offer = flood.offers[flood.first[flood.cost]];

			flood.first[flood.cost] = offer.next;
			if (labels[offer.pixel] != UNDECIDED)
				continue;
			labels[offer.pixel] = offer.label;
			offer_neighbours(&flood, offer.pixel % size.width, offer);
		}
	}
	free(flood.offers);
}

static void find_bounds(struct regions *regions)
{
	for (int y = 0; y < regions->size.height; y++) {
		const uint16_t *labels = regions->labels + (ptrdiff_t)y * regions->size.width;

		for (int start = 0, x = 1; start < regions->size.width; start = x++) {
			int index = labels[start] - FIRST_REGION;

			while (x < regions->size.width && labels[x] == labels[start])
				x++;
			if (index >= 0)
				regions->bounds[index] = rect_union(
					regions->bounds[index], (struct rect){start, y, x, y + 1});
		}
	}
}

struct regions *regions_trace(const struct bitmap *map, double enlarged, const uint32_t *colours,
			      int count)
{
	struct regions *regions = memory_create(1, sizeof *regions);
	struct region_tracer tracing = {.regions = regions,
					.map = map,
					.colours = colours,
					.count = count,
					.step = (int)ceil(2 * fmax(enlarged, 1))};

	regions->size = map->size;
	regions->labels = memory_create((size_t)rect_area(rect_of(map->size)), sizeof(uint16_t));
	regions->bounds = memory_create((size_t)count, sizeof *regions->bounds);
	jobs_spread(map->size.height, label_certain_row, &tracing);
	share_out_blends(&tracing);
	find_bounds(regions);
	return regions;
}

struct regions *regions_trace_map(const struct activity *activity, const struct bitmap *map,
				  double enlarged)
{
	g_autofree uint32_t *colours =
		memory_create((size_t)activity->object_count, sizeof(uint32_t));
	int count = 0;

	for (int i = 0; i < activity->object_count; i++)
		if (has_region(&activity->objects[i]))
			colours[count++] = region_colour(&activity->objects[i]);
	return regions_trace(map, enlarged, colours, count);
}

void regions_destroy(struct regions *regions)
{
	free(regions->labels);
	free(regions->bounds);
	free(regions);
}

static const uint16_t *label_row(const struct regions *regions, int y)
{
	return regions->labels +
	       (ptrdiff_t)int_clamp(y, 0, regions->size.height - 1) * regions->size.width;
}

static void mask_row(const struct regions *regions, int label, struct rect run, uint32_t *mask)
{
	const uint16_t *above = label_row(regions, run.y0 - 1);
	const uint16_t *row = label_row(regions, run.y0);
	const uint16_t *below = label_row(regions, run.y0 + 1);

	for (int x = run.x0; x < run.x1; x++) {
		int neighbours = (above[x] == label) + (below[x] == label) +
				 (row[int_max(x - 1, 0)] == label) +
				 (row[int_min(x + 1, regions->size.width - 1)] == label);
		int alpha = (row[x] == label ? 135 : 0) + 30 * neighbours;

		mask[x - run.x0] = (uint32_t)alpha << 24;
	}
}

struct picture regions_mask(const struct regions *regions, int index)
{
	if (rect_is_empty(regions->bounds[index]))
		return (struct picture){0};

	struct rect area =
		rect_intersect(rect_inset(regions->bounds[index], -1), rect_of(regions->size));
	struct picture mask = {.bitmap = bitmap_create(rect_size(area)),
			       .offset = rect_origin(area)};

	for (int y = area.y0; y < area.y1; y++)
		mask_row(regions, FIRST_REGION + index, (struct rect){area.x0, y, area.x1, y + 1},
			 bitmap_row(&mask.bitmap, y - area.y0));
	return mask;
}
