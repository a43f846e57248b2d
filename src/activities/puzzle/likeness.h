/* Which tiles a visitor cannot tell apart. Twins, such as two patches of flat sky, are the same to
 * the solver. Soft patches of nearly one colour, such as those of a blurred ground, pass for each
 * other too. Other tiles that are nearly alike always carry their numbers. */
#pragma once

#include "activities/puzzle/board.h"
#include "raster/bitmap.h"

/* A bit for each pair of cells. */
struct cell_pairs {
	uint8_t bits[GRID_MAX_CELLS][GRID_MAX_CELLS / 8];
};

static inline bool cell_pairs_hold(const struct cell_pairs *pairs, int a, int b)
{
	return pairs->bits[a][b / 8] >> b % 8 & 1;
}

/* All by home cell. */
struct likeness {
	uint8_t look[GRID_MAX_CELLS]; /* the same for twins */
	bool numbered[GRID_MAX_CELLS];
	struct cell_pairs passing;    /* either wins in the other's place */
	struct cell_pairs resembling; /* a visitor could take one for the other */
};

/* The part of a picture that belongs in a cell. All patches have one size, so where the picture
 * does not divide evenly, neighbours share a line of pixels. */
struct rect patch_of(struct size picture, struct size grid, int cell);

/* `picture` is opaque. */
struct likeness likeness_measure(const struct bitmap *picture, struct size grid);

/* Whether the tile at `from` belongs at `to`, or its twin does. */
bool likeness_suits(const struct likeness *likeness, const struct board *board, int from, int to);

/* Renumbers twins so that they have less far to go. The board looks the same, and stays solvable.
 */
void likeness_simplify(const struct likeness *likeness, struct board *board);
