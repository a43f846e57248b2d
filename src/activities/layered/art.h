/* Loads an activity's layers, and draws pictures from them. For a worker thread. */
#pragma once

#include "activities/activity.h"
#include "activities/layered/figure.h"
#include "activities/layered/hanging.h"

/* As in an activity_type. The first gives a `struct layered_art`, and the second accepts NULL. */
void *layered_art_load(const struct art_request *request, struct error *error);
void layered_art_unload(void *data);
void layered_art_review(const struct activity *activity, const void *art, struct review *review);

/* What becomes of objects that have `at` or `outline`. */
enum layered_places {
	PLACES_IGNORED,
	PLACES_MARKED, /* they are listed in the art's `places` */
	PLACES_HIDDEN, /* each is a piece that is not seen, as a region is */
};

struct layered_options {
	struct scene_hanging hanging;
	enum layered_places places;
	bool zooms;
};

/* As layered_art_load, which fits it to the whole screen. */
struct layered_art *layered_art_load_in(const struct art_request *request,
					const struct layered_options *options, struct error *error);

/* The whole activity as one picture of `size`, which has the canvas's shape. */
bool layered_art_picture(const struct activity *activity, struct size size, struct bitmap *picture,
			 struct error *error);

/* The figure's first frame alone, as large as its bounds. For a hotspot or a region, that is
 * whatever is seen there. */
struct bitmap figure_portrait(const struct layered_art *art, const struct figure *figure);
