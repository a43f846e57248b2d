/* What markers and lit outlines look like. Light lies between dark in each, so that it shows on any
 * picture. */
#pragma once

#include "activities/places/stroke.h"
#include "ui/stage.h"

enum marker_size { MARKER_DOT, MARKER_SMALL, MARKER_FULL, MARKER_SIZES };

/* The stage holds the images. */
struct marker_look {
	int sides[MARKER_SIZES];
	struct image *faces[MARKER_SIZES];
	struct image *rings[MARKER_SIZES]; /* around those, after a miss */
	struct image *lit;
	struct image *hint; /* stands for an unmarked place, after a miss */
	struct stroke_style lit_outline, hinted_outline;
};

struct marker_look marker_look_create(struct stage *stage);
