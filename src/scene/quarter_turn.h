/* A turn by right angles, which takes whole pixels to whole pixels. */
#pragma once

#include "base/geometry.h"

/* Turns clockwise about the top left corner of the pixel 0, 0, and puts that corner at `origin`.
 * Zeroed, it changes nothing. */
struct quarter_turn {
	enum rotation rotation;
	struct point origin;
};

static inline struct rect turn_rect(struct quarter_turn turn, struct rect area)
{
	return rect_shift(rect_rotate(area, (struct size){0}, turn.rotation), turn.origin);
}

/* The same for one pixel. */
static inline struct point turn_point(struct quarter_turn turn, struct point at)
{
	return rect_origin(turn_rect(turn, rect_at(at, (struct size){1, 1})));
}

/* The same for a movement, which has no place. */
static inline struct point turn_vector(enum rotation rotation, struct point by)
{
	return rect_origin(rect_rotate(rect_at(by, (struct size){0}), (struct size){0}, rotation));
}

static inline struct quarter_turn turn_inverse(struct quarter_turn turn)
{
	enum rotation back = rotation_inverse(turn.rotation);

	return (struct quarter_turn){
		.rotation = back,
		.origin = point_subtract((struct point){0}, turn_vector(back, turn.origin))};
}

/* About the top left corner of a pixel, which stays where it is. */
static inline struct quarter_turn turn_about(enum rotation rotation, struct point pivot)
{
	return (struct quarter_turn){.rotation = rotation,
				     .origin = point_subtract(pivot, turn_vector(rotation, pivot))};
}

/* Brings what is laid out from 0, 0 to lie exactly in `area`. Lay it out at the area's size, with
 * width and height exchanged for a turn of 90 or 270 degrees. */
static inline struct quarter_turn turn_into(enum rotation rotation, struct rect area)
{
	struct rect turned = turn_rect((struct quarter_turn){.rotation = rotation},
				       rect_of(size_rotate(rect_size(area), rotation)));

	return (struct quarter_turn){
		.rotation = rotation,
		.origin = point_subtract(rect_origin(area), rect_origin(turned))};
}
