/* The weights that turn one side of a picture into another length. */
#pragma once

#include "media/span.h"

enum { FILTER_BITS = 14 }; /* each place's weights add up to exactly 1 << FILTER_BITS */

enum filter_shape {
	FILTER_CUBIC,   /* Catmull-Rom: leaves no halo around a cut-out */
	FILTER_LANCZOS, /* three lobes: the sharper for a photograph that shrinks */
};

struct filter {
	int taps;         /* weights for each place; even, so that they can be taken in pairs */
	int count;        /* places */
	int *first;       /* for each place, its first source pixel; never decreases */
	int16_t *weights; /* those that lie past the end of the source are zero */
};

/* The picture takes up `extent` of the source's `from` pixels: less than all of them where a
 * reduced picture's last pixel is only partly filled. */
void filter_init(struct filter *filter, enum filter_shape shape, int from, double extent, int to);
void filter_finish(struct filter *filter);

/* The places that draw on any of the source pixels in `span`. */
struct span filter_reach(const struct filter *filter, struct span span);
