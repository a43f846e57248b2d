/* Tells a cut-out from a photograph. A header cannot: paint programs give opaque pictures an alpha
 * channel too, and some have soft corners. */
#pragma once

#include "media/picture_types.h"

/* Decodes it at a tiny size, if it can hold transparency at all. One that is too costly to decode,
 * or fails to, gives `in_doubt`. */
bool picture_is_cut_out(const struct picture_source *file, const struct picture_info *info,
			bool in_doubt);

/* Whether it has no transparency at all. Decoding stops at the first row with any, and otherwise
 * the answer is cached. One that is too costly to decode, or fails to, is taken to have some. */
bool picture_is_opaque(const struct picture_source *source, const struct picture_info *info);
