/* Which tiles a visitor cannot tell apart. Twins, such as two patches of flat sky, may stand in for
 * each other. Tiles that are only nearly alike always carry their numbers. */
#pragma once

#include "activities/puzzle/board.h"
#include "raster/bitmap.h"

/* Both by home cell. */
struct likeness {
	uint8_t look[GRID_MAX_CELLS]; /* the same for twins */
	bool numbered[GRID_MAX_CELLS];
};

/* The part of a picture that belongs in a cell. All patches have one size, so where the picture
 * does not divide evenly, neighbours share a line of pixels. */
struct rect patch_of(struct size picture, struct size grid, int cell);

/* `picture` is opaque. */
struct likeness likeness_measure(const struct bitmap *picture, struct size grid);

/* Whether the tile at `from` would look right at `to`. */
bool likeness_suits(const struct likeness *likeness, const struct board *board, int from, int to);

/* Renumbers twins so that they have less far to go. The board looks the same, and stays solvable.
 */
void likeness_simplify(const struct likeness *likeness, struct board *board);
