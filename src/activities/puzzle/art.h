/* A puzzle's picture, prepared for one screen. It never changes once loaded. */
#pragma once

#include "activities/activity.h"
#include "activities/puzzle/difficulty.h"
#include "activities/puzzle/layout.h"

struct puzzle_art {
	struct puzzle_layout layout;
	struct image *picture; /* opaque, and the size of layout.picture */
	struct bitmap miniature;
	double pixels_per_mm;
	struct size shape; /* in the file's pixels, so that the grid is the same on every screen */
	struct likeness likeness[LEVEL_COUNT];
};

/* The `load`, `unload` and `review` of an activity_type. */
void *puzzle_art_load(const struct art_request *request, struct error *error);
void puzzle_art_unload(void *data);
void puzzle_art_review(const struct activity *activity, const void *data, struct review *review);
