/* An activity's layers, prepared for one screen: scaled to fit it, centred and trimmed. It never
 * changes once loaded, so any thread may read it. */
#pragma once

#include "activities/activity.h"
#include "activities/layered/cutout.h"
#include "activities/layered/footprint.h"
#include "activities/layered/keys.h"
#include "activities/layered/mount.h"
#include "pick/pick.h"

/* An object of the exhibit, as it lies on this screen. */
struct figure {
	const struct object *object;
	enum motion motion;
	int travel;          /* the furthest that its motion takes it, in pixels */
	int frame_count;     /* of its longest piece */
	moment frame_length; /* 0 if its frames do not play */
	int top_piece;       /* -1 if it has none */
	struct rect bounds;  /* at rest, around all of its frames */
	/* These two are empty for scenery and overlays. */
	struct footprint footprint; /* wherever it may move */
	struct exposure shown;      /* what a finger can get at, at rest */
};

/* A layer, or a region of the colour map. Its opacity is already in its pixels. */
struct art_piece {
	const struct figure *figure;
	struct cutout *frames;
	int frame_count;
	int threshold;
	bool unseen; /* a hotspot or a region */
};

struct layered_art {
	const struct activity *activity;
	struct screen screen;
	struct rect area;         /* the canvas */
	int reach;                /* in pixels */
	struct art_piece *pieces; /* bottom first */
	int piece_count;
	struct figure *figures; /* one for each of the activity's objects, by its index */
	int figure_count;
	struct cutout mount[MOUNT_SIDES];
	struct footprint targets; /* of all figures that show */
};

/* NULL on failure. Slow, so for a worker thread. */
struct layered_art *layered_art_load(const struct art_request *request, struct error *error);
void layered_art_destroy(struct layered_art *art); /* accepts NULL */

static inline bool figure_shows(const struct figure *figure)
{
	return figure->shown.pixels > 0;
}

/* The whole activity as one picture of `size`, which has the canvas's shape. For a worker thread.
 */
bool layered_art_picture(const struct activity *activity, struct size size, struct bitmap *picture,
			 struct error *error);

/* The figure's first frame alone, as large as its bounds. For a hotspot or a region, that is
 * whatever is seen there. */
struct bitmap figure_portrait(const struct layered_art *art, const struct figure *figure);
