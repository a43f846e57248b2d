#include "input/calibration.h"

#include "base/memory.h"
#include "input/words.h"

#include <glib.h>

enum { LARGEST_FACTOR = 1000 };

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point spot)
{
	const double *m = calibration->m;

	return (struct unit_point){m[0] * spot.x + m[1] * spot.y + m[2],
				   m[3] * spot.x + m[4] * spot.y + m[5]};
}

bool calibration_parse(const char *text, struct calibration *calibration, struct error *error)
{
	g_autofree char *copy = g_strdup(text);
	struct calibration read;
	int count = 0;
	char *state;
	char *word = strtok_r(copy, " \t\n\"", &state);

	for (; word && count < COUNT_OF(read.m); word = strtok_r(NULL, " \t\n\"", &state))
		if (!word_decimal(word, -LARGEST_FACTOR, LARGEST_FACTOR, &read.m[count++], error))
			return false;
	if (word || count < COUNT_OF(read.m))
		return error_set(error, "expected six numbers, such as 1 0 0 0 1 0");
	if (fabs(read.m[0] * read.m[4] - read.m[1] * read.m[3]) < 1e-6)
		return error_set(error, "this puts every touch on one line: run vitrine calibrate");
	*calibration = read;
	return true;
}

char *calibration_print(const struct calibration *calibration)
{
	GString *text = g_string_new(NULL);
	char number[G_ASCII_DTOSTR_BUF_SIZE];

	for (int i = 0; i < COUNT_OF(calibration->m); i++)
		g_string_append_printf(
			text, "%s%s", i ? " " : "",
			g_ascii_formatd(number, sizeof number, "%.6f", calibration->m[i]));
	return g_string_free(text, FALSE);
}

bool calibration_equal(const struct calibration *a, const struct calibration *b)
{
	for (int i = 0; i < COUNT_OF(a->m); i++)
		if (fabs(a->m[i] - b->m[i]) > 1e-9)
			return false;
	return true;
}

bool calibration_is_turn(const struct calibration *calibration, enum rotation rotation)
{
	static const struct calibration turns[] = {
		[ROTATE_0] = {{1, 0, 0, 0, 1, 0}},
		[ROTATE_90] = {{0, 1, 0, -1, 0, 1}},
		[ROTATE_180] = {{-1, 0, 1, 0, -1, 1}},
		[ROTATE_270] = {{0, -1, 1, 1, 0, 0}},
	};

	return calibration_equal(calibration, &turns[rotation]);
}

static struct unit_point mean(const struct unit_point *spots, int count)
{
	struct unit_point sum = {0};

	for (int i = 0; i < count; i++)
		sum = (struct unit_point){sum.x + spots[i].x, sum.y + spots[i].y};
	return (struct unit_point){sum.x / count, sum.y / count};
}

struct covariance {
	double xx, xy, yx, yy;
};

static struct covariance covariance(const struct unit_point *a, const struct unit_point *b,
				    int count)
{
	struct unit_point a_mean = mean(a, count);
	struct unit_point b_mean = mean(b, count);
	struct covariance sum = {0};

	for (int i = 0; i < count; i++) {
		sum.xx += (a[i].x - a_mean.x) * (b[i].x - b_mean.x) / count;
		sum.xy += (a[i].x - a_mean.x) * (b[i].y - b_mean.y) / count;
		sum.yx += (a[i].y - a_mean.y) * (b[i].x - b_mean.x) / count;
		sum.yy += (a[i].y - a_mean.y) * (b[i].y - b_mean.y) / count;
	}
	return sum;
}

bool calibration_fit(const struct unit_point *touched, const struct unit_point *targets, int count,
		     struct calibration *calibration)
{
	struct covariance own = covariance(touched, touched, count);
	struct covariance both = covariance(targets, touched, count);
	double determinant = own.xx * own.yy - own.xy * own.yx;

	/* Touches that span a tenth of each axis give about this much. */
	if (determinant < 2e-6)
		return false;
	*calibration =
		(struct calibration){.m = {
					     (both.xx * own.yy - both.xy * own.xy) / determinant,
					     (both.xy * own.xx - both.xx * own.xy) / determinant,
					     0,
					     (both.yx * own.yy - both.yy * own.xy) / determinant,
					     (both.yy * own.xx - both.yx * own.xy) / determinant,
					     0,
				     }};

	struct unit_point from = calibration_apply(calibration, mean(touched, count));
	struct unit_point to = mean(targets, count);

	calibration->m[2] = to.x - from.x;
	calibration->m[5] = to.y - from.y;
	return true;
}

/* The nudge keeps 340 / 800 * 800 from becoming 339. */
static int pixel_at(double fraction, int side)
{
	return (int)fmin(fmax(floor(fraction * side + 1e-7), 0), side - 1);
}

struct point spot_to_screen(struct unit_point spot, const struct screen *screen)
{
	struct size panel = size_rotate(screen->size, screen->rotation);
	struct point at = {pixel_at(spot.x, panel.width), pixel_at(spot.y, panel.height)};

	return point_rotate(at, panel, rotation_inverse(screen->rotation));
}

struct unit_point spot_from_screen(struct point at, const struct screen *screen)
{
	struct size panel = size_rotate(screen->size, screen->rotation);

	at = point_rotate(at, screen->size, screen->rotation);
	return (struct unit_point){(at.x + 0.5) / panel.width, (at.y + 0.5) / panel.height};
}
