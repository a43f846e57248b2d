#include "activities/sort/default_bin.h"

#include "base/memory.h"

/* A little faint, so that it looks printed on the bin and not like something to pick up. */
enum { EXAMPLE_OPACITY = 230 };

static const uint32_t black = 0xff000000, white = 0xffffffff;

/* They differ in lightness as well as in hue, for those who confuse red and green. Their number and
 * that of the emblems share no factor, so the first 42 bins all differ. */
static const uint32_t colours[] = {0xff1f74b8, 0xffe0632b, 0xff1c9c74, 0xffe8b020,
				   0xffb565a7, 0xff5ab7e3, 0xff8a6238};

/* A polygon or a star, which starts with a point at the top unless it `rests` on an edge. */
static const struct emblem {
	int points;
	bool rests;
	double waist;        /* of a star, as a share of its radius; 0 for a polygon */
	double radius, drop; /* in halves of the square that holds it */
} emblems[] = {
	{.points = 90, .radius = 1},
	{.points = 4, .radius = 1.3, .rests = true},
	{.points = 3, .radius = 1.28, .drop = 0.3},
	{.points = 5, .waist = 0.6, .radius = 1.1, .drop = 0.1},
	{.points = 6, .radius = 1.1, .rests = true},
	{.points = 4, .radius = 1.04},
};

/* From the outline of an emblem of this radius about 0, 0. It is negative inside. */
static double distance_to(const struct emblem *emblem, double radius, double x, double y)
{
	double half = M_PI / emblem->points;
	double angle = fabs(remainder(atan2(x, -y) + (emblem->rests ? half : 0), 2 * half));
	double waist = radius * (emblem->waist > 0 ? emblem->waist : cos(half));
	/* By symmetry, only the edge from one point to the waist beside it counts. */
	double edge_x = waist * cos(half) - radius, edge_y = waist * sin(half);
	double to_x = hypot(x, y) * cos(angle) - radius, to_y = hypot(x, y) * sin(angle);
	double along = (to_x * edge_x + to_y * edge_y) / (edge_x * edge_x + edge_y * edge_y);

	along = fmin(fmax(along, 0), 1);
	return copysign(hypot(to_x - along * edge_x, to_y - along * edge_y),
			to_x * edge_y - to_y * edge_x);
}

static void draw_emblem(struct bitmap *bitmap, struct rect room, const struct emblem *emblem,
			double rounding, uint32_t colour)
{
	double half = size_shorter(rect_size(room)) / 2.0;
	double round = half * rounding;
	double radius = fmax(half * emblem->radius - round / cos(M_PI / emblem->points) * 0.8, 1);
	struct point centre = rect_centre(room);
	struct rect area = rect_intersect(rect_centred(size_square((int)(2.4 * half) + 2), room),
					  rect_of(bitmap->size));

	for (int y = area.y0; y < area.y1; y++) {
		uint32_t *row = bitmap_row(bitmap, y);

		for (int x = area.x0; x < area.x1; x++) {
			double outside = distance_to(emblem, radius, x + 0.5 - centre.x,
						     y + 0.5 - centre.y - half * emblem->drop) -
					 round;
			double cover = fmin(fmax(0.5 - outside, 0), 1);

			row[x] = pixel_over(pixel_scale(colour, (uint32_t)lround(255 * cover)),
					    row[x]);
		}
	}
}

static struct rect within_bin(const struct bin_art *bin, struct rect part)
{
	return rect_shift(part, (struct point){-bin->area.x0, -bin->area.y0});
}

struct size default_bin_example_size(const struct bin_art *bin)
{
	int side = size_shorter(rect_size(bin->face));

	return (struct size){int_clamp(side * 11 / 10, 1, rect_width(bin->face)),
			     int_max(side * 4 / 5, 1)};
}

/* A tub in full colour, with a darker rim and a trough for what has been sorted. */
static void draw_playful(struct bitmap *bitmap, struct rect trough, uint32_t colour)
{
	struct rect whole = rect_of(bitmap->size);
	int side = size_shorter(bitmap->size);
	int rim = int_max(side / 60, 1);

	shape_rounded(bitmap, whole, side / 9, colour_mix(colour, black, 60));
	shape_rounded(bitmap, (struct rect){rim, rim, whole.x1 - rim, whole.y1 - 2 * rim},
		      side / 9 - rim, colour);
	shape_rounded(bitmap, trough, size_shorter(rect_size(trough)) / 4,
		      colour_mix(colour, black, 48));
}

/* A wash of the colour inside a fine line of it. */
static void draw_plain(struct bitmap *bitmap, struct rect trough, uint32_t colour, uint32_t ground)
{
	struct rect whole = rect_of(bitmap->size);

	bitmap_fill(bitmap, whole, colour);
	bitmap_fill(bitmap, rect_inset(whole, int_max(size_shorter(bitmap->size) / 150, 1)),
		    colour_mix(ground, colour, 22));
	bitmap_fill(bitmap, trough, colour_mix(ground, colour, 48));
}

struct bitmap default_bin_draw(const struct sort_art *art, const struct bin_art *bin,
			       const struct bitmap *example)
{
	const struct theme *theme = &art->theme;
	int number = (int)(bin - art->bins);
	uint32_t colour = colours[number % COUNT_OF(colours)];
	const struct emblem *emblem = &emblems[number % COUNT_OF(emblems)];
	struct bitmap bitmap = bitmap_create(rect_size(bin->area));
	struct rect face = within_bin(bin, bin->face);
	struct rect trough = within_bin(bin, bin->token_row);

	if (theme->is_plain) {
		draw_plain(&bitmap, trough, colour, theme->background);
		draw_emblem(&bitmap, face, emblem, 0, colour_mix(theme->background, colour, 130));
	} else {
		draw_playful(&bitmap, trough, colour);
		draw_emblem(&bitmap, face, emblem, 0.14, colour_mix(colour, white, 205));
	}
	face = rect_shift(face, (struct point){0, (int)(rect_height(face) * emblem->drop / 3)});
	bitmap_draw(&bitmap, example, rect_origin(rect_centred(example->size, face)),
		    EXAMPLE_OPACITY);
	return bitmap;
}
