/* The inside of an image, for the scene, the compositor and the picker. Sizes and points here are
 * in the panel's orientation. */
#pragma once

#include "raster/coverage.h"
#include "raster/image.h"

#include <stdatomic.h>

struct image {
	uint32_t *pixels;
	int stride; /* in pixels; 0 for a solid, whose rows are all the same one */
	struct size size;
	struct coverage coverage;
	enum rotation rotation;
	atomic_int references;
};

/* A bit for each of `count` pixels (1 to 32) from `at` rightwards, all inside the image: whether
 * its alpha is above `threshold`. */
uint32_t image_hits(const struct image *image, struct point at, int count, int threshold);
