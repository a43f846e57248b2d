/* An activity's layers, prepared for one screen: scaled to fit it, centred and trimmed. It never
 * changes once loaded, so any thread may read it. */
#pragma once

#include "activities/layered/keys.h"
#include "activities/layered/surround.h"
#include "pick/pick.h"
#include "ui/footprint.h"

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
	struct cutout surround[SURROUND_SIDES];
	struct footprint targets; /* of all figures that show */
};

static inline bool figure_shows(const struct figure *figure)
{
	return figure->shown.pixels > 0;
}
