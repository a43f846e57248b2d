/* An activity's layers, prepared for one screen: scaled to fit it, centred and trimmed. It never
 * changes once loaded, so any thread may read it. */
#pragma once

#include "activities/layered/keys.h"
#include "activities/layered/surround.h"
#include "activities/places/place.h"
#include "pick/pick.h"
#include "ui/footprint.h"

/* An object of the exhibit, as it lies on this screen. */
struct figure {
	const struct object *object;
	enum motion motion;
	int travel;                /* the furthest that its motion takes it, in pixels */
	int frame_count;           /* of its longest piece */
	moment frame_length;       /* 0 if its frames do not play */
	const struct piece *paced; /* an animated file that sets the pace instead, or NULL */
	int top_piece;             /* -1 if it has none */
	struct rect bounds;        /* at rest, around all of its frames */
	/* These two are empty for scenery and overlays. */
	struct footprint footprint; /* wherever it may move */
	struct exposure shown;      /* what a finger can get at, at rest */
};

/* A layer, a region of the colour map, or the shape of a place. Its opacity is already in its
 * pixels. */
struct art_piece {
	const struct figure *figure;
	const struct piece *source; /* NULL unless it is a layer */
	struct cutout *frames;
	int frame_count;
	int threshold;
	double density; /* the share of its first frame's box that is painted */
	bool unseen;    /* a hotspot, a region or a place */
};

struct layered_art {
	const struct activity *activity;
	struct screen screen;
	struct rect window;       /* the part of the screen that is the scene's */
	struct rect area;         /* the canvas, fitted in that */
	bool hangs_low;           /* as in a struct scene_hanging */
	bool zooms;               /* visitors can enlarge it */
	int reach;                /* in pixels */
	struct art_piece *pieces; /* bottom first */
	int piece_count;
	struct figure *figures; /* one for each of the activity's objects, by its index */
	int figure_count;
	struct cutout surround[SURROUND_SIDES];
	struct footprint targets; /* of all figures that show */
	/* If it was loaded with markers: all that can be touched, in the order of the objects. */
	struct place_list places;
};

/* What cards and labels are to keep off, with the canvas at `picture`. A window that is less than
 * the screen has a margin for them, so they stay out of all that a zoom may come to fill. */
static inline struct rect layered_art_keeps(const struct layered_art *art, struct rect picture)
{
	return rect_equal(art->window, rect_of(art->screen.size))
		       ? rect_intersect(picture, art->window)
		       : art->window;
}

/* Whether it is a hotspot, a region or a place: something that has no paint of its own to see. */
static inline bool figure_is_unseen(const struct layered_art *art, const struct figure *figure)
{
	return figure->top_piece < 0 || art->pieces[figure->top_piece].unseen;
}

/* Whether it is among the `places`, and takes touches by its own pixels. */
static inline bool layered_art_paints(const struct layered_art *art, int index)
{
	const struct picture_place *place = place_list_find(&art->places, index);

	return place && place->is_painted;
}

static inline bool figure_shows(const struct figure *figure)
{
	return figure->shown.pixels > 0;
}
