/* Where a callout's card goes, and how large it may be. It needs no scene, so a job can do it. */
#pragma once

#include "ui/panel.h"

/* What the visitor has still to find or touch. A card keeps off all of it if it can, and failing
 * that, off enough of each thing to know it by. */
struct kept_clear {
	struct footprint whole, middles;
};

/* `shape` is optional: without it, the thing fills `bounds`. */
void kept_clear_add(struct kept_clear *spared, const struct screen *screen, struct rect bounds,
		    struct point middle, const struct footprint *shape);

/* What a card keeps off. The later ones are given up first. */
enum card_obstacle {
	OBSTACLE_SUBJECT,
	OBSTACLE_CONTROLS,
	OBSTACLE_SPARED_MIDDLES,
	OBSTACLE_SPARED,
	OBSTACLE_WORDS,      /* prompts and the wall label */
	OBSTACLE_READ_CARDS, /* that somebody may be reading */
	OBSTACLE_OTHERS,     /* whatever else can be touched */
	OBSTACLE_OLD_CARDS,
	OBSTACLE_COUNT,
};

/* All of it is on the screen, whichever way the card faces. */
struct card_site {
	struct rect room, picture, subject;
	enum rotation facing;
	struct footprint obstacles[OBSTACLE_COUNT];
};

struct card_place {
	struct rect area; /* on the screen */
	bool is_compact;  /* for the card's spec */
};

/* The card takes the shape of a margin before it covers any of the picture, and is made smaller and
 * pages its text rather than cover an obstacle. */
struct card_place callout_place(const struct ui *ui, const struct card_spec *card,
				const struct card_site *site);
