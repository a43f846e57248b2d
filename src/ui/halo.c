#include "ui/halo.h"

#include "base/memory.h"
#include "ui/shape.h"

#include <math.h>
#include <stdlib.h>

/* Distances are in twelfths of a pixel, which makes a diagonal step very nearly whole. */
enum { STRAIGHT = 12, DIAGONAL = 17 };

/* How far each pixel is from the paint, with a border of one pixel so that sweeps need no tests. */
struct distance_field {
	uint16_t *distances;
	struct size size;
};

static uint16_t *field_row(const struct distance_field *field, int y)
{
	return field->distances + (ptrdiff_t)(y + 1) * (field->size.width + 2) + 1;
}

/* A pixel that is partly painted starts part of a step away, which keeps the line smooth. */
static struct distance_field field_create(const struct bitmap *shape, int threshold, int far)
{
	size_t count = (size_t)(shape->size.width + 2) * (size_t)(shape->size.height + 2);
	struct distance_field field = {.distances = memory_resize(NULL, count, sizeof(uint16_t)),
				       .size = shape->size};

	for (size_t i = 0; i < count; i++)
		field.distances[i] = (uint16_t)far;
	for (int y = 0; y < shape->size.height; y++) {
		const uint32_t *pixels = bitmap_row(shape, y);
		uint16_t *row = field_row(&field, y);

		for (int x = 0; x < shape->size.width; x++)
			if ((int)pixel_alpha(pixels[x]) > threshold)
				row[x] =
					(uint16_t)((255 - pixel_alpha(pixels[x])) * STRAIGHT / 256);
	}
	return field;
}

/* Carries distances down and to the right if `way` is 1, and back again if it is -1. */
static void field_sweep(const struct distance_field *field, int way)
{
	struct size size = field->size;

	for (int i = 0, y = way > 0 ? 0 : size.height - 1; i < size.height; i++, y += way) {
		const uint16_t *before = field_row(field, y - way);
		uint16_t *row = field_row(field, y);
		int carried = UINT16_MAX;

		for (int j = 0, x = way > 0 ? 0 : size.width - 1; j < size.width; j++, x += way) {
			int straight = int_min(carried, before[x]) + STRAIGHT;
			int diagonal = int_min(before[x - 1], before[x + 1]) + DIAGONAL;

			carried = int_min(row[x], int_min(straight, diagonal));
			row[x] = (uint16_t)carried;
		}
	}
}

static uint32_t *colours_by_distance(const struct halo_style *style, int far)
{
	uint32_t *colours = memory_create((size_t)far + 1, sizeof *colours);

	for (int i = 0; i < far; i++) {
		double line = fmin(fmax(style->line + 1 - (double)i / STRAIGHT, 0), 1);
		double light = fmin(1.5 * pow(1 - (double)i / far, 2), 1);

		colours[i] = pixel_over(pixel_scale(style->line_colour, (uint32_t)(255 * line)),
					pixel_scale(style->spread_colour, (uint32_t)(255 * light)));
	}
	return colours;
}

static bool is_on_rim(const struct distance_field *field, int x, int y)
{
	const uint16_t *row = field_row(field, y);

	return row[x - 1] >= STRAIGHT || row[x + 1] >= STRAIGHT ||
	       field_row(field, y - 1)[x] >= STRAIGHT || field_row(field, y + 1)[x] >= STRAIGHT;
}

void halo_replace(struct bitmap *shape, int threshold, const struct halo_style *style)
{
	int far = int_max(style->spread, 2) * STRAIGHT;
	struct distance_field field = field_create(shape, threshold, far);
	uint32_t *colours = colours_by_distance(style, far);

	field_sweep(&field, 1);
	field_sweep(&field, -1);
	for (int y = 0; y < shape->size.height; y++) {
		const uint16_t *distances = field_row(&field, y);
		uint32_t *row = bitmap_row(shape, y);

		for (int x = 0; x < shape->size.width; x++) {
			uint32_t clear = 255 - pixel_alpha(row[x]);

			if (distances[x] < far && clear &&
			    (distances[x] >= STRAIGHT || is_on_rim(&field, x, y)))
				row[x] = pixel_scale(colours[distances[x]], clear);
			else if (row[x]) /* pages that were never written take no memory */
				row[x] = 0;
		}
	}
	free(colours);
	free(field.distances);
}

struct bitmap halo_around(const struct bitmap *picture, const struct halo_style *style)
{
	struct bitmap shape =
		bitmap_create(rect_size(rect_inset(rect_of(picture->size), -style->spread)));

	bitmap_draw(&shape, picture, (struct point){style->spread, style->spread}, 255);
	halo_replace(&shape, DEFAULT_THRESHOLD, style);
	return shape;
}

struct halo_style halo_glow_style(const struct screen *screen, const struct theme *theme)
{
	int side = int_min(screen->size.width, screen->size.height);

	return (struct halo_style){.line = fmax(side / 300.0, 1.5),
				   .spread = int_max(side / 45, 9),
				   .line_colour = colour_mix(theme->accent, 0xffffffff, 215),
				   .spread_colour = theme->accent};
}
