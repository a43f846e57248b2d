/* A puzzle's picture, prepared for one screen. It never changes once loaded. */
#pragma once

#include "activities/activity.h"
#include "activities/puzzle/layout.h"
#include "activities/puzzle/likeness.h"

/* The sizes that the slider offers. */
enum { SIZE_EASY = 3, SIZE_HARD = 5 };

/* The curator's `size`, which takes the slider away, or else this size from the slider. */
static inline int puzzle_size_or(const struct settings *settings, int from_slider)
{
	return settings_has(settings, "size") ? settings_number(settings, "size") : from_slider;
}

struct puzzle_art {
	struct puzzle_layout layout;
	struct image *picture; /* opaque, and the size of layout.picture */
	struct bitmap miniature;
	double pixels_per_mm;
	struct size shape; /* in the file's pixels, so that the grid is the same on every screen */
	struct likeness likeness[GRID_MAX_SIZE + 1]; /* by size, for those that can be played */
};

/* The `load`, `unload` and `review` of an activity_type. */
void *puzzle_art_load(const struct art_request *request, struct error *error);
void puzzle_art_unload(void *data);
void puzzle_art_review(const struct activity *activity, const void *data, struct review *review);
