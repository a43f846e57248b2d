/* A scene's layers, drawn again from their files for a view that is zoomed in. They are plain
 * cutouts at the screen's own scale, so a zoomed scene that is at rest costs what any other does.
 * Safe from any thread. */
#pragma once

#include "activities/layered/figure.h"

/* Whoever draws it reads only the exhibit, so the art may be let go meanwhile. */
struct close_up {
	const struct activity *activity;
	enum rotation rotation;
	struct rect picture; /* where the whole canvas lies */
	struct rect covers;  /* the part of the screen that is drawn, which may pass its edges */

	/* One for each of the art's pieces. A figure has all of its pieces here, or none. */
	struct close_up_piece {
		const struct object *object;
		const struct piece *source; /* NULL for a region */
		bool unseen;
		struct rect area;      /* around what there is to draw */
		struct cutout *frames; /* NULL if it is left out */
		int frame_count;
	} * pieces;
	int piece_count;
};

/* Chooses what is worth drawing and fits in memory, either among the figures that are seen or among
 * hotspots and regions. Pieces below `first` are left out. NULL if that leaves nothing. */
struct close_up *close_up_plan(const struct layered_art *art, int first, bool unseen,
			       struct rect picture);

/* For a job. On failure, the close-up is not to be shown. */
bool close_up_draw(struct close_up *close_up, struct error *error);
void close_up_destroy(struct close_up *close_up); /* accepts NULL */

/* A new bitmap of one part of the screen, within `whole`, where all of the asset lies. */
bool close_up_read(const struct asset *asset, struct rect whole, struct rect part,
		   struct bitmap *bitmap, struct error *error);
