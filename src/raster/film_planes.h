/* Ties the life of a film's planes to that of its image, which sprites may hold for longer than
 * the film plays. */
#pragma once

#include "raster/image.h"

/* `release` is called with `owner` when the last reference to the image goes. */
void image_own_planes(struct image *image, void (*release)(void *owner), void *owner);
