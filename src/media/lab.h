/* From CIE L*a*b* to sRGB. */
#pragma once

#include "media/colour_space.h"

/* The reference white of print, and of Lab that states no other. */
static const struct chromaticity lab_usual_white = {0.3457, 0.3585};

struct lab {
	float to_linear[3][3]; /* to linear sRGB, from XYZ relative to the white point */
	const uint8_t *levels;
};

/* Adapts from `white`, the values' reference white, to sRGB's D65. */
void lab_init(struct lab *lab, struct chromaticity white);

/* Colours that sRGB lacks are clipped. */
void lab_to_srgb(const struct lab *lab, const float values[3], uint8_t rgb[3]);
