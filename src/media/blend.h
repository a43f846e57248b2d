/* Blend modes, as paint programs have them: those of W3C's "Compositing and Blending", and the
 * ones that Photoshop and Krita add. They work on sRGB levels, and not on light. */
#pragma once

#include "raster/bitmap.h"

enum blend_mode {
	BLEND_NORMAL,
	/* Each channel by itself. */
	BLEND_BEHIND,
	BLEND_MULTIPLY,
	BLEND_SCREEN,
	BLEND_OVERLAY,
	BLEND_DARKEN,
	BLEND_LIGHTEN,
	BLEND_COLOUR_DODGE,
	BLEND_COLOUR_BURN,
	BLEND_LINEAR_DODGE,
	BLEND_LINEAR_BURN,
	BLEND_HARD_LIGHT,
	BLEND_SOFT_LIGHT,
	BLEND_PHOTOSHOP_SOFT_LIGHT,
	BLEND_VIVID_LIGHT,
	BLEND_LINEAR_LIGHT,
	BLEND_PIN_LIGHT,
	BLEND_HARD_MIX,
	BLEND_DIFFERENCE,
	BLEND_EXCLUSION,
	BLEND_SUBTRACT,
	BLEND_DIVIDE,
	BLEND_GRAIN_MERGE,
	BLEND_GRAIN_EXTRACT,
	/* The colour as a whole. */
	BLEND_HUE,
	BLEND_SATURATION,
	BLEND_COLOUR,
	BLEND_LUMINOSITY,
	BLEND_DARKER_COLOUR,
	BLEND_LIGHTER_COLOUR,
	/* The top's alpha takes paint away. */
	BLEND_ERASE,
	BLEND_MASK,        /* keeps only what the top covers */
	BLEND_MASK_BEHIND, /* and then puts the top behind that */
};

struct blending {
	enum blend_mode mode;
	int opacity;  /* 0 to 255 */
	bool is_atop; /* it adds no paint where there is none */
};

static inline bool blend_erases(enum blend_mode mode)
{
	return mode >= BLEND_ERASE;
}

/* Whether blending a mixture of two colours is the same as mixing the two, blended. */
static inline bool blend_is_linear(enum blend_mode mode)
{
	return mode <= BLEND_SCREEN || mode == BLEND_EXCLUSION || blend_erases(mode);
}

/* Whether it shows as ordinary paint where there is nothing beneath. */
static inline bool blend_adds_paint(enum blend_mode mode)
{
	return mode != BLEND_ERASE && mode != BLEND_MASK;
}

/* `share` of the way, out of 255, from one pixel to the other. */
static inline uint32_t pixel_mix(uint32_t from, uint32_t to, uint32_t share)
{
	return pixel_from_products((from & 0xff00ff) * (255 - share) + (to & 0xff00ff) * share,
				   (from >> 8 & 0xff00ff) * (255 - share) +
					   (to >> 8 & 0xff00ff) * share);
}

/* As bitmap_draw. Beyond its edges, `top` is taken to be transparent. */
void blend_draw(struct bitmap *bitmap, const struct bitmap *top, struct point at,
		struct blending blending);
