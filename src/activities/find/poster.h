/* A large picture of the thing that is asked for, for those who cannot read its name. */
#pragma once

#include "activities/find/art.h"

/* Zeroed, there is none. */
struct wanted_poster {
	struct layer *layer;
	struct rect area; /* as the near side of a table sees it */
	struct sprite *picture;
	double scale;
};

/* It stands as near to the banner as it can without hiding what is `wanted`, a control or the
 * middle of the scene. Where no such place is large enough, there is none. Touches pass through it.
 */
struct wanted_poster wanted_poster_show(struct stage *stage, const struct find_art *art,
					const struct footprint *wanted, struct rect banner);

/* NULL takes it down. */
void wanted_poster_set(struct wanted_poster *poster, struct image *picture);
