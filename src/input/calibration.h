/* Touch calibration: the affine transform from a device's coordinates to the panel's. */
#pragma once

#include "base/error.h"
#include "base/screen.h"

/* Fractions of a device's axes or of the panel's own sides: 0 up to 1, unless out of range. */
struct unit_point {
	double x, y;
};

/* As LIBINPUT_CALIBRATION_MATRIX: x' = m0 x + m1 y + m2, and y' = m3 x + m4 y + m5. */
struct calibration {
	double m[6];
};

#define CALIBRATION_NONE ((struct calibration){.m = {1, 0, 0, 0, 1, 0}})

struct unit_point calibration_apply(const struct calibration *calibration, struct unit_point point);

/* Six numbers with spaces between. The text is the caller's to g_free. */
bool calibration_parse(const char *text, struct calibration *calibration, struct error *error);
char *calibration_print(const struct calibration *calibration);

bool calibration_equal(const struct calibration *a, const struct calibration *b);

/* Whether the matrix is exactly this rotation, as unit_point_to_screen applies it. */
bool calibration_is_rotation(const struct calibration *calibration, enum rotation rotation);

/* The least-squares fit; false if the touches lie on a line, or nearly. */
bool calibration_fit(const struct unit_point *touched, const struct unit_point *targets, int count,
		     struct calibration *calibration);

/* The pixel of the rotated (upright) screen at a point on the panel, clamped to the screen. */
struct point unit_point_to_screen(struct unit_point point, const struct screen *screen);

/* The inverse: the point on the panel at the centre of an upright pixel. */
struct unit_point unit_point_from_screen(struct point at, const struct screen *screen);
