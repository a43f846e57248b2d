/* A picture cut into pieces, with its board, ready to show. It is made on a worker thread, and
 * never changes. */
#pragma once

#include "activities/jigsaw/cut.h"
#include "ui/cutout.h"
#include "ui/ui.h"

struct piece_set_spec {
	struct jigsaw_cut cut;
	struct theme theme;
	enum rotation rotation; /* of the screen */
	int rim;                /* the width of the board's frame */
	bool turns, has_guide;
};

/* As in piece_art.h. A lone piece is one sprite with its shadow, so that 300 can be drawn in a
 * frame. */
struct piece_look {
	struct cutout resting, shadow, glow;
};

struct piece_images {
	struct cutout face;
	/* By quarter turn. Upright is always there. If the pieces turn, so is the dealt turn, and
	 * for large pieces, which are slow to filter, each that taps lead through. */
	struct piece_look turns[4];
};

struct piece_set {
	struct piece_set_spec spec;
	struct cutout board; /* from the picture's corner */
	struct piece_images pieces[];
};

/* `picture` is opaque, and of the cut's size. NULL if the calling job is abandoned. */
struct piece_set *piece_set_create(const struct piece_set_spec *spec, const struct bitmap *picture);
void piece_set_destroy(struct piece_set *set); /* accepts NULL */

/* About how many bitmaps of the picture's size a set takes, while it is being made. */
int piece_set_cost(const struct piece_set_spec *spec);
