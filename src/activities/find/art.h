/* The pictures of find: the scene, and a thumbnail of each thing that may be asked for. */
#pragma once

#include "activities/layered/art.h"

struct thumbnail {
	struct image *portrait;
	struct image *silhouette; /* only for a thing with a clue, which would give itself away */
	struct image *large;      /* the silhouette, or else the portrait; optional */
};

struct find_art {
	struct layered_art *layers;
	struct thumbnail *thumbnails; /* by object; empty for those that are never asked for */
	int large_side;     /* of a square that holds any large picture; 0 if there are none */
	struct image *hint; /* a ring */
};

/* Whether an object may be asked for, if it shows. */
static inline bool object_can_be_sought(const struct object *object)
{
	return object_is_target(object) && !settings_flag(object->settings, "decoy");
}

/* As in an activity_type. */
void *find_art_load(const struct art_request *request, struct error *error);
void find_art_unload(void *art);
void find_art_review(const struct activity *activity, const void *art, struct review *review);
