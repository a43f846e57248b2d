/* Lights figures up along their outlines. A glow is drawn by a job when it is first wanted, so it
 * costs neither the load nor a frame, and it follows its figure about. */
#pragma once

#include "activities/layered/scene.h"

/* The stage owns it. */
struct glows *glows_create(struct stage *stage, struct layered_scene *scene,
			   const struct layered_art *art);

/* Fades a figure's glow in or out. Does nothing if it is so already. */
void glows_set(struct glows *glows, int index, bool lit, moment now);
