/* Icons are drawn with one round pen on a grid of 24, from paths in a small part of SVG's notation:
 * M, L, C and Z as there; "A x y radius from to" for an arc about a centre, in degrees clockwise
 * from the right; "O x y radius" for a circle; and F, which fills the figure just drawn. */
#include "ui/shape.h"

#include "base/memory.h"
#include "media/stencil.h"

#include <assert.h>
#include <glib.h>
#include <math.h>
#include <stdlib.h>

#define SPEAKER "M3 9.5 L6.5 9.5 L11 5.5 L11 18.5 L6.5 14.5 L3 14.5 Z F "

static const char *const paths[] = {
	[ICON_NONE] = "",
	[ICON_HOME] = "M2.5 11.5 L12 3 L21.5 11.5 M5 9.8 L5 20.5 L9.7 20.5 L9.7 14.5 L14.3 14.5 "
		      "L14.3 20.5 L19 20.5 L19 9.8",
	[ICON_LANGUAGE] = "O12 12 9.5 M2.5 12 L21.5 12 M12 2.5 C6.4 7.5 6.4 16.5 12 21.5 "
			  "C17.6 16.5 17.6 7.5 12 2.5",
	[ICON_ACCESS] = "O12 3.9 1.5 F M4 8 C9 9.6 15 9.6 20 8 M11.2 9.5 L12.8 9.5 L12.8 14 "
			"L11.2 14 Z F M11.2 14 L8.3 21.5 M12.8 14 L15.7 21.5",
	[ICON_TEXT_SIZE] = "M1.5 19.5 L4.8 11 L8.1 19.5 M2.8 17.2 L6.8 17.2 M11.5 19.5 L17 4.5 "
			   "L22.5 19.5 M13.4 15 L20.6 15",
	[ICON_MOTION] = "O16 12 5.5 M4 7 L8.5 7 M2 12 L6.5 12 M4 17 L8.5 17",
	[ICON_MUTE] = SPEAKER "M15.8 9.2 L21.4 14.8 M21.4 9.2 L15.8 14.8",
	[ICON_LOUDER] = SPEAKER "M15 12 L22 12 M18.5 8.5 L18.5 15.5",
	[ICON_QUIETER] = SPEAKER "M15.5 12 L21.5 12",
	[ICON_SPEECH] = "M6 4 L18 4 A18 7.5 3.5 270 360 L21.5 13 A18 13 3.5 0 90 L11.5 16.5 L7 21 "
			"L7 16.5 L6 16.5 A6 13 3.5 90 180 L2.5 7.5 A6 7.5 3.5 180 270 "
			"M8 9.3 L8 11.2 M12 7.6 L12 12.9 M16 9.3 L16 11.2",
	[ICON_PREVIOUS] = "M15 4.5 L7.5 12 L15 19.5",
	[ICON_NEXT] = "M9 4.5 L16.5 12 L9 19.5",
	[ICON_TICK] = "M4 12.8 L9.5 18.3 L20 6.5",
	[ICON_CLOSE] = "M5.5 5.5 L18.5 18.5 M18.5 5.5 L5.5 18.5",
	[ICON_HAND] = "M8.5 15.5 L8.5 4.2 A10.5 4.2 2 180 360 L12.5 10 L18 11.2 "
		      "C19.4 11.5 20.2 12.6 20 14 L19.3 19 C19 20.8 18 21.8 16.2 21.8 L11.8 21.8 "
		      "C10.6 21.8 9.8 21.3 9 20.4 L4.2 15 C3.2 13.6 4.9 12 6.3 13.2 Z",
	[ICON_AGAIN] = "A12 12 8.5 20 315 L20.5 8.5 M20.5 3.3 L20.5 8.5 L15.3 8.5",
	[ICON_PEEK] = "M1.8 12 C6.5 2.8 17.5 2.8 22.2 12 C17.5 21.2 6.5 21.2 1.8 12 O12 12 2.4 F",
	[ICON_NUMBERS] = "M3 8 L7 5.5 L7 18.5 M12.5 8.6 C13 4.4 20.4 4.4 20.4 9.2 "
			 "C20.4 12 16 14.6 12.5 18.5 L21 18.5",
	[ICON_UNDO] = "M8.5 4 L3.5 9 L8.5 14 M3.5 9 L14.5 9 A14.5 14.5 5.5 270 450 L10 20",
	[ICON_HINT] = "M9 17.5 L9 16 A12 9 6.5 135 405 L15 16 L15 17.5 Z M10 21.3 L14 21.3",
	[ICON_FINISH] = "M5 21.5 L5 3 M5 4.5 C10 1.5 14.5 7.5 20 4.5 L20 14 C14.5 17 10 11 5 14",
	[ICON_SWAP] = "M4 7.5 L20 7.5 M16 3.5 L20 7.5 L16 11.5 M20 16.5 L4 16.5 M8 12.5 L4 16.5 "
		      "L8 20.5",
	[ICON_PUZZLE] = "M3.5 3.5 L10 3.5 L10 10 L3.5 10 Z M14 3.5 L20.5 3.5 L20.5 10 L14 10 Z "
			"M3.5 14 L10 14 L10 20.5 L3.5 20.5 Z M14 17.3 L20.5 17.3 M17.7 14.3 "
			"L20.7 17.3 L17.7 20.3",
	[ICON_EXPLORE] = "O12 12 9.5 M15.8 8.2 L13.4 13.4 L8.2 15.8 L10.6 10.6 Z F",
	[ICON_FIND] = "O10.3 10.3 7 M15.5 15.5 L21 21",
	[ICON_SORT] = "M3.5 12.5 L5.3 20.5 L18.7 20.5 L20.5 12.5 M12 3 L12 14.5 M7.8 10.5 L12 14.7 "
		      "L16.2 10.5",
	[ICON_RUN] = "O15.6 4 1.4 F M6 10 L9 7.5 L13.4 8.2 L16.3 12 L20 12 M13.4 8.2 L10.6 14 "
		     "L14.8 16.8 L13.6 21.5 M10.6 14 L8.6 17.6 L4 17.6",
	[ICON_STAR] = "M12 3 L14.7 9 L21.2 9.7 L16.4 14.1 L17.7 20.5 L12 17.3 L6.3 20.5 L7.6 14.1 "
		      "L2.8 9.7 L9.3 9 Z F",
	[ICON_PAN_LEFT] = "M15 7 L7 12 L15 17 Z F",
	[ICON_PAN_UP] = "M7 15 L12 7 L17 15 Z F",
	[ICON_PAN_DOWN] = "M7 9 L12 17 L17 9 Z F",
	[ICON_PAN_RIGHT] = "M9 7 L17 12 L9 17 Z F",
	[ICON_UP] = "M4.5 15.5 L12 8 L19.5 15.5",
	[ICON_DOWN] = "M4.5 8.5 L12 16 L19.5 8.5",
	[ICON_ERASE] = "M8 5 L22 5 L22 19 L8 19 L1.8 12 Z M11.5 9 L17.5 15 M17.5 9 L11.5 15",
	[ICON_LOCK] = "M5 11 L19 11 L19 21 L5 21 Z M8 11 L8 7 A12 7 4 180 360 L16 11 M12 15 L12 17",
	[ICON_WARNING] = "M12 3 L22 20.5 L2 20.5 Z M12 10 L12 14 M12 17.3 L12 17.4",
	[ICON_TARGET] = "O12 12 7 M12 1.8 L12 8 M12 16 L12 22.2 M1.8 12 L8 12 M16 12 L22.2 12",
	[ICON_SOUND] = SPEAKER "M15 8.8 C16.7 10.6 16.7 13.4 15 15.2 M18.2 5.6 "
			       "C21.8 9.2 21.8 14.8 18.2 18.4",
	[ICON_CLOCK] = "O12 12 9.5 M12 6.5 L12 12 L15.8 14.4",
	[ICON_CHART] = "M3 21 L21 21 M6.5 17 L6.5 12 M12 17 L12 4 M17.5 17 L17.5 8.5",
	[ICON_STICK] = "M8.5 9 L8.5 2.5 L15.5 2.5 L15.5 9 M6.5 9 L17.5 9 L17.5 19 L15 21.5 L9 21.5 "
		       "L6.5 19 Z",
	[ICON_POWER] = "A12 13 8.5 305 595 M12 2.5 L12 12",
	[ICON_GALLERY] =
		"M2.5 4.5 L21.5 4.5 L21.5 19.5 L2.5 19.5 Z M2.5 17 L8.5 11 L13.5 16 L16.5 13 "
		"L21.5 17.5 O16.3 8.7 0.9 F",
	[ICON_GRID] = "M3.5 3.5 L10 3.5 L10 10 L3.5 10 Z M14 3.5 L20.5 3.5 L20.5 10 L14 10 Z "
		      "M3.5 14 L10 14 L10 20.5 L3.5 20.5 Z M14 14 L20.5 14 L20.5 20.5 L14 20.5 Z",
	[ICON_ZOOM_IN] = "O10.3 10.3 7.5 M15.8 15.8 L21 21 M7 10.3 L13.6 10.3 M10.3 7 L10.3 13.6",
	[ICON_ZOOM_OUT] = "O10.3 10.3 7.5 M15.8 15.8 L21 21 M7 10.3 L13.6 10.3",
	[ICON_EXPAND] = "M3.5 9 L3.5 3.5 L9 3.5 M15 3.5 L20.5 3.5 L20.5 9 M20.5 15 L20.5 20.5 "
			"L15 20.5 M9 20.5 L3.5 20.5 L3.5 15",
	[ICON_COMPARE] = "M12 3 L12 21 M7 8 L3 12 L7 16 M17 8 L21 12 L17 16",
	[ICON_PAGE] = "M5 2.8 L19 2.8 L19 21.2 L5 21.2 Z M9 8 L15 8 M9 12 L15 12 M9 16 L12.5 16",
	[ICON_JIGSAW] = "M3 7.5 L7.8 7.5 A9.8 4.9 2.7 130 410 L11.8 7.5 L16.5 7.5 L16.5 12.2 "
			"A19.1 14.2 2.7 220 500 L16.5 16.2 L16.5 21 L3 21 Z",
	[ICON_PAIRS] =
		"M11.4 5.2 L21.2 7.4 L18.2 21.2 L8.4 19 Z M13.6 5.6 L12.8 2.8 L2.8 5.6 L6.4 18.6 L8.6 18 "
		"M15.4 10.6 L16.4 13.6 L14.2 15.8 L13.2 12.8 Z F",
	[ICON_QUIZ] = "O12 12 9.5 M8.8 9.4 C9 5.6 15.2 5.6 15.2 9.4 C15.2 11.8 12 11.8 12 13.8 "
		      "M12 17.2 L12 17.3",
	[ICON_ONE_PLAYER] = "O12 7.3 4 M4.5 20.8 C4.5 12.8 19.5 12.8 19.5 20.8",
	[ICON_TWO_PLAYERS] = "O8.3 8 3.4 M2 20 C2 13.2 14.6 13.2 14.6 20 O17.3 8.6 2.4 "
			     "M17 14.8 C20 14.8 22 16.8 22 20",
	[ICON_MORE] = "O4.5 12 0.9 F O12 12 0.9 F O19.5 12 0.9 F",
	[ICON_BACK] = "M20.5 12 L3.5 12 M10.5 5 L3.5 12 L10.5 19",
	[ICON_BACK_MIRRORED] = "M3.5 12 L20.5 12 M13.5 5 L20.5 12 L13.5 19",
	[ICON_PLUS] = "M12 4.5 L12 19.5 M4.5 12 L19.5 12",
	[ICON_PLAY] = "M7.5 4.5 L20 12 L7.5 19.5 Z F",
	[ICON_PAUSE] = "M6.5 5 L9 5 L9 19 L6.5 19 Z F M15 5 L17.5 5 L17.5 19 L15 19 Z F",
	[ICON_FILM] = "M2.5 4.5 L21.5 4.5 L21.5 19.5 L2.5 19.5 Z M10 9 L15 12 L10 15 Z F",
	[ICON_VOICE] =
		"M3 10.5 L3 13.5 M7.5 7 L7.5 17 M12 3 L12 21 M16.5 8 L16.5 16 M21 10.5 L21 13.5",
	[ICON_SUBTITLES] = "M2.5 4.5 L21.5 4.5 L21.5 19.5 L2.5 19.5 Z M6.5 11.5 L8.5 11.5 "
			   "M12 11.5 L17.5 11.5 M6.5 15.5 L12 15.5 M15.5 15.5 L17.5 15.5",
};

