#include "activities/jigsaw/piece_art.h"

#include "activities/jigsaw/edge_distance.h"

#include <math.h>
#include <string.h>

/* In pixels. */
struct piece_style {
	float bevel, blur;
	struct point shadow_offset;
};

static struct piece_style style_of(const struct jigsaw_cut *cut)
{
	float side = (float)cut_shorter(cut);
	float blur = fminf(fmaxf(side / 26, 2), 12);

	return (struct piece_style){
		.bevel = fminf(fmaxf(side / 24, 2.5F), 11),
		.blur = blur,
		.shadow_offset = {(int)(blur * 0.3F + 0.5F), (int)(blur * 0.55F + 0.5F)}};
}

static float unit_clamp(float value)
{
	return value < 0 ? 0 : value > 1 ? 1 : value;
}

/* Rises smoothly from 0 to `most` as the distance goes from `low` to `high`. */
static uint32_t ramp(float distance, float low, float high, int most)
{
	float t = unit_clamp((distance - low) / (high - low));

	return (uint32_t)(t * t * (3 - 2 * t) * (float)most + 0.5F);
}

static struct edge_distances measure(const struct jigsaw_cut *cut, int piece, enum rotation turn,
				     int shrink, float reach, int margin)
{
	struct piece_outline outline;

	cut_outline(cut, piece, &outline);
	for (int i = 0; i < outline.count; i++)
		outline.points[i] =
			vector_scale(vector_turn(outline.points[i], 90 * turn), 1.0 / shrink);
	return edge_distances_measure(&outline, reach, margin);
}

/* The picture's pixels in an area of the turned picture; clear beyond its edges. */
static struct bitmap copy_turned(const struct bitmap *picture, struct rect area, enum rotation turn)
{
	struct rect upright = rect_rotate(area, (struct size){0}, rotation_inverse(turn));
	struct rect held = rect_intersect(upright, rect_of(picture->size));
	struct bitmap part = bitmap_create(rect_size(upright));

	for (int y = held.y0; y < held.y1 && held.x0 < held.x1; y++)
		memcpy(bitmap_row(&part, y - upright.y0) + (held.x0 - upright.x0),
		       bitmap_row(picture, y) + held.x0,
		       (size_t)rect_width(held) * sizeof *part.pixels);
	if (turn == ROTATE_0)
		return part;

	struct bitmap turned = bitmap_rotate(&part, turn);

	bitmap_finish(&part);
	return turned;
}

/* The edge is rounded off: lit where it slopes towards the light, shaded where it slopes away, and
 * dark right in the cut. It is solid wherever the pixel's middle is inside, and fades only outside,
 * so that nothing shows through between two pieces. */
static uint32_t shade_edge(uint32_t pixel, const float *distance, int stride, float bevel)
{
	float slope = unit_clamp(1 - *distance / bevel);
	float inward_x = (distance[1] - distance[-1]) / 2;
	float inward_y = (distance[stride] - distance[-stride]) / 2;
	float light = (0.55F * inward_x + 0.83F * inward_y) * slope * (0.4F + 0.6F * slope);
	float groove = unit_clamp(0.85F - *distance * 0.8F);
	uint32_t white = (uint32_t)(unit_clamp(light) * 175);
	uint32_t black = (uint32_t)(unit_clamp(unit_clamp(-light) * 0.58F + groove * 0.5F) * 255);

	if (!pixel)
		return 0;
	pixel = pixel_over(black << 24, pixel_over(white * 0x01010101, pixel));
	return pixel_scale(pixel, (uint32_t)(unit_clamp(*distance + 1) * 255));
}

static struct picture draw_face(const struct edge_distances *distances, struct rect area,
				struct bitmap bitmap, float bevel)
{
	int stride = rect_width(distances->area);

	for (int y = 0; y < bitmap.size.height; y++) {
		const float *row = edge_distances_at(distances, area.x0, area.y0 + y);
		uint32_t *pixels = bitmap_row(&bitmap, y);

		for (int x = 0; x < bitmap.size.width; x++)
			if (row[x] <= -1)
				pixels[x] = 0;
			else if (row[x] < bevel)
				pixels[x] = shade_edge(pixels[x], &row[x], stride, bevel);
	}
	return (struct picture){.bitmap = bitmap, .offset = rect_origin(area)};
}

