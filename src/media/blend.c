#include "media/blend.h"

#include "base/memory.h"

#include <glib.h>
#include <math.h>

/* In each of these, `under` and `top` are levels from 0 to 1. */

static double hard_light(double under, double top)
{
	return top <= 0.5 ? 2 * under * top : 1 - 2 * (1 - under) * (1 - top);
}

static double dodge(double under, double top)
{
	return under <= 0 ? 0 : top >= 1 ? 1 : under / (1 - top);
}

static double burn(double under, double top)
{
	return 1 - dodge(1 - under, 1 - top);
}

static double soft_light(double under, double top, double lightest)
{
	return top <= 0.5 ? under - (1 - 2 * top) * under * (1 - under)
			  : under + (2 * top - 1) * (lightest - under);
}

/* The result may lie outside 0 to 1. */
static double blend_level(enum blend_mode mode, double under, double top)
{
	switch (mode) {
	case BLEND_BEHIND:
		return under;
	case BLEND_MULTIPLY:
		return under * top;
	case BLEND_SCREEN:
		return under + top - under * top;
	case BLEND_OVERLAY:
		return hard_light(top, under); /* NOLINT(readability-suspicious-call-argument) */
	case BLEND_DARKEN:
		return fmin(under, top);
	case BLEND_LIGHTEN:
		return fmax(under, top);
	case BLEND_COLOUR_DODGE:
		return dodge(under, top);
	case BLEND_COLOUR_BURN:
		return burn(under, top);
	case BLEND_LINEAR_DODGE:
		return under + top;
	case BLEND_LINEAR_BURN:
		return under + top - 1;
	case BLEND_HARD_LIGHT:
		return hard_light(under, top);
	case BLEND_SOFT_LIGHT:
		return soft_light(under, top,
				  under <= 0.25 ? ((16 * under - 12) * under + 4) * under
						: sqrt(under));
	case BLEND_PHOTOSHOP_SOFT_LIGHT:
		return soft_light(under, top, sqrt(under));
	case BLEND_VIVID_LIGHT:
		return top <= 0.5 ? burn(under, 2 * top) : dodge(under, 2 * top - 1);
	case BLEND_LINEAR_LIGHT:
		return under + 2 * top - 1;
	case BLEND_PIN_LIGHT:
		return fmax(fmin(under, 2 * top), 2 * top - 1);
	case BLEND_HARD_MIX:
		return under + top > 0.999;
	case BLEND_DIFFERENCE:
		return fabs(under - top);
	case BLEND_EXCLUSION:
		return under + top - 2 * under * top;
	case BLEND_SUBTRACT:
		return under - top;
	case BLEND_DIVIDE:
		return dodge(under, 1 - top);
	case BLEND_GRAIN_MERGE:
		return under + top - 0.5;
	case BLEND_GRAIN_EXTRACT:
		return under - top + 0.5;
	default:
		return top;
	}
}

/* By top << 8 | under. It is made on first use, and stays. */
static const uint8_t *table_of(enum blend_mode mode)
{
	static uint8_t *tables[BLEND_HUE];

	if (g_once_init_enter(&tables[mode])) {
		uint8_t *table = memory_create(256, 256);

		for (int top = 0; top < 256; top++)
			for (int under = 0; under < 256; under++)
				table[top << 8 | under] = (uint8_t)int_clamp(
					(int)lround(255 *
						    blend_level(mode, under / 255.0, top / 255.0)),
					0, 255);
		g_once_init_leave(&tables[mode], table);
	}
	return tables[mode];
}

/* Blue, green and red, which may stray outside 0 to 255. */
struct levels {
	int of[3];
};

static struct levels levels_of(uint32_t colour)
{
	return (struct levels){{colour & 255, colour >> 8 & 255, colour >> 16 & 255}};
}

static int lowest(struct levels colour)
{
	return int_min(colour.of[0], int_min(colour.of[1], colour.of[2]));
}

static int highest(struct levels colour)
{
	return int_max(colour.of[0], int_max(colour.of[1], colour.of[2]));
}

static int luminosity(struct levels colour)
{
	return (28 * colour.of[0] + 151 * colour.of[1] + 77 * colour.of[2] + 128) / 256;
}

/* A colour that would stray is brought towards grey. */
static uint32_t with_luminosity(struct levels colour, int wanted)
{
	int own = luminosity(colour);
	int below = int_max(own - lowest(colour), 1);
	int above = int_max(highest(colour) - own, 1);
	uint32_t result = 0;

	for (int i = 0; i < 3; i++) {
		int offset = colour.of[i] - own;

		if (below > wanted)
			offset = offset * wanted / below;
		else if (above > 255 - wanted)
			offset = offset * (255 - wanted) / above;
		result |= (uint32_t)int_clamp(wanted + offset, 0, 255) << 8 * i;
	}
	return result;
}

static struct levels with_saturation_of(struct levels colour, struct levels model)
{
	int low = lowest(colour);
	int range = int_max(highest(colour) - low, 1);

