/* The slow work that is done so that no visitor waits for it: pyramids and thumbnails. */
#pragma once

#include "base/screen.h"
#include "exhibit/exhibit.h"

struct preparation_step {
	const struct asset *asset;
	/* As in activity_type. NULL if the step makes the picture's pyramid. */
	struct size (*thumbnail_size)(const struct screen *screen, struct size picture);
};

/* An array of steps, the caller's. Those that a visitor would miss soonest come first. */
GArray *preparation_steps(const struct exhibit *exhibit);

/* A measure of its time: how many pixels of a pyramid would take as long. */
int64_t preparation_cost(const struct preparation_step *step);

struct preparation_options {
	struct screen screen;                  /* zeroed if there is none yet */
	bool reserves;                         /* pyramids; else they are spares */
	const struct pyramid_watcher *watcher; /* may be NULL */
};

/* Quick if the cache has the result. Does nothing if the result could not be kept, and the picture
 * can be shown without it. For any thread. */
bool preparation_take_step(const struct preparation_step *step,
			   const struct preparation_options *options, struct error *error);
