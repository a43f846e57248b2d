/* Lights figures up along their outlines. A glow is drawn by a job when it is first wanted, so it
 * costs neither the load nor a frame, and it follows its figure about. */
#pragma once

#include "activities/layered/diorama.h"
#include "activities/layered/halo.h"

struct halo_style glow_style(const struct screen *screen, const struct theme *theme);

/* Everything is borrowed, and must outlive it. */
struct glows *glows_create(const struct ui *ui, struct jobs *jobs, struct diorama *diorama,
			   const struct layered_art *art);
void glows_destroy(struct glows *glows); /* accepts NULL */

/* Fades in or out. Does nothing if it is so already. */
void glows_set(struct glows *glows, const struct figure *figure, bool lit, moment now);

/* After diorama_advance. Returns when to call it next. */
moment glows_advance(struct glows *glows, moment now);
