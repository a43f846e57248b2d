/* Places on a picture: where each lies, and the order of their tour. Needs no screen. */
#pragma once

#include "exhibit/exhibit.h"

struct place {
	const struct object *object;
	struct picture_point at;        /* of its marker */
	struct picture_point low, high; /* the corners of a box around it; both `at` for a point */
	struct picture_points outline;  /* may have none */
};

/* Whether it has `at` or `outline`. */
bool object_is_placed(const struct object *object);

/* Of an object that is placed. With no `at`, its marker stands well inside its outline. */
struct place place_of(const struct object *object);

/* In the order of the tour, which is that of exhibit.ini. Zeroed, it is empty. */
struct place_list {
	struct place *all;
	int count;
};

/* Those on one picture of a collection; with `picture` NULL, those of a scene. */
struct place_list place_list_of(const struct activity *activity, const struct object *picture);
void place_list_finish(struct place_list *list);

/* By its object's index; NULL if it is not listed. */
const struct place *place_list_find(const struct place_list *list, int id);

/* The place after (`by` 1) or before (-1) the one with this id, round and round. From an id that is
 * not listed, the first or the last. The list must not be empty. */
const struct place *place_list_step(const struct place_list *list, int id, int by);

/* Below, `picture` is where the whole picture lies on the screen, which it may pass. */

struct point picture_point_on(struct picture_point point, struct rect picture);
struct rect place_bounds(const struct place *place, struct rect picture);

/* Whether the middle of this pixel is inside its outline. */
bool place_contains(const struct place *place, struct rect picture, struct point at);

/* Where the whole picture should lie for the place to show large in the middle of `clear`, a part
 * of the screen that its card leaves free. It is no smaller than `fitted`, and is enlarged to no
 * more than about the file's `pixels`, unless that would hardly move the view. */
struct rect place_frame(const struct place *place, struct size fitted, struct size pixels,
			struct rect clear);
