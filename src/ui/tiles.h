/* A picture of any size, drawn at any scale in bounded memory. It shows what it has at once, and
 * jobs sharpen that. Most callers want a viewer (viewer.h), which drives these from a camera. */
#pragma once

#include "ui/stage.h"

struct tiled_picture_spec {
	const struct asset *asset;
	int z; /* of its layer */
	/* Optional: what to show at first, and wherever nothing better has come. It is retained. If
	 * it has just the size at which the picture is shown, the file is not read at all. */
	struct image *start;
	/* If `start` is trimmed: the size of the whole picture at its scale, and its place there.
	 */
	struct size start_whole;
	struct point start_offset;
};

/* It uses the stage's ui and jobs, but is the caller's to destroy, before the stage is cleared. */
struct tiled_picture *tiled_picture_create(const struct stage *stage,
					   const struct tiled_picture_spec *spec);
void tiled_picture_destroy(struct tiled_picture *picture); /* accepts NULL */

/* To fade, hide or turn it. The clip and the offset are the picture's own to set. */
struct layer *tiled_picture_layer(const struct tiled_picture *picture);

struct tiled_view {
	struct rect rect;   /* where the whole picture lies on the screen */
	struct rect window; /* what is kept ready, if only coarsely */
	struct rect clip;   /* what is drawn, within the window */
	bool is_zooming;    /* the size will soon change again, so it is not worth sharpening */
};

/* Call it before each frame. */
void tiled_picture_show(struct tiled_picture *picture, struct tiled_view view);

/* Whether what is drawn is as sharp as it will get, which after a failure to read may not be very.
 */
bool tiled_picture_is_sharp(const struct tiled_picture *picture);

/* From 0 to 1 while its pyramid is being made; otherwise negative. */
double tiled_picture_progress(const struct tiled_picture *picture);
