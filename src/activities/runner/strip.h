/* A band of a runner's scenery, prepared to repeat from side to side. Safe from any thread. */
#pragma once

#include "activities/runner/parts.h"

struct strip {
	struct image *image; /* without its empty rows; NULL if all are empty */
	int top;             /* in pixels, from the top of the scenery */
	int solid_from;      /* likewise: its first row that is nearly all opaque, or -1 */
	uint32_t top_colour; /* the mean of its first row */
	bool mirrored;       /* its ends did not meet, so every other copy is turned round */
};

/* `scale` is in pixels a unit. */
bool strip_load(struct strip *strip, const struct strip_spec *spec, double scale,
		enum rotation rotation, struct error *error);