enum { GRID = 24, MAX_CORNERS = 96, CURVE_STEPS = 10, DEGREES_A_STEP = 10 };

struct path_point {
	float x, y;
};

struct pen {
	uint8_t *coverage;
	int side;
	float scale, half_width;
	struct path_point figure[MAX_CORNERS]; /* in pixels */
	int count;
};

static void pen_stroke(struct pen *pen, struct path_point a, struct path_point b)
{
	float reach = pen->half_width + 0.5F;
	struct path_point along = {b.x - a.x, b.y - a.y};
	float inverse = 1 / (along.x * along.x + along.y * along.y + 1e-6F);
	struct rect box = rect_intersect((struct rect){(int)(fminf(a.x, b.x) - reach),
						       (int)(fminf(a.y, b.y) - reach),
						       (int)(fmaxf(a.x, b.x) + reach) + 1,
						       (int)(fmaxf(a.y, b.y) + reach) + 1},
					 (struct rect){0, 0, pen->side, pen->side});

	for (int y = box.y0; y < box.y1; y++) {
		uint8_t *row = pen->coverage + y * pen->side;

		for (int x = box.x0; x < box.x1; x++) {
			if (row[x] == 255)
				continue;

			struct path_point p = {(float)x + 0.5F - a.x, (float)y + 0.5F - a.y};
			float t = (p.x * along.x + p.y * along.y) * inverse;

			t = t < 0 ? 0 : t > 1 ? 1 : t;
			p = (struct path_point){p.x - t * along.x, p.y - t * along.y};
			row[x] = (uint8_t)int_clamp(
				(int)((reach - sqrtf(p.x * p.x + p.y * p.y)) * 255), row[x], 255);
		}
	}
}

