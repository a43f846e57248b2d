/* A posed sprite that keeps its pose is filtered once more, into an image of its own. From then on
 * it costs what a plain sprite does, whether it is dragged, fades, or others move over it. The
 * pixels are the same to the bit, so the change leaves no damage. */
#pragma once

#include "raster/image.h"

struct layer;
struct scene;
struct sprite;

/* A zeroed struct is empty. */
struct pose_cache {
	struct rect area;     /* from the mapping's origin */
	int waiting;          /* 1 more than its index among those that wait, or 0 */
	int frames;           /* for which that area has held all that shows */
	struct bitmap bitmap; /* while it is being filled */
	int rows;             /* filled so far */
	struct image *image;  /* once it is full */
};

struct pose_caches {
	struct sprite **waiting; /* those that are being filtered in each frame */
	int count, capacity;
	int64_t pixels; /* that all the caches hold */
};

/* For a layer whose caches would take more memory than they are worth: its sprites go on being
 * filtered. Call it before any is posed. */
void layer_forgo_pose_caches(struct layer *layer);

/* No placement may still point to its image. */
void pose_cache_clear(struct sprite *sprite);

/* Call when a posed sprite has been given a new placement. */
void pose_cache_follow(struct sprite *sprite);

/* Call once a frame, on a settled scene. Does a bounded amount of work, in bounded memory. */
void pose_caches_update(struct scene *scene);
