/* The inside of an image, for the scene, the compositor and the picker. Sizes and points here are
 * in the panel's orientation. */
#pragma once

#include "raster/coverage.h"
#include "raster/image.h"
#include "raster/squares.h"

#include <stdatomic.h>

struct image {
	uint32_t *pixels; /* NULL for film */
	int stride;       /* in pixels; 0 for a solid, whose rows are all the same one */
	uint32_t *store;  /* that holds them */
	struct size size;
	struct coverage coverage;
	enum rotation rotation;
	/* Whether clear pixels lie all round it, so that no cell needs cutting to its edges. */
	bool has_margin;
	atomic_int references;
	struct yuv_frame *film;
	void (*release_planes)(void *owner); /* or NULL */
	void *planes_owner;
	struct squares *_Atomic squares; /* NULL until a sprite that shows it is first posed */
	struct image
		*_Atomic turned[3]; /* by one to three quarters; each NULL until it is needed */
};

/* `at` lies inside the image. */
static inline uint32_t image_stored_pixel(const struct image *image, struct point at)
{
	return image->film ? yuv_pixel(image->film, at)
			   : image->pixels[(ptrdiff_t)at.y * image->stride + at.x];
}

/* NULL for an image that is opaque, or of one colour. */
const struct squares *image_squares(const struct image *image);

/* A copy whose pixels are turned further, which lasts as long as the image. Not for film. */
const struct image *image_turned(const struct image *image, enum rotation turn);

/* A bit for each of `count` pixels (1 to 32) from `at` rightwards, all inside the image: whether
 * its alpha is above `threshold`. */
uint32_t image_hits(const struct image *image, struct point at, int count, int threshold);
