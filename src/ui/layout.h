/* Rows and grids. They fill in the direction of reading, so their users never mirror anything. */
#pragma once

#include "base/geometry.h"

#include <math.h>

/* Cells of one size, row by row. */
struct grid_layout {
	struct rect area;
	int columns, rows;
	struct size cell;
	int gap;
	int count; /* if given, each row is centred on its own cells, so a short one looks meant */
	bool mirrored; /* for a language that runs from right to left */
};

/* The largest cells with which these columns and rows fit `area`; at least 1 by 1. */
struct grid_layout grid_layout_fill(struct rect area, int columns, int rows, int gap);

/* As many columns and rows as leave `count` cells largest, if what they hold is square. */
struct grid_layout grid_layout_fit(struct rect area, int count, int gap);

struct rect grid_layout_cell(const struct grid_layout *grid, int index);

/* Gives out a row's width from its two ends. `rest` is what is left, as it lies on the screen. */
struct row_layout {
	struct rect rest;
	int gap;
	bool mirrored;
};

struct rect row_layout_take_start(struct row_layout *row, int width);
struct rect row_layout_take_end(struct row_layout *row, int width);

/* Cuts a strip, and a gap beside it, off the top or the foot of `area`. */
struct rect rect_take_top(struct rect *area, int height, int gap);
struct rect rect_take_foot(struct rect *area, int height, int gap);

static inline struct size size_square(int side)
{
	return (struct size){side, side};
}

static inline int size_shorter(struct size size)
{
	return int_min(size.width, size.height);
}

static inline double point_distance(struct point a, struct point b)
{
	return sqrt((double)point_distance_squared(a, b));
}

static inline int divide_up(int count, int by)
{
	return (count + by - 1) / by;
}
