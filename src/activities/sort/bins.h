/* What stays put in a sort: the backdrop, the wells of the slots, and the bins with their labels.
 */
#pragma once

#include "activities/sort/art.h"
#include "activities/sort/selection.h"

/* A shadow is closed once it is filled. */
bool sort_bin_is_open(const struct sort_art *art, const struct sorting *sorting, int bin);

/* The open bin at a point, or NOWHERE. Where bins overlap, one that suits any of the `items`
 * comes first. */
int sort_bin_at(const struct sort_art *art, const struct sorting *sorting, struct point at,
		const struct selection *items);

/* For the view to show and hide. Any sprite may be NULL. */
struct bin_sprites {
	struct sprite **pictures, **glows; /* by bin */
	struct sprite **wells;             /* by slot, for a tray that lies over a scene */
};

struct bin_sprites bins_add(struct stage *stage, const struct sort_art *art, int z);
