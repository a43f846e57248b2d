/* The picture on which a curator puts markers and draws outlines. */
#pragma once

#include "exhibit/exhibit.h"

/* As a JPEG file: the whole of what `at` and `outline` are measured on, for a scene, a collection's
 * picture, or a place on either. NULL on failure. */
GBytes *backdrop_draw(const struct exhibit *exhibit, const char *section, struct error *error);
