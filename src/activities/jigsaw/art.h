/* A jigsaw's picture and pieces, prepared for one screen. */
#pragma once

#include "activities/activity.h"
#include "activities/jigsaw/layout.h"
#include "activities/jigsaw/piece_set.h"

/* Where the finished picture goes, and the room for its story. */
struct jigsaw_ending_layout {
	struct rect picture, aside;
};

struct jigsaw_art {
	struct rect table;
	struct rect strip; /* under the table, for what the bar has no room for; may be empty */
	struct jigsaw_ending_layout ending;
	struct image *picture; /* opaque, and the size of ending.picture */
	struct size shape; /* in the file's pixels, so that the grid is the same on every screen */
	struct piece_set_spec spec; /* for the curator's number of pieces */
	double pixels_per_mm;

	/* The one set that is held, so that a game with more pieces takes no more memory. It alone
	 * changes after loading, and only the loop's thread may use it. May point to NULL. */
	struct piece_set **set;
};

/* The `load`, `unload` and `review` of an activity_type. */
void *jigsaw_art_load(const struct art_request *request, struct error *error);
void jigsaw_art_unload(void *data);
void jigsaw_art_review(const struct activity *activity, const void *data, struct review *review);

/* For about this many pieces. */
struct jigsaw_layout jigsaw_art_layout(const struct jigsaw_art *art, int pieces);

/* The number of pieces to offer after a game with about so many, or 0 if they would be too small.
 */
int jigsaw_art_more_pieces(const struct jigsaw_art *art, int pieces);

/* Calls `ready` with the pieces of this cut: at once if they are held, and otherwise once a job has
 * cut them, unless the stage is cleared first. They last until the next call. */
void jigsaw_art_fetch(const struct jigsaw_art *art, const struct jigsaw_cut *cut,
		      struct stage *stage, void (*ready)(void *data, const struct piece_set *set),
		      void *data);
