/* Small pictures for a browser's lists. */
#pragma once

#include "base/error.h"
#include "raster/bitmap.h"

#include <glib.h>

/* A JPEG that fits a square of `side` pixels. A picture with transparency is a PNG of that square,
 * with the paint in its middle, so that cropping it to a tile loses none. NULL on failure. */
GBytes *miniature_encode(const struct bitmap *bitmap, int side, struct error *error);