	for (int i = 0; i < 3; i++)
		colour.of[i] = (colour.of[i] - low) * (highest(model) - lowest(model)) / range;
	return colour;
}

static uint32_t blend_whole(enum blend_mode mode, uint32_t under_colour, uint32_t top_colour)
{
	struct levels under = levels_of(under_colour);
	struct levels top = levels_of(top_colour);

	if (mode == BLEND_HUE)
		return with_luminosity(with_saturation_of(top, under), luminosity(under));
	if (mode == BLEND_SATURATION)
		return with_luminosity(with_saturation_of(under, top), luminosity(under));
	if (mode == BLEND_COLOUR)
		return with_luminosity(top, luminosity(under));
	if (mode == BLEND_LUMINOSITY)
		return with_luminosity(under, luminosity(top));
	return (luminosity(top) < luminosity(under)) == (mode == BLEND_DARKER_COLOUR)
		       ? top_colour
		       : under_colour;
}

static inline uint32_t blend_channels(const uint8_t *table, uint32_t under, uint32_t top)
{
	return (uint32_t)(table[(top & 255) << 8 | (under & 255)] |
			  table[(top & 0xff00) | (under >> 8 & 255)] << 8 |
			  table[(top >> 8 & 0xff00) | (under >> 16 & 255)] << 16);
}

/* The colour of a pixel that has some alpha. The result's own alpha is to be ignored. */
static inline uint32_t colour_of(uint32_t pixel)
{
	if (pixel_alpha(pixel) == 255)
		return pixel;

	uint32_t factor = (255 << 16) / pixel_alpha(pixel);

	return (((pixel & 255) * factor + 0x8000) >> 16) |
	       (((pixel >> 8 & 255) * factor + 0x8000) >> 16 << 8) |
	       (((pixel >> 16 & 255) * factor + 0x8000) >> 16 << 16);
}

static void blend_row(uint32_t *to, const uint32_t *from, int count, struct blending blending)
{
	enum blend_mode mode = blending.mode;
	const uint8_t *table = mode < BLEND_HUE ? table_of(mode) : NULL;

	for (int x = 0; x < count; x++) {
		uint32_t alpha = pixel_alpha(to[x]);

		if (!from[x] || (!alpha && blending.is_atop))
			continue;

		uint32_t strength = (pixel_alpha(from[x]) * (uint32_t)blending.opacity + 127) / 255;
		uint32_t top = 0xff000000 | (strength ? colour_of(from[x]) : 0);
		uint32_t under = alpha ? colour_of(to[x]) : 0;
		uint32_t blended = 0xff000000 | (table ? blend_channels(table, under, top)
						       : blend_whole(mode, under, top));

		/* What the pixel would be under solid paint. */
		if (alpha < 255)
			blended = pixel_mix(blending.is_atop ? 0 : top, blended, alpha);
		to[x] = pixel_mix(to[x], blended, strength);
	}
}

static void erase_row(uint32_t *to, const uint32_t *from, int count, struct blending blending)
{
	for (int x = 0; x < count; x++) {
		uint32_t strength = (pixel_alpha(from[x]) * (uint32_t)blending.opacity + 127) / 255;
		uint32_t kept = to[x];

		if (blending.mode == BLEND_MASK_BEHIND && !blending.is_atop && strength)
			kept = pixel_over(kept, 0xff000000 | colour_of(from[x]));
		to[x] = pixel_scale(kept, blending.mode == BLEND_ERASE ? 255 - strength : strength);
	}
}

static void clear_around(struct bitmap *bitmap, struct rect kept)
{
	struct size size = bitmap->size;

	if (rect_is_empty(kept))
		kept = (struct rect){0};
	bitmap_fill(bitmap, (struct rect){0, 0, size.width, kept.y0}, 0);
	bitmap_fill(bitmap, (struct rect){0, kept.y0, kept.x0, kept.y1}, 0);
	bitmap_fill(bitmap, (struct rect){kept.x1, kept.y0, size.width, kept.y1}, 0);
	bitmap_fill(bitmap, (struct rect){0, kept.y1, size.width, size.height}, 0);
}

void blend_draw(struct bitmap *bitmap, const struct bitmap *top, struct point at,
		struct blending blending)
{
	struct rect area = rect_intersect(rect_at(at, top->size), rect_of(bitmap->size));

	if (blending.mode == BLEND_NORMAL && !blending.is_atop) {
		bitmap_draw(bitmap, top, at, blending.opacity);
		return;
	}
	if (blending.mode > BLEND_ERASE)
		clear_around(bitmap, area);
	for (int y = area.y0; y < area.y1 && area.x0 < area.x1; y++)
		(blend_erases(blending.mode) ? erase_row : blend_row)(
			bitmap_row(bitmap, y) + area.x0,
			bitmap_row(top, y - at.y) + (area.x0 - at.x), rect_width(area), blending);
}
