/* EXIF's eight ways of storing a picture. Anything but 2 to 8 is upright. */
#pragma once

#include "media/picture.h"

/* Reads the orientation from an EXIF block, with or without its "Exif" prefix. Leaves it alone if
 * the block gives none, and fails only when libexif is missing. */
bool orientation_read(const uint8_t *block, size_t length, int *orientation, struct error *error);

/* From the stored size to the upright one, or back. */
struct size orientation_size(struct size size, int orientation);

/* Stands a picture upright. `stored` is the size within which its offset lies. */
void orientation_apply(struct picture *picture, struct size stored, int orientation);
