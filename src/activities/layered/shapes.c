#include "activities/layered/shapes.h"

#include "base/memory.h"

/* A figure is sampled on a grid of at most so many points a side, within an empty border. */
enum { SAMPLES = 24 };

static void fill_outline(struct picture *mask, const struct picture_place *place, struct rect area)
{
	g_autofree double *xs = memory_create((size_t)place->outline.count, sizeof(double));
	int left = mask->offset.x - area.x0;

	for (int y = 0; y < mask->bitmap.size.height; y++) {
		struct point pixel = {0, mask->offset.y + y};
		int count =
			outline_crossings(place->outline, picture_point_under(pixel, area).y, xs);

		for (int i = 0; i + 1 < count; i += 2)
			bitmap_fill(&mask->bitmap,
				    (struct rect){(int)lround(xs[i] * rect_width(area)) - left, y,
						  (int)lround(xs[i + 1] * rect_width(area)) - left,
						  y + 1},
				    0xffffffff);
	}
}

struct picture shape_of_place(const struct picture_place *place, struct rect area, int disc_side)
{
	struct rect bounds = place_bounds(place, area);

	if (!place->outline.count)
		bounds = rect_centred(size_square(disc_side), bounds);

	struct picture mask = {.bitmap = bitmap_create(rect_size(bounds)),
			       .offset = rect_origin(bounds)};

	if (place->outline.count)
		fill_outline(&mask, place, area);
	else
		shape_rounded(&mask.bitmap, rect_of(mask.bitmap.size), disc_side / 2, 0xffffffff);
	picture_clip(&mask, area);
	return mask;
}

struct depth_grid {
	int depths[SAMPLES + 2][SAMPLES + 2];
	struct point origin;
	int step;
};

static struct point sample_point(const struct depth_grid *grid, int column, int row)
{
	return point_add(grid->origin, (struct point){column * grid->step, row * grid->step});
}

/* Carries depths down and to the right if `way` is 1, and back again if it is -1. */
static void sweep(struct depth_grid *grid, int way)
{
	for (int i = 0, y = way > 0 ? 1 : SAMPLES; i < SAMPLES; i++, y += way) {
		const int *before = grid->depths[y - way];
		int *row = grid->depths[y];

		for (int j = 0, x = way > 0 ? 1 : SAMPLES; j < SAMPLES; j++, x += way)
			row[x] =
				int_min(row[x], int_min(int_min(row[x - way], before[x]) + 2,
							int_min(before[x - 1], before[x + 1]) + 3));
	}
}

struct point shape_inner_point(const struct layered_scene *scene, const struct figure *figure)
{
	struct rect bounds = figure->shown.bounds;
	struct point middle = figure->shown.middle;
	int step = divide_up(int_max(rect_width(bounds), rect_height(bounds)), SAMPLES - 1);
	/* The grid passes through the middle, which wins wherever it is as deep as any. */
	struct point own = {(middle.x - bounds.x0) / step + 1, (middle.y - bounds.y0) / step + 1};
	struct depth_grid grid = {.origin = {middle.x - own.x * step, middle.y - own.y * step},
				  .step = step};
	struct point best = own;

	for (int y = 1; y <= SAMPLES; y++)
		for (int x = 1; x <= SAMPLES; x++)
			if (rect_contains(bounds, sample_point(&grid, x, y)) &&
			    layered_scene_top(scene, sample_point(&grid, x, y)) == figure)
				grid.depths[y][x] = 3 * SAMPLES;
	sweep(&grid, 1);
	sweep(&grid, -1);
	for (int y = 1; y <= SAMPLES; y++)
		for (int x = 1; x <= SAMPLES; x++)
			if (grid.depths[y][x] > grid.depths[best.y][best.x])
				best = (struct point){x, y};
	return sample_point(&grid, best.x, best.y);
}
