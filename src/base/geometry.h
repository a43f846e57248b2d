/* Points, sizes and rectangles in whole pixels, and the quarter turns between picture and panel. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct point {
	int x, y;
};

struct size {
	int width, height;
};

/* Excludes its far edges. */
struct rect {
	int x0, y0, x1, y1;
};

/* How far the picture is turned, clockwise, on its way to the panel. */
enum rotation { ROTATE_0, ROTATE_90, ROTATE_180, ROTATE_270 };

static inline int int_min(int a, int b)
{
	return a < b ? a : b;
}

static inline int int_max(int a, int b)
{
	return a > b ? a : b;
}

static inline int int_clamp(int value, int low, int high)
{
	return int_max(low, int_min(value, high));
}

/* The remainder that is never negative. */
static inline int int_wrap(int value, int period)
{
	int rest = value % period;

	return rest < 0 ? rest + period : rest;
}

static inline bool point_equal(struct point a, struct point b)
{
	return a.x == b.x && a.y == b.y;
}

static inline struct point point_add(struct point a, struct point b)
{
	return (struct point){a.x + b.x, a.y + b.y};
}

static inline struct point point_subtract(struct point a, struct point b)
{
	return (struct point){a.x - b.x, a.y - b.y};
}

static inline int64_t point_distance_squared(struct point a, struct point b)
{
	int64_t dx = a.x - b.x;
	int64_t dy = a.y - b.y;

	return dx * dx + dy * dy;
}

/* The nearest pixel of a picture of this size. */
static inline struct point point_clamp(struct point p, struct size within)
{
	return (struct point){int_clamp(p.x, 0, within.width - 1),
			      int_clamp(p.y, 0, within.height - 1)};
}

static inline bool size_equal(struct size a, struct size b)
{
	return a.width == b.width && a.height == b.height;
}

static inline struct rect rect_at(struct point origin, struct size size)
{
	return (struct rect){origin.x, origin.y, origin.x + size.width, origin.y + size.height};
}

static inline struct rect rect_of(struct size size)
{
	return (struct rect){0, 0, size.width, size.height};
}

static inline int rect_width(struct rect r)
{
	return r.x1 - r.x0;
}

static inline int rect_height(struct rect r)
{
	return r.y1 - r.y0;
}

static inline struct size rect_size(struct rect r)
{
	return (struct size){rect_width(r), rect_height(r)};
}

static inline struct point rect_origin(struct rect r)
{
	return (struct point){r.x0, r.y0};
}

static inline struct point rect_centre(struct rect r)
{
	return (struct point){r.x0 + rect_width(r) / 2, r.y0 + rect_height(r) / 2};
}

static inline bool rect_is_empty(struct rect r)
{
	return r.x0 >= r.x1 || r.y0 >= r.y1;
}

static inline int64_t rect_area(struct rect r)
{
	return rect_is_empty(r) ? 0 : (int64_t)rect_width(r) * rect_height(r);
}

static inline bool rect_equal(struct rect a, struct rect b)
{
	return a.x0 == b.x0 && a.y0 == b.y0 && a.x1 == b.x1 && a.y1 == b.y1;
}

static inline bool rect_contains(struct rect r, struct point p)
{
	return p.x >= r.x0 && p.x < r.x1 && p.y >= r.y0 && p.y < r.y1;
}

static inline bool rect_encloses(struct rect outer, struct rect inner)
{
	return inner.x0 >= outer.x0 && inner.y0 >= outer.y0 && inner.x1 <= outer.x1 &&
	       inner.y1 <= outer.y1;
}

static inline struct rect rect_shift(struct rect r, struct point by)
{
	return (struct rect){r.x0 + by.x, r.y0 + by.y, r.x1 + by.x, r.y1 + by.y};
}

/* A negative margin grows the rectangle. */
static inline struct rect rect_inset(struct rect r, int margin)
{
	return (struct rect){r.x0 + margin, r.y0 + margin, r.x1 - margin, r.y1 - margin};
}

static inline struct rect rect_intersect(struct rect a, struct rect b)
{
	return (struct rect){int_max(a.x0, b.x0), int_max(a.y0, b.y0), int_min(a.x1, b.x1),
			     int_min(a.y1, b.y1)};
}

static inline bool rect_overlaps(struct rect a, struct rect b)
{
	return !rect_is_empty(rect_intersect(a, b));
}

/* The smallest rectangle around both; an empty one adds nothing. */
static inline struct rect rect_union(struct rect a, struct rect b)
{
	if (rect_is_empty(a) || rect_is_empty(b))
		return rect_is_empty(a) ? b : a;
	return (struct rect){int_min(a.x0, b.x0), int_min(a.y0, b.y0), int_max(a.x1, b.x1),
			     int_max(a.y1, b.y1)};
}

/* A rectangle of `size` in the middle of `room`. */
static inline struct rect rect_centred(struct size size, struct rect room)
{
	struct point origin = {room.x0 + (rect_width(room) - size.width) / 2,
			       room.y0 + (rect_height(room) - size.height) / 2};

	return rect_at(origin, size);
}

/* The largest size of this shape that fits `room`; at least 1 by 1. */
static inline struct size size_fit(struct size shape, struct size room)
{
	int64_t across = (int64_t)shape.width * room.height;
	int64_t down = (int64_t)shape.height * room.width;

	if (across > down)
		room.height = (int)((down + shape.width / 2) / shape.width);
	else
		room.width = (int)((across + shape.height / 2) / shape.height);
	return (struct size){int_max(room.width, 1), int_max(room.height, 1)};
}

static inline enum rotation rotation_inverse(enum rotation rotation)
{
	return (enum rotation)((4 - rotation) % 4);
}

static inline struct size size_rotate(struct size size, enum rotation rotation)
{
	return rotation % 2 ? (struct size){size.height, size.width} : size;
}

/* Where a rectangle inside a picture of size `within` lies once that picture is turned. */
static inline struct rect rect_rotate(struct rect r, struct size within, enum rotation rotation)
{
	int w = within.width;
	int h = within.height;

	switch (rotation) {
	case ROTATE_90:
		return (struct rect){h - r.y1, r.x0, h - r.y0, r.x1};
	case ROTATE_180:
		return (struct rect){w - r.x1, h - r.y1, w - r.x0, h - r.y0};
	case ROTATE_270:
		return (struct rect){r.y0, w - r.x1, r.y1, w - r.x0};
	default:
		return r;
	}
}

/* The same for one pixel. */
static inline struct point point_rotate(struct point p, struct size within, enum rotation rotation)
{
	return rect_origin(rect_rotate(rect_at(p, (struct size){1, 1}), within, rotation));
}
