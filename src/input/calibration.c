#include "input/calibration.h"

#include "base/memory.h"
#include "input/words.h"

#include <glib.h>

enum { MAX_COEFFICIENT = 1000 };

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point point)
{
	const double *m = calibration->m;

	return (struct unit_point){m[0] * point.x + m[1] * point.y + m[2],
				   m[3] * point.x + m[4] * point.y + m[5]};
}

bool calibration_parse(const char *text, struct calibration *calibration, struct error *error)
{
	g_autofree char *copy = g_strdup(text);
	struct calibration read;
	int count = 0;
	char *state;
	char *word = strtok_r(copy, " \t\n\"", &state);

	for (; word && count < COUNT_OF(read.m); word = strtok_r(NULL, " \t\n\"", &state))
		if (!word_decimal(word, -MAX_COEFFICIENT, MAX_COEFFICIENT, &read.m[count++], error))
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

bool calibration_is_rotation(const struct calibration *calibration, enum rotation rotation)
{
	static const struct calibration rotations[] = {
		[ROTATE_0] = {.m = {1, 0, 0, 0, 1, 0}},
		[ROTATE_90] = {.m = {0, 1, 0, -1, 0, 1}},
		[ROTATE_180] = {.m = {-1, 0, 1, 0, -1, 1}},
		[ROTATE_270] = {.m = {0, -1, 1, 1, 0, 0}},
	};

	return calibration_equal(calibration, &rotations[rotation]);
}

static struct unit_point mean(const struct unit_point *points, int count)
{
	struct unit_point sum = {0};

	for (int i = 0; i < count; i++)
		sum = (struct unit_point){sum.x + points[i].x, sum.y + points[i].y};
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
	struct covariance auto_cov = covariance(touched, touched, count);
	struct covariance cross_cov = covariance(targets, touched, count);
	double determinant = auto_cov.xx * auto_cov.yy - auto_cov.xy * auto_cov.yx;

	/* Touches that span a tenth of each axis give about this much. */
	if (determinant < 2e-6)
		return false;
	*calibration = (struct calibration){
		.m = {
			(cross_cov.xx * auto_cov.yy - cross_cov.xy * auto_cov.xy) / determinant,
			(cross_cov.xy * auto_cov.xx - cross_cov.xx * auto_cov.xy) / determinant,
			0,
			(cross_cov.yx * auto_cov.yy - cross_cov.yy * auto_cov.xy) / determinant,
			(cross_cov.yy * auto_cov.xx - cross_cov.yx * auto_cov.xy) / determinant,
			0,
		}};

	struct unit_point from = calibration_apply(calibration, mean(touched, count));
	struct unit_point to = mean(targets, count);

	calibration->m[2] = to.x - from.x;
	calibration->m[5] = to.y - from.y;
	return true;
}

/* The epsilon keeps 340 / 800 * 800 from becoming 339. */
static int pixel_at(double fraction, int side)
{
	return (int)fmin(fmax(floor(fraction * side + 1e-7), 0), side - 1);
}

struct point unit_point_to_screen(struct unit_point point, const struct screen *screen)
{
	struct size panel = size_rotate(screen->size, screen->rotation);
	struct point at = {pixel_at(point.x, panel.width), pixel_at(point.y, panel.height)};

	return point_rotate(at, panel, rotation_inverse(screen->rotation));
}

struct unit_point unit_point_from_screen(struct point at, const struct screen *screen)
{
	struct size panel = size_rotate(screen->size, screen->rotation);

	at = point_rotate(at, screen->size, screen->rotation);
	return (struct unit_point){(at.x + 0.5) / panel.width, (at.y + 0.5) / panel.height};
}
