/* Draws a scene: repaints what a buffer has missed, writing each pixel once and reading none. */
#pragma once

#include "compose/frame.h"
#include "raster/surface.h"
#include "scene/scene.h"

/* A scene has at most one compositor, and must outlive it. A heavy frame is split across at most
 * `threads` threads, the caller's included. */
struct compositor *compositor_create(struct scene *scene, int threads);
void compositor_destroy(struct compositor *compositor); /* accepts NULL */

/* `surface` has the scene's size, turned by its rotation. Takes the scene's damage. The result is
 * good until the next call. A surface of age 0 is painted, and reported as changed, in full. */
const struct frame *compositor_draw(struct compositor *compositor, const struct surface *surface);

/* Paints part of the last frame again on a surface that is no display's, and leaves no trace in the
 * next frame. The scene must have no damage. `area` is on the panel, and grows to whole tiles. */
void compositor_repaint(struct compositor *compositor, const struct surface *surface,
			struct rect area);

/* Tints what changed in each frame. */
void compositor_show_damage(struct compositor *compositor, bool show);

/* In place of the fastest that this CPU has: for tests and measurements. */
struct kernels;
void compositor_use_kernels(struct compositor *compositor, const struct kernels *kernels);
