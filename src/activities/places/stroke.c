#include "activities/places/stroke.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "ui/layout.h"

#include <math.h>

/* Until it is coloured, each pixel holds its nearness to a line, from 0 to NEAREST. */
enum { PATCH_SIDE = 64, NEAREST = 255 };

struct patch_grid {
	struct rect window;
	int columns, rows;
	struct bitmap *patches; /* empty until a line comes near */
	double spread;
};

static uint32_t *pixel_in(const struct patch_grid *grid, int x, int y)
{
	struct point at = {x - grid->window.x0, y - grid->window.y0};
	struct bitmap *patch =
		&grid->patches[at.y / PATCH_SIDE * grid->columns + at.x / PATCH_SIDE];

	if (!patch->pixels)
		*patch = bitmap_create(size_square(PATCH_SIDE));
	return &bitmap_row(patch, at.y % PATCH_SIDE)[at.x % PATCH_SIDE];
}

static double x_at_level(struct picture_point a, struct picture_point b, double y)
{
	double along = (y - a.y) / (b.y - a.y);

	return a.x + CLAMP(along, 0, 1) * (b.x - a.x);
}

/* The ends are in pixels. */
static void draw_edge(const struct patch_grid *grid, struct picture_point a, struct picture_point b)
{
	double spread = grid->spread;
	int top = (int)fmax(fmin(a.y, b.y) - spread, grid->window.y0);
	int foot = (int)fmin(fmax(a.y, b.y) + spread + 1, grid->window.y1);
	bool is_level = fabs(a.y - b.y) < 1;

	for (int y = top; y < foot; y++) {
		double one = is_level ? a.x : x_at_level(a, b, y - spread);
		double other = is_level ? b.x : x_at_level(a, b, y + 1 + spread);
		int start = (int)fmax(fmin(one, other) - spread, grid->window.x0);
		int end = (int)fmin(fmax(one, other) + spread + 1, grid->window.x1);

		for (int x = start; x < end; x++) {
			double far = edge_distance_squared(
				a, b, (struct picture_point){x + 0.5, y + 0.5});

			if (far >= spread * spread)
				continue;

			uint32_t *pixel = pixel_in(grid, x, y);
			uint32_t nearness = (uint32_t)(NEAREST * (1 - sqrt(far) / spread));

			*pixel = MAX(*pixel, nearness);
		}
	}
}

static struct picture_point in_pixels(struct picture_point point, struct rect picture)
{
	return (struct picture_point){picture.x0 + point.x * rect_width(picture),
				      picture.y0 + point.y * rect_height(picture)};
}

/* Corners less than a pixel from the last are left out: a traced coast has a thousand. */
static void draw_outline(const struct patch_grid *grid, struct picture_points outline,
			 struct rect picture)
{
	struct picture_point from = in_pixels(outline.all[outline.count - 1], picture);

	for (int i = 0; i < outline.count; i++) {
		struct picture_point to = in_pixels(outline.all[i], picture);

		if (i < outline.count - 1 && fabs(to.x - from.x) + fabs(to.y - from.y) < 1)
			continue;
		draw_edge(grid, from, to);
		from = to;
	}
}

static void mix_colours(uint32_t colours[NEAREST + 1], const struct stroke_style *style)
{
	for (int i = 0; i <= NEAREST; i++) {
		double nearness = (double)i / NEAREST;
		double line = style->line + 0.5 - (1 - nearness) * style->spread;
		double light = fmin(1.5 * nearness * nearness, 1);

		colours[i] = pixel_over(
			pixel_scale(style->line_colour, (uint32_t)(255 * CLAMP(line, 0, 1))),
			pixel_scale(style->spread_colour, (uint32_t)(255 * light)));
	}
}

static struct stroke colour_patches(const struct patch_grid *grid, const struct stroke_style *style,
				    enum rotation rotation)
{
	int count = grid->columns * grid->rows;
	struct stroke stroke = {.patches = memory_create((size_t)count, sizeof *stroke.patches)};
	uint32_t colours[NEAREST + 1];

	mix_colours(colours, style);
	for (int i = 0; i < count; i++) {
		struct bitmap *patch = &grid->patches[i];
		struct point at = {grid->window.x0 + i % grid->columns * PATCH_SIDE,
				   grid->window.y0 + i / grid->columns * PATCH_SIDE};

		if (!patch->pixels)
			continue;
		for (int pixel = 0; pixel < PATCH_SIDE * PATCH_SIDE; pixel++)
			patch->pixels[pixel] = colours[patch->pixels[pixel]];
		stroke.patches[stroke.count] = cutout_create(patch, at, rotation);
		image_prepare_for_poses(stroke.patches[stroke.count++].image);
	}
	return stroke;
}

struct stroke stroke_draw(const struct picture_points *outlines, int count, struct rect picture,
			  struct rect window, const struct stroke_style *style,
			  enum rotation rotation)
{
	struct patch_grid grid = {.window = window,
				  .columns = divide_up(rect_width(window), PATCH_SIDE),
				  .rows = divide_up(rect_height(window), PATCH_SIDE),
				  .spread = style->spread};

	if (rect_is_empty(window))
		return (struct stroke){0};
	grid.patches =
		memory_create((size_t)grid.columns * (size_t)grid.rows, sizeof *grid.patches);
	for (int i = 0; i < count && !job_is_abandoned(); i++)
		draw_outline(&grid, outlines[i], picture);

	struct stroke stroke = colour_patches(&grid, style, rotation);

	free(grid.patches);
	return stroke;
}

void stroke_finish(struct stroke *stroke)
{
	for (int i = 0; i < stroke->count; i++)
		cutout_finish(&stroke->patches[i]);
	free(stroke->patches);
	*stroke = (struct stroke){0};
}
