/* The pictures of find: the scene, and a likeness of each thing that may be asked for. */
#pragma once

#include "activities/find/keys.h"
#include "activities/layered/art.h"

struct thumbnail {
	struct image *portrait;
	struct image *silhouette; /* only for a thing with a clue, which would give itself away */
};

struct find_art {
	struct layered_art *layers;
	struct thumbnail *likenesses; /* by object; empty for those that are never asked for */
	struct image *hint;           /* a ring */
};

/* As in an activity_type. */
void *find_art_load(const struct art_request *request, struct error *error);
void find_art_unload(void *art);
void find_art_review(const struct activity *activity, const void *art, struct review *review);
