/* How a picture is cut: its grid, and the outline of each piece. Lengths are in the picture's
 * pixels, and pieces are numbered from 0, row by row. */
#pragma once

#include "base/geometry.h"

enum { JIGSAW_MIN_PIECES = 4, JIGSAW_MAX_PIECES = 300, NO_PIECE = -1 };

/* How far a tab can stand out from its cell, as a part of the cell's shorter side. */
#define TAB_REACH 0.29

struct vector {
	double x, y;
};

enum piece_side { PIECE_TOP, PIECE_RIGHT, PIECE_FOOT, PIECE_LEFT, PIECE_SIDES };

struct jigsaw_cut {
	struct size grid; /* columns and rows */
	struct size picture;
	uint64_t seed;
};

/* About `wanted` pieces, as near to square as that allows, and never more than the most. */
struct size cut_grid(struct size shape, int wanted);

static inline int cut_count(const struct jigsaw_cut *cut)
{
	return cut->grid.width * cut->grid.height;
}

/* The width and height of a piece without its tabs, and the shorter and the longer of those. */
struct vector cut_cell(const struct jigsaw_cut *cut);
double cut_shorter(const struct jigsaw_cut *cut);
double cut_longer(const struct jigsaw_cut *cut);

/* The middle of its cell, which always belongs to the piece. */
struct vector cut_centre(const struct jigsaw_cut *cut, int piece);

/* NO_PIECE at the picture's edge. */
int cut_neighbour(const struct jigsaw_cut *cut, int piece, enum piece_side side);

/* How it lies in a game that deals the pieces turned. Never upright. */
enum rotation cut_dealt_turn(const struct jigsaw_cut *cut, int piece);

enum { CURVES_A_SIDE = 6, MAX_CURVE_STEPS = 16 };

/* A closed polygon, clockwise. Neighbours have the very same points along the edge that they share.
 */
struct piece_outline {
	struct vector points[PIECE_SIDES * CURVES_A_SIDE * MAX_CURVE_STEPS];
	int count;
};

void cut_outline(const struct jigsaw_cut *cut, int piece, struct piece_outline *outline);

/* Clockwise about the origin; exact for quarter turns. */
struct vector vector_turn(struct vector vector, double degrees);

static inline struct vector vector_add(struct vector a, struct vector b)
{
	return (struct vector){a.x + b.x, a.y + b.y};
}

static inline struct vector vector_subtract(struct vector a, struct vector b)
{
	return (struct vector){a.x - b.x, a.y - b.y};
}

static inline struct vector vector_scale(struct vector vector, double factor)
{
	return (struct vector){vector.x * factor, vector.y * factor};
}

static inline struct vector vector_of(struct point point)
{
	return (struct vector){point.x, point.y};
}

struct point vector_round(struct vector vector);
double vector_distance(struct vector a, struct vector b);
