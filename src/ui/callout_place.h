/* Where in a scene a callout's card goes, how large it may be, and where its tail points. */
#pragma once

#include "ui/footprint.h"
#include "ui/stage.h"

/* What the visitor has still to find or touch. A card keeps off all of it if it can, and failing
 * that, off enough of each thing to know it by. */
struct kept_clear {
	struct footprint whole, middles;
};

/* `shape` is optional: without it, the thing fills `bounds`. */
void kept_clear_add(struct kept_clear *spared, const struct screen *screen, struct rect bounds,
		    struct point middle, const struct footprint *shape);

/* The card is made smaller, and pages its text, rather than cover what it must `never` cover, what
 * is `spared`, or what is `reserved` for the game's own words. */
struct rect callout_place(const struct stage *stage, const struct card_spec *card,
			  struct rect subject, const struct obstacles *obstacles,
			  const struct kept_clear *spared, const struct footprint *reserved);

/* Adds none where no edge faces the subject, or from so far off that it would point at another. */
void callout_add_tail(const struct ui *ui, struct layer *layer, struct rect card,
		      struct rect subject);
