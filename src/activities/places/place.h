/* Places on a picture: where each lies, and the order of their tour. Needs no screen. */
#pragma once

#include "exhibit/exhibit.h"
#include "raster/pose.h"

struct picture_place {
	const struct object *object;
	struct picture_point at;        /* of its marker */
	struct picture_point low, high; /* the corners of a box around it; both `at` for a point */
	struct picture_points outline;  /* may have none */
	bool is_painted;  /* its shape is a scene's layer or region, which takes its own touches */
	bool is_unmarked; /* its marker shows only after a miss */
};

/* Whether it has `at` or `outline`. */
bool object_is_placed(const struct object *object);

/* Of an object that is placed. With no `at`, its marker stands well inside its outline. */
struct picture_place place_of_object(const struct object *object);

/* Where an outline crosses the level `y`, from the left, so that each pair is a stretch inside it.
 * `xs` has room for one at each corner. Returns how many. */
int outline_crossings(struct picture_points outline, double y, double *xs);

/* From a point to the nearest part of the line between `a` and `b`. */
double edge_distance_squared(struct picture_point a, struct picture_point b,
			     struct picture_point point);

/* In the order of the tour, which is that of exhibit.ini. Zeroed, it is empty. */
struct place_list {
	struct picture_place *all;
	int count;
};

/* Those on one picture of a collection; with `picture` NULL, those of a scene. */
struct place_list place_list_of(const struct activity *activity, const struct object *picture);
void place_list_finish(struct place_list *list);

/* By its object's index; NULL if it is not listed. */
const struct picture_place *place_list_find(const struct place_list *list, int id);

/* The place after (`by` 1) or before (-1) the one with this id, round and round. From an id that is
 * not listed, the first or the last. The list must not be empty. */
const struct picture_place *place_list_step(const struct place_list *list, int id, int by);

/* Below, `picture` is where the whole picture lies on the screen, which it may pass. */

struct point picture_point_on(struct picture_point point, struct rect picture);
struct picture_point picture_point_under(struct point pixel, struct rect picture);
struct rect place_bounds(const struct picture_place *place, struct rect picture);

/* Whether the middle of this pixel is inside its outline. */
bool place_contains(const struct picture_place *place, struct rect picture, struct point at);

/* The pose of a sprite that was drawn for a picture that lay at `drawn_for`, and has its corner at
 * `corner` as then, now that the picture lies at `picture`. */
struct pose pose_on_picture(struct point corner, struct rect drawn_for, struct rect picture);
