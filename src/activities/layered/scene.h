/* Layered art on a stage: its sprites, their motion, and which object a finger meant. Figures are
 * known by their objects' indexes. */
#pragma once

#include "activities/layered/close_up.h"
#include "activities/layered/figure_sprite.h"
#include "ui/stage.h"

/* Adds its layers at Z_GAME. The stage owns it, and `art` must outlast that. */
struct layered_scene *layered_scene_create(struct stage *stage, const struct layered_art *art,
					   moment now);

/* Above the surround, and below the figures of layered_scene_create_over. */
enum { Z_GROUND = Z_GAME + 1 };

/* Leaves out the pieces below `first`, which the caller shows at Z_GROUND. */
struct layered_scene *layered_scene_create_over(struct stage *stage, const struct layered_art *art,
						int first, moment now);

/* Whether a moving background has taken the bottom piece's place. It plays on at every pace. */
bool layered_scene_shows_film(const struct layered_scene *scene);

enum scene_pace {
	SCENE_AT_REST,
	SCENE_MOVING,   /* figures hold still, and what is not seen waits until it rests */
	SCENE_REPLACED, /* so does all the rest, since the caller covers it with a picture of it */
};

/* The canvas now lies at `picture`, which at first is the art's area. */
void layered_scene_follow(struct layered_scene *scene, struct rect picture, enum scene_pace pace);
enum scene_pace layered_scene_pace(const struct layered_scene *scene);

/* The work of scaling its figures for one frame with the canvas at `picture`, in screens of paint.
 */
double layered_scene_work(const struct layered_scene *scene, struct rect picture);

/* Shows figures from a close-up wherever it serves better than the art. There is one for those that
 * are seen and one for the rest. It is borrowed until the next is set, and may be NULL. */
void layered_scene_set_close_up(struct layered_scene *scene, bool unseen,
				const struct close_up *close_up);

/* Where a part of the art's area lies now. */
struct rect layered_scene_locate(const struct layered_scene *scene, struct rect area);

/* As pick_near. Taps are rare and fall all over the screen, so a map that was kept between them
 * would grow to the size of a display buffer and save next to nothing. */
struct sprite *pick_for_finger(struct scene *scene, struct point at, int reach, pick_filter *filter,
			       void *data);

/* The figure at this very pixel, else the nearest that shows within the art's reach, else NO_ITEM.
 * `map` is NULL, unless the caller has so many questions that it keeps one. */
int layered_scene_pick(struct layered_scene *scene, struct pick_map *map, struct point at);

/* Only the first of those. */
int layered_scene_pick_exactly(struct layered_scene *scene, struct pick_map *map, struct point at);

/* The figure that lies over this pixel, be it only scenery; or NULL. */
const struct figure *layered_scene_top(const struct layered_scene *scene, struct point at);

void layered_scene_set_visible(struct layered_scene *scene, int index, bool visible);

/* How much of a figure a finger can get at now, over all of its pieces. */
struct exposure layered_scene_exposure(struct layered_scene *scene, const struct figure *figure);

/* Adds the figures that show and are in view, across the screen in the direction of reading. Each
 * is next. */
void layered_scene_list(const struct layered_scene *scene, struct target_list *targets);

/* For things that follow a figure about. The sprite lies just above it, or above all figures. */
void layered_scene_attach(struct layered_scene *scene, const struct figure *figure, bool above_all,
			  struct figure_sprite *sprite);
struct figure_pose layered_scene_pose(const struct layered_scene *scene, int index);

/* The close-up from which a figure is shown, or NULL; and how that or the art is stretched. */
const struct close_up *layered_scene_close_up(const struct layered_scene *scene, int index);
struct figure_zoom layered_scene_zoom(const struct layered_scene *scene, int index);
