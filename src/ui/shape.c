#include "ui/shape.h"

#include <math.h>
#include <string.h>

/* A rounded rectangle, painted by each pixel's distance from its edge. */
struct rounded {
	struct rect area;
	int radius;
	int thickness; /* of an outline; 0 to fill */
	int blur;      /* how far a shadow fades on each side of the edge; 0 for a crisp edge */
};

static float unit_clamp(float value)
{
	return value < 0 ? 0 : value > 1 ? 1 : value;
}

static uint32_t to_coverage(float share)
{
	return (uint32_t)(unit_clamp(share) * 255 + 0.5F);
}

static int fitting_radius(struct rect area, int radius)
{
	return int_clamp(radius, 0, int_min(rect_width(area), rect_height(area)) / 2);
}

/* For the pixel that lies `in` from the nearest corner of the area. Negative inside. */
static float edge_distance(int radius, struct point in)
{
	float dx = (float)(radius - in.x) - 0.5F;
	float dy = (float)(radius - in.y) - 0.5F;

	if (dx > 0 && dy > 0)
		return sqrtf(dx * dx + dy * dy) - (float)radius;
	return (dx > dy ? dx : dy) - (float)radius;
}

static inline uint32_t rounded_coverage(const struct rounded *shape, float distance)
{
	if (shape->blur) {
		float depth = unit_clamp(0.5F - distance / (float)(2 * shape->blur));

		return to_coverage(depth * depth * (3 - 2 * depth));
	}

	uint32_t hole =
		shape->thickness ? to_coverage(0.5F - distance - (float)shape->thickness) : 0;

	return to_coverage(0.5F - distance) - hole;
}

/* NULL if the bitmap has no such row. */
static uint32_t *row_within(const struct bitmap *bitmap, int y)
{
	return y >= 0 && y < bitmap->size.height ? bitmap_row(bitmap, y) : NULL;
}

static inline void blend_pixel(uint32_t *row, int width, int x, uint32_t colour)
{
	if (row && x >= 0 && x < width)
		row[x] = row[x] ? pixel_over(colour, row[x]) : colour;
}

static void blend_span(struct bitmap *bitmap, int y, int x0, int x1, uint32_t colour)
{
	struct rect span = rect_intersect((struct rect){x0, y, x1, y + 1}, rect_of(bitmap->size));

	if (!colour || rect_is_empty(span))
		return;

	uint32_t *pixels = bitmap_row(bitmap, y) + span.x0;
	int count = rect_width(span);

	/* What lies beneath is nearly always of one colour. */
	if (pixel_alpha(colour) == 255 || !memcmp(pixels, pixels + 1, (count - 1) * sizeof *pixels))
		bitmap_fill(bitmap, span, pixel_over(colour, *pixels));
	else
		for (int x = 0; x < count; x++)
			pixels[x] = pixel_over(colour, pixels[x]);
}

/* How far from the side the row that is `in_y` from the top may begin to be painted. */
static int first_painted(const struct rounded *shape, int in_y)
{
	float outer = (float)(shape->radius + shape->blur + 1);
	float dy = (float)int_max(shape->radius - in_y - 1, 0);

	return int_max(shape->radius - (int)sqrtf(outer * outer - dy * dy) - 1, -shape->blur);
}

/* Paints row `y`, and row `twin`, which is as far from the top or the bottom, or else is -1. Their
 * two ends mirror each other, and all that lies between the edges is alike. */
static void paint_rounded_rows(struct bitmap *bitmap, struct rounded shape, int y, int twin,
			       uint32_t colour)
{
	struct rect area = shape.area;
	int width = bitmap->size.width;
	int in_y = int_min(y - area.y0, area.y1 - 1 - y);
	int depth = int_max(shape.blur, shape.thickness);
	int varying = int_min(int_max(shape.radius, depth), rect_width(area) / 2);
	int in_x = int_min(first_painted(&shape, in_y), varying);
	uint32_t *rows[] = {row_within(bitmap, y), row_within(bitmap, twin)};
	uint32_t ink;

	for (;; in_x++) {
		float distance = edge_distance(shape.radius, (struct point){in_x, in_y});

		ink = pixel_scale(colour, rounded_coverage(&shape, distance));
		if (in_x == varying || distance <= -0.5F - (float)depth)
			break;
#pragma GCC unroll 2
		for (int i = 0; i < 2; i++) {
			blend_pixel(rows[i], width, area.x0 + in_x, ink);
			blend_pixel(rows[i], width, area.x1 - in_x - 1, ink);
		}
	}
	blend_span(bitmap, y, area.x0 + in_x, area.x1 - in_x, ink);
	blend_span(bitmap, twin, area.x0 + in_x, area.x1 - in_x, ink);
}

/* Between the corners, rows that start alike end alike. */
static void paint_straight_rows(struct bitmap *bitmap, const struct rounded *shape,
				struct rect part, uint32_t colour)
{
	size_t bytes = (size_t)rect_width(part) * sizeof *bitmap->pixels;

