/* Draws a scene: repaints what a buffer has missed, writing each pixel once and reading none. */
#pragma once

#include "raster/surface.h"
#include "scene/scene.h"

enum { FRAME_MAX_CLIPS = 32 };

struct frame {
	/* What changed since the frame before, in the panel's coordinates: for the kernel. */
	struct rect clips[FRAME_MAX_CLIPS];
	int clip_count;
	int64_t pixels;  /* written, which includes what this buffer had missed */
	int64_t blended; /* pixels, counted again for each sprite that is blended over them */
	/* Pixels of posed sprites that were filtered, whether then written or blended: by the
	 * separable path, by gathering (turned, wrapped, or below half their size), and of film. */
	int64_t scaled, turned, converted;
	int64_t visits; /* sprites looked at, counted again for each tile */
};

/* A scene has at most one compositor, and must outlive it. A heavy frame is split across at most
 * `threads` threads, the caller's included. */
struct compositor *compositor_create(struct scene *scene, int threads);
void compositor_destroy(struct compositor *compositor); /* accepts NULL */

/* `surface` has the scene's size, turned by its rotation. Takes the scene's damage. The result is
 * good until the next call. A surface of age 0 is painted, and reported as changed, in full. */
const struct frame *compositor_draw(struct compositor *compositor, const struct surface *surface);

/* Tints what changed in each frame. */
void compositor_show_damage(struct compositor *compositor, bool show);

/* In place of the fastest that this CPU has: for tests and measurements. */
struct kernels;
void compositor_use_kernels(struct compositor *compositor, const struct kernels *kernels);