/* One colour, which fades from its full strength at `high` to nothing at `low`. */
static struct picture draw_soft(const struct edge_distances *distances, float low, float high,
				uint32_t colour)
{
	struct bitmap bitmap = bitmap_create(rect_size(distances->area));
	int64_t count = rect_area(distances->area);

	for (int64_t i = 0; i < count; i++)
		if (distances->all[i] >= high)
			bitmap.pixels[i] = colour;
		else if (distances->all[i] > low)
			bitmap.pixels[i] =
				pixel_scale(colour, ramp(distances->all[i], low, high, 255));
	return (struct picture){.bitmap = bitmap, .offset = rect_origin(distances->area)};
}

struct piece_drawing piece_draw(const struct jigsaw_cut *cut, const struct bitmap *picture,
				int piece, enum rotation turn)
{
	struct piece_style style = style_of(cut);
	int margin = (int)ceilf(style.blur);
	struct edge_distances distances =
		measure(cut, piece, turn, 1, fmaxf(style.bevel + 1, style.blur), margin);
	struct rect area = rect_inset(distances.area, margin - 1);
	struct piece_drawing drawing = {
		.face = draw_face(&distances, area, copy_turned(picture, area, turn), style.bevel),
		.resting = draw_soft(&distances, -style.blur, style.blur / 2,
				     (uint32_t)MAX_SHADOW_ALPHA << 24)};

	drawing.resting.offset = point_add(drawing.resting.offset, style.shadow_offset);
	bitmap_draw(&drawing.resting.bitmap, &drawing.face.bitmap,
		    point_subtract(drawing.face.offset, drawing.resting.offset), 255);
	edge_distances_finish(&distances);
	return drawing;
}

int piece_blur_scale(const struct jigsaw_cut *cut)
{
	return int_clamp((int)(cut_shorter(cut) / 30), 3, 12);
}

/* `low` and `high` are in the small picture's own pixels. */
static struct picture draw_blurred(const struct jigsaw_cut *cut, int piece, enum rotation turn,
				   float low, float high, uint32_t colour)
{
	struct edge_distances distances = measure(cut, piece, turn, piece_blur_scale(cut),
						  fmaxf(-low, high), (int)ceilf(-low));
	struct picture picture = draw_soft(&distances, low, high, colour);

	edge_distances_finish(&distances);
	return picture;
}

struct picture piece_draw_shadow(const struct jigsaw_cut *cut, int piece, enum rotation turn)
{
	return draw_blurred(cut, piece, turn, -2, 1.5F, (uint32_t)MAX_SHADOW_ALPHA << 24);
}

struct picture piece_draw_glow(const struct jigsaw_cut *cut, int piece, enum rotation turn,
			       uint32_t colour)
{
	return draw_blurred(cut, piece, turn, -2.6F, -0.6F, colour);
}

static void draw_line_around(const struct jigsaw_cut *cut, int piece, struct bitmap *bitmap,
			     struct point at, uint32_t colour)
{
	const float reach = 1.3F;
	struct edge_distances distances = measure(cut, piece, ROTATE_0, 1, reach, 2);
	struct rect area = rect_intersect(distances.area, rect_inset(rect_of(cut->picture), 1));

	for (int y = area.y0; y < area.y1; y++)
		for (int x = area.x0; x < area.x1; x++) {
			float strength = reach - fabsf(*edge_distances_at(&distances, x, y));
			uint32_t *pixel = bitmap_row(bitmap, at.y + y) + at.x + x;

			if (strength > 0)
				*pixel = pixel_over(
					pixel_scale(colour, (uint32_t)(unit_clamp(strength) * 255)),
					*pixel);
		}
	edge_distances_finish(&distances);
}

/* Every cut lies beside one of the pieces on the dark squares of a chessboard. */
void cut_draw_lines(const struct jigsaw_cut *cut, struct bitmap *bitmap, struct point at,
		    uint32_t colour)
{
	for (int piece = 0; piece < cut_count(cut); piece++)
		if ((piece % cut->grid.width + piece / cut->grid.width) % 2)
			draw_line_around(cut, piece, bitmap, at, colour);
}
