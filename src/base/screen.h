/* The screen's geometry as the visitor sees it: upright size, rotation and pixel density. */
#pragma once

#include "base/geometry.h"

#include <math.h>

enum { SCREEN_MIN_SIDE = 64, SCREEN_MAX_SIDE = 8192 };

struct screen {
	struct size size;       /* upright, so a turned 1920x1080 panel is 1080x1920 */
	enum rotation rotation; /* from the upright picture to the panel */
	double pixels_per_mm;
	bool is_table; /* it lies flat, and visitors stand at both of its long sides */
};

/* `panel` is in the panel's own pixels. */
static inline struct screen screen_from_panel(struct size panel, enum rotation rotation,
					      double diagonal_inches)
{
	double diagonal_pixels = hypot(panel.width, panel.height);

	return (struct screen){.size = size_rotate(panel, rotation),
			       .rotation = rotation,
			       .pixels_per_mm = diagonal_pixels / (diagonal_inches * 25.4)};
}

static inline int screen_mm(const struct screen *screen, double millimetres)
{
	return (int)lround(millimetres * screen->pixels_per_mm);
}

static inline bool screen_equal(const struct screen *a, const struct screen *b)
{
	return size_equal(a->size, b->size) && a->rotation == b->rotation &&
	       a->is_table == b->is_table && fabs(a->pixels_per_mm - b->pixels_per_mm) < 1e-9;
}
