#include "ui/shape.h"

#include <math.h>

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
	return (uint32_t)lrintf(unit_clamp(share) * 255);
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

static uint32_t rounded_coverage(const struct rounded *shape, struct point in)
{
	float distance = edge_distance(shape->radius, in);

	if (shape->blur) {
		float depth = unit_clamp(0.5F - distance / (float)(2 * shape->blur));

		return to_coverage(depth * depth * (3 - 2 * depth));
	}

	uint32_t hole =
		shape->thickness ? to_coverage(0.5F - distance - (float)shape->thickness) : 0;

	return to_coverage(0.5F - distance) - hole;
}

static void blend_span(struct bitmap *bitmap, int y, int x0, int x1, uint32_t colour)
{
	if (!colour || y < 0 || y >= bitmap->size.height)
		return;

	uint32_t *row = bitmap_row(bitmap, y);
	uint32_t beneath = 0;
	uint32_t blended = colour;

	x1 = int_min(x1, bitmap->size.width);
	for (int x = int_max(x0, 0); x < x1; x++) {
		if (row[x] != beneath) {
			beneath = row[x];
			blended = pixel_over(colour, beneath);
		}
		row[x] = blended;
	}
}

/* Paints the row that is `in_y` from the top. Its two ends mirror each other, and all that lies
 * between the corners is alike. */
static void paint_rounded_row(struct bitmap *bitmap, const struct rounded *shape, int y,
			      uint32_t colour)
{
	struct rect area = shape->area;
	struct point in = {-shape->blur, int_min(y - area.y0, area.y1 - 1 - y)};
	int depth = int_max(shape->blur, shape->thickness);
	int varying = in.y < shape->radius ? int_max(shape->radius, depth) : depth;

	for (varying = int_min(varying, rect_width(area) / 2); in.x < varying; in.x++) {
		uint32_t coverage = rounded_coverage(shape, in);

		if (coverage == 255 && !shape->thickness)
			break;

		uint32_t ink = pixel_scale(colour, coverage);

		blend_span(bitmap, y, area.x0 + in.x, area.x0 + in.x + 1, ink);
		blend_span(bitmap, y, area.x1 - in.x - 1, area.x1 - in.x, ink);
	}
	blend_span(bitmap, y, area.x0 + in.x, area.x1 - in.x,
		   pixel_scale(colour, rounded_coverage(shape, in)));
}

static void paint_rounded(struct bitmap *bitmap, struct rounded shape, uint32_t colour)
{
	struct rect reach =
		rect_intersect(rect_inset(shape.area, -shape.blur), rect_of(bitmap->size));

	if (rect_is_empty(shape.area))
		return;
	shape.radius = fitting_radius(shape.area, shape.radius);
	for (int y = reach.y0; y < reach.y1; y++)
		paint_rounded_row(bitmap, &shape, y, colour);
}

void shape_rounded(struct bitmap *bitmap, struct rect area, int radius, uint32_t colour)
{
	paint_rounded(bitmap, (struct rounded){.area = area, .radius = radius}, colour);
}

void shape_outline(struct bitmap *bitmap, struct rect area, int radius, int thickness,
		   uint32_t colour)
{
	if (thickness > 0)
		paint_rounded(bitmap, (struct rounded){area, radius, .thickness = thickness},
			      colour);
}

void shape_shadow(struct bitmap *bitmap, struct rect area, int radius, int blur, uint32_t colour)
{
	paint_rounded(bitmap, (struct rounded){area, int_max(radius, blur), .blur = blur}, colour);
}

/* How far a point, measured from the centre, is from the middle line of an arc. */
static float arc_distance(float x, float y, float radius, float sweep, const float end[2])
{
	float angle = atan2f(x, -y);

	if ((angle < 0 ? angle + 2 * (float)M_PI : angle) <= sweep)
		return fabsf(hypotf(x, y) - radius);
	return fminf(hypotf(x, y + radius), hypotf(x - end[0], y - end[1]));
}

void shape_arc(struct bitmap *bitmap, struct rect area, int thickness, double fraction,
	       uint32_t colour)
{
	struct rect reach = rect_intersect(area, rect_of(bitmap->size));
	float outer = (float)rect_width(area) / 2;
	float half = (float)thickness / 2;
	float hollow = fmaxf(outer - 2 * half - 1, 0);
	float sweep = (float)(2 * M_PI * fraction);
	const float end[2] = {(outer - half) * sinf(sweep), (half - outer) * cosf(sweep)};

	for (int y = reach.y0; y < reach.y1 && fraction > 0; y++) {
		for (int x = reach.x0; x < reach.x1; x++) {
			float dx = (float)(x - area.x0) + 0.5F - outer;
			float dy = (float)(y - area.y0) + 0.5F - outer;
			float squared = dx * dx + dy * dy;

			if (squared < hollow * hollow || squared > (outer + 1) * (outer + 1))
				continue;

			float distance = arc_distance(dx, dy, outer - half, sweep, end);

			blend_span(bitmap, y, x, x + 1,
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
			uint32_t coverage = rounded_coverage(&shape, (struct point){x, y});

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
