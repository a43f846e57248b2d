/* The runner's strips on the screen, each passing at its own speed. */
#pragma once

#include "activities/runner/art.h"

/* Whatever runs on the ground lies between these. */
enum { Z_BEHIND_RUNNER = Z_GAME, Z_BEFORE_RUNNER = Z_GAME + 10 };

enum { MAX_HIGH_CLOUDS = 4 };

/* A further copy of a strip that floats, in the sky above the scenery. */
struct high_cloud {
	struct sprite *sprite;
	int strip;
};

struct scenery {
	const struct runner_art *art;
	struct layer *behind, *before;
	struct sprite *strips[MAX_STRIPS]; /* NULL for an empty one */
	struct high_cloud clouds[MAX_HIGH_CLOUDS];
	int cloud_count;
	bool calm;
	int64_t beat; /* at which the sky last moved */
};

void scenery_init(struct scenery *scenery, struct stage *stage, const struct runner_art *art);

/* `distance` is how far the ground has passed, in units, by `time`. */
void scenery_show(struct scenery *scenery, double distance, moment time);
