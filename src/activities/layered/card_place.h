/* Where in a scene a card goes, and how large it may be. */
#pragma once

#include "activities/activity.h"
#include "activities/layered/footprint.h"
#include "ui/panel.h"

/* What the visitor has still to find or touch. A card keeps off all of it if it can, and failing
 * that, off enough of each thing to know it by. */
struct spared {
	struct footprint whole, middles;
};

/* `shape` is optional: without it, the thing fills `bounds`. */
void spared_add(struct spared *spared, const struct screen *screen, struct rect bounds,
		struct point middle, const struct footprint *shape);

/* The card is made smaller, and pages its text, rather than cover what it must `never` cover, what
 * is `spared`, or what is `reserved` for the game's own words. */
struct rect card_place_beside(const struct stage *stage, const struct card_spec *card,
			      struct rect subject, const struct obstacles *obstacles,
			      const struct spared *spared, const struct footprint *reserved);
