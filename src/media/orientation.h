/* Applies the EXIF orientation. Any value outside 2 to 8 means already upright. */
#pragma once

#include "media/picture_types.h"

/* From the stored size to the upright one, or back. */
struct size orientation_size(struct size size, int orientation);

/* Where a part of an upright picture, of size `upright`, lies as it is stored. */
struct rect orientation_to_stored(struct rect area, struct size upright, int orientation);

/* Stands a picture upright. `stored` is the size within which its offset lies. */
void orientation_apply(struct picture *picture, struct size stored, int orientation);
