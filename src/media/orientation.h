/* Applies the EXIF orientation. Any value outside 2 to 8 means already upright. */
#pragma once

#include "media/picture_types.h"

/* From the stored size to the upright one, or back. */
struct size orientation_size(struct size size, int orientation);

/* Stands a picture upright. `stored` is the size within which its offset lies. */
void orientation_apply(struct picture *picture, struct size stored, int orientation);
