/* Packs a small picture to a tenth of its size or less, so that the cache can hold thousands. */
#pragma once

#include "base/error.h"
#include "raster/bitmap.h"

#include <glib.h>

bool thumbnail_can_pack(struct size size);

/* Spoils the bitmap's pixels. NULL on failure. */
GBytes *thumbnail_pack(struct bitmap *bitmap, struct error *error);

/* Fills `bitmap`, which has the size that was packed. */
bool thumbnail_unpack(GBytes *packed, struct bitmap *bitmap, struct error *error);
