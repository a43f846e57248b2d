/* A picture that a job loads once a view needs it, for games that show a few of many. */
#pragma once

#include "ui/stage.h"

struct lazy_picture_spec {
	const struct asset *asset;
	struct size room; /* it is fitted into this, without a cut-out's empty margins */
	int radius;       /* of its corners */
	/* Optional: the picture is drawn on the middle of a copy of this. */
	struct image *mount;
	/* Optional: it fades in on this layer, which must last as long as the stage. */
	struct layer *layer;
	struct point centre;
};

struct lazy_picture {
	struct image *image; /* ready to be posed; NULL until it has loaded, and for good if it
				cannot be read */

	const struct ui *ui;
	struct job *job;
};

/* The stage owns it. An offscreen one loads nothing. */
struct lazy_picture *lazy_picture_load(struct stage *stage, const struct lazy_picture_spec *spec);
