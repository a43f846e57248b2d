/* Colour management: converts from a picture's ICC profile to sRGB, with Little CMS. A NULL colour
 * means no conversion, and every function accepts it. A colour may be shared between threads. */
#pragma once

#include "base/error.h"
#include "media/colour_space.h"
#include "raster/bitmap.h"

#include <glib.h>

enum colour_model { COLOUR_RGB, COLOUR_GREY, COLOUR_CMYK };

struct colour;

/* `deep` says that the samples have 16 bits. Gives NULL for sRGB, and, as browsers do, for a
 * profile that is broken or meant for another model. Fails only when the library is missing. */
bool colour_acquire(GBytes *profile, enum colour_model model, bool deep, struct colour **colour,
		    struct error *error);
void colour_release(struct colour *colour);

/* Builds an ICC profile for `space`. Leaves `*profile` alone, at no cost, if the space is sRGB or
 * the model CMYK. Fails only when the library is missing. */
bool colour_make_profile(const struct colour_space *space, enum colour_model model,
			 GBytes **profile, struct error *error);

/* 16-bit samples that are linear, or nearly, would lose shadow detail if truncated to 8 bits. For
 * those, returns a lookup table to 8 bits, indexed by the top COLOUR_NARROWING_BITS; otherwise
 * NULL. */
enum { COLOUR_NARROWING_BITS = 14 };
const uint8_t *colour_narrowing(const struct colour *colour);

/* Turns four bytes of ink a pixel (C, M, Y, K; 0 is bare paper) into opaque sRGB, in place. */
void colour_convert_cmyk(const struct colour *colour, uint32_t *pixels, int count);

/* Converts the pixels of a grey or RGB picture in place. */
void colour_convert_bitmap(const struct colour *colour, struct bitmap *bitmap);