static void pen_join(struct pen *pen, struct path_point to)
{
	assert(pen->count < MAX_CORNERS);
	if (pen->count)
		pen_stroke(pen, pen->figure[pen->count - 1], to);
	pen->figure[pen->count++] = to;
}

/* The stroke has already smoothed the edge, so whole pixels will do. */
static void pen_fill(struct pen *pen)
{
	for (int y = 0; y < pen->side; y++) {
		float level = (float)y + 0.5F;
		float crossings[MAX_CORNERS];
		int count = 0;

		for (int i = 0; i < pen->count; i++) {
			struct path_point a = pen->figure[i];
			struct path_point b = pen->figure[(i + 1) % pen->count];

			if ((a.y < level) != (b.y < level))
				crossings[count++] =
					a.x + (level - a.y) * (b.x - a.x) / (b.y - a.y);
		}
		for (int x = 0; x < pen->side && count; x++) {
			bool inside = false;

			for (int i = 0; i < count; i++)
				inside ^= crossings[i] < (float)x + 0.5F;
			if (inside)
				pen->coverage[y * pen->side + x] = 255;
		}
	}
}

static float read_number(const char **path)
{
	char *end;
	float number = (float)g_ascii_strtod(*path, &end);

	*path = end;
	return number;
}

static struct path_point read_spot(const struct pen *pen, const char **path)
{
	float x = read_number(path);