	for (int y = part.y0, end; y < part.y1; y = end) {
		const uint32_t *first = bitmap_row(bitmap, y) + part.x0;

		for (end = y + 1; end < part.y1; end++)
			if (memcmp(first, bitmap_row(bitmap, end) + part.x0, bytes) != 0)
				break;
		paint_rounded_rows(bitmap, *shape, y, -1, colour);
		for (int copy = y + 1; copy < end; copy++)
			memcpy(bitmap_row(bitmap, copy) + part.x0, first, bytes);
	}
}

static void paint_rounded(struct bitmap *bitmap, struct rounded shape, uint32_t colour)
{
	struct rect area = shape.area;

	if (rect_is_empty(area))
		return;
	shape.radius = fitting_radius(area, shape.radius);

	int curved = int_min(int_max(shape.radius, int_max(shape.blur, shape.thickness)),
			     rect_height(area) / 2);
	struct rect straight = rect_intersect((struct rect){area.x0 - shape.blur, area.y0 + curved,
							    area.x1 + shape.blur, area.y1 - curved},
					      rect_of(bitmap->size));

	for (int in_y = -shape.blur; in_y < curved; in_y++)
		paint_rounded_rows(bitmap, shape, area.y0 + in_y, area.y1 - 1 - in_y, colour);
	if (!rect_is_empty(straight))
		paint_straight_rows(bitmap, &shape, straight, colour);
}

void shape_rounded(struct bitmap *bitmap, struct rect area, int radius, uint32_t colour)
{
	paint_rounded(bitmap, (struct rounded){.area = area, .radius = radius}, colour);
}

void shape_outline(struct bitmap *bitmap, struct rect area, int radius, int thickness,
		   uint32_t colour)
{
	if (thickness > 0)
		paint_rounded(
			bitmap,
			(struct rounded){.area = area, .radius = radius, .thickness = thickness},
			colour);
}

void shape_shadow(struct bitmap *bitmap, struct rect area, int radius, int blur, uint32_t colour)
{
	paint_rounded(bitmap,
		      (struct rounded){.area = area, .radius = int_max(radius, blur), .blur = blur},
		      colour);
}

/* Its middle line, from its centre. */
struct arc {
	float radius;
	float end_x, end_y;
	bool past_half;
};

static float length_of(float x, float y)
{
	return sqrtf(x * x + y * y);
}

static float arc_distance(const struct arc *arc, float x, float y)
{
	bool after_start = x >= 0;
	bool before_end = x * arc->end_y >= y * arc->end_x;

	if (arc->past_half ? after_start || before_end : after_start && before_end)
		return fabsf(length_of(x, y) - arc->radius);
	return fminf(length_of(x, y + arc->radius), length_of(x - arc->end_x, y - arc->end_y));
}

/* Half the width of a disc, at `y` from its centre. */
static float half_chord(float radius, float y)
{
	return radius > fabsf(y) ? sqrtf(radius * radius - y * y) : 0;
}

void shape_arc(struct bitmap *bitmap, struct rect area, int thickness, double fraction,
	       uint32_t colour)
{
	int side = rect_width(area);
	float outer = (float)side / 2;
	float half = (float)thickness / 2;
	float sweep = (float)(2 * M_PI * fraction);
	struct arc arc = {.radius = outer - half,
			  .end_x = (outer - half) * sinf(sweep),
			  .end_y = (half - outer) * cosf(sweep),
			  .past_half = fraction > 0.5};

	for (int y = 0; y < side && fraction > 0; y++) {
		uint32_t *row = row_within(bitmap, area.y0 + y);
		float dy = (float)y + 0.5F - outer;
		int start = int_max((int)(outer - half_chord(outer + 1, dy)), 0);
		int hollow = (int)(outer - half_chord(outer - 2 * half - 1, dy)) + 1;

		for (int x = start; x < side - start; x++) {
			if (x == hollow)
				x = int_max(x, side - hollow);

			float distance = arc_distance(&arc, (float)x + 0.5F - outer, dy);

			blend_pixel(row, bitmap->size.width, area.x0 + x,
				    pixel_scale(colour, to_coverage(half + 0.5F - distance)));
		}
	}
}

void shape_round_corners(struct bitmap *bitmap, int radius)
{
	struct rounded shape = {.radius = fitting_radius(rect_of(bitmap->size), radius)};
	int last = bitmap->size.width - 1;

	for (int y = 0; y < shape.radius; y++) {
		uint32_t *rows[] = {bitmap_row(bitmap, y),
				    bitmap_row(bitmap, bitmap->size.height - 1 - y)};

		for (int x = 0; x < shape.radius; x++) {
			uint32_t coverage = rounded_coverage(
				&shape, edge_distance(shape.radius, (struct point){x, y}));

			for (int i = 0; i < 2; i++) {
				rows[i][x] = pixel_scale(rows[i][x], coverage);
				rows[i][last - x] = pixel_scale(rows[i][last - x], coverage);
			}
		}
	}
}

uint32_t colour_mix(uint32_t from, uint32_t to, int amount)
{
	uint32_t share = (uint32_t)int_clamp(amount, 0, 255);
	uint32_t rest = 255 - share;

	return 0xff000000 |
	       pixel_from_products((from & 0x00ff00ff) * rest + (to & 0x00ff00ff) * share,
				   (from >> 8 & 0xff) * rest + (to >> 8 & 0xff) * share);
}
