/* Any part of a picture at any size, from its pyramid. For any thread. */
#pragma once

#include "media/pyramid.h"

/* The coarsest level that has at least the pixels of a picture of `size`; else 0. */
int pyramid_level_for(struct size picture, struct size size);

/* A new bitmap of `part` of the picture, were it scaled to `size` as picture_load scales. Parts
 * that are read separately agree to the bit. */
bool pyramid_read_scaled(const struct pyramid *pyramid, bool has_alpha, struct size size,
			 struct rect part, struct bitmap *bitmap, struct error *error);