	return (struct path_point){x * pen->scale, read_number(path) * pen->scale};
}

static void pen_curve(struct pen *pen, const char **path)
{
	struct path_point knots[4] = {pen->figure[pen->count - 1]};

	for (int i = 1; i < 4; i++)
		knots[i] = read_spot(pen, path);
	for (int step = 1; step <= CURVE_STEPS; step++) {
		float t = (float)step / CURVE_STEPS;
		float s = 1 - t;
		const float weights[4] = {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
		struct path_point to = {0};

		for (int i = 0; i < 4; i++)
			to = (struct path_point){to.x + weights[i] * knots[i].x,
						 to.y + weights[i] * knots[i].y};
		pen_join(pen, to);
	}
}

static void pen_arc(struct pen *pen, const char **path, bool whole)
{
	struct path_point centre = read_spot(pen, path);
	float radius = read_number(path) * pen->scale;
	float from = whole ? 0 : read_number(path);
	float sweep = whole ? 360 : read_number(path) - from;
	int steps = (int)ceilf(sweep / DEGREES_A_STEP);

	if (whole)
		pen->count = 0;
	for (int step = 0; step <= steps; step++) {
		float angle = (from + sweep * (float)step / (float)steps) * (float)(M_PI / 180);

		pen_join(pen, (struct path_point){centre.x + radius * cosf(angle),
						  centre.y + radius * sinf(angle)});
	}
}

static void pen_follow(struct pen *pen, const char *path)
{
	while (*path) {
		char command = *path++;

		if (command == 'M')
			pen->count = 0;
		if (command == 'M' || command == 'L')
			pen_join(pen, read_spot(pen, &path));
		else if (command == 'C')
			pen_curve(pen, &path);
		else if (command == 'A' || command == 'O')
			pen_arc(pen, &path, command == 'O');
		else if (command == 'Z')
			pen_join(pen, pen->figure[0]);
		else if (command == 'F')
			pen_fill(pen);
	}
}

void shape_icon(struct bitmap *bitmap, struct rect area, enum icon icon, uint32_t colour)
{
	int side = int_min(rect_width(area), rect_height(area));

	if (side <= 0)
		return;

	struct pen pen = {.coverage = memory_create((size_t)side, (size_t)side),
			  .side = side,
			  .scale = (float)side / GRID,
			  .half_width = fmaxf(1.05F * (float)side / GRID, 0.65F)};

	pen_follow(&pen, paths[icon]);
	stencil_paint(bitmap, pen.coverage, rect_centred((struct size){side, side}, area), colour);
	free(pen.coverage);
}

struct bitmap badge_render(int side, enum icon icon, uint32_t ground, uint32_t ink)
{
	struct bitmap badge = bitmap_create((struct size){side, side});
	struct rect disc = rect_of(badge.size);

	shape_rounded(&badge, disc, side / 2, ground);
	shape_outline(&badge, disc, side / 2, int_max(side / 18, 1), ink);
	shape_icon(&badge, rect_inset(disc, side / 5), icon, ink);
	return badge;
}
