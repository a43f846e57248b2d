/* Resampling weights, for scaling a picture along one axis. */
#pragma once

#include "media/span.h"

enum { FILTER_BITS = 14 }; /* each output pixel's weights sum to 1 << FILTER_BITS */

enum filter_shape {
	FILTER_CUBIC,   /* Catmull-Rom: leaves no halo around a cut-out */
	FILTER_LANCZOS, /* three lobes: the sharper for a photograph that shrinks */
};

struct filter {
	int taps;         /* weights per output pixel; even, so they can be used in pairs */
	int count;        /* output pixels */
	int *first;       /* for each output pixel, its first source pixel; never decreases */
	int16_t *weights; /* those that lie past the end of the source are zero */
};

/* The picture takes up `extent` of the source's `from` pixels: less than all of them where a
 * reduced picture's last pixel is only partly filled. */
void filter_init(struct filter *filter, enum filter_shape shape, int from, double extent, int to);
/* The same for only the output pixels in `part`. Returns the source pixels that they depend on.
 * Within the filter, both are counted from their first. */
struct span filter_init_part(struct filter *filter, enum filter_shape shape, int from,
			     double extent, int to, struct span part);
void filter_finish(struct filter *filter);

/* The output pixels that depend on any of the source pixels in `span`. */
struct span filter_output_span(const struct filter *filter, struct span span);
