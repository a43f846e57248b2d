/* Pictures on disk for tests to read. */
#pragma once

#include "media/picture.h"

/* Writes an opaque bitmap as an RGB PNG. */
bool png_file_write(const struct bitmap *bitmap, const char *path, struct error *error);
