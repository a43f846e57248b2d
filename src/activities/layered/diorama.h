/* Layered art on a scene: its sprites, their motion, and which object a finger meant. */
#pragma once

#include "activities/layered/figure_sprite.h"

enum diorama_mode { DIORAMA_STILL, DIORAMA_MOVING };

/* Adds its layers at Z_GAME. `art` is borrowed and must outlive it. */
struct diorama *diorama_create(struct scene *scene, const struct layered_art *art,
			       enum diorama_mode mode, moment now);
void diorama_destroy(struct diorama *diorama); /* before its scene; accepts NULL */

/* Returns when to call it next, as a game's `advance` does. */
moment diorama_advance(struct diorama *diorama, moment now);

/* As pick_near. Taps are rare and fall all over the screen, so a map that was kept between them
 * would grow to the size of a display buffer and save next to nothing. */
struct sprite *pick_for_finger(struct scene *scene, struct point at, int reach, pick_filter *filter,
			       void *data);

/* The figure at this very pixel, else the nearest that shows within the art's reach, else NULL. */
const struct figure *diorama_pick(struct diorama *diorama, struct point at);
/* The same, for a caller with so many questions that it keeps a map of the scene. */
const struct figure *diorama_pick_with(struct diorama *diorama, struct pick_map *map,
				       struct point at);

void diorama_set_visible(struct diorama *diorama, const struct figure *figure, bool visible);

/* How much of a figure a finger can get at now, over all of its pieces. */
struct exposure diorama_exposure(struct diorama *diorama, const struct figure *figure);

/* Lists the figures that show, across the screen in the direction of reading, with their objects'
 * indexes as ids. Returns how many. */
int diorama_stops(const struct diorama *diorama, bool right_to_left, struct stop *stops,
		  int capacity);

/* For things that follow a figure about. The figure sprite lies just above it, or above all
 * figures. */
void diorama_attach(struct diorama *diorama, const struct figure *figure, bool above_all,
		    struct figure_sprite *figure_sprite);
struct pose diorama_pose(const struct diorama *diorama, const struct figure *figure);
