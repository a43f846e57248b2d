/* Judges how promising a position is, a step at a time. It is no lower bound: it favours bringing
 * the farthest strays home first, finishing the side away from the gap's corner, and keeping
 * neighbours together. Positions are a byte a cell. */
#pragma once

#include "activities/puzzle/board.h"

struct heuristic {
	int columns, rows;
	uint8_t column_of[GRID_MAX_CELLS], row_of[GRID_MAX_CELLS]; /* by cell */
	uint8_t home_column[GRID_MAX_CELLS],
		home_row[GRID_MAX_CELLS]; /* by tile; off the board for 0 */
	/* By cell and side: the next cell, or the same one at an edge. */
	uint8_t beside[GRID_MAX_CELLS][4];
	/* By tile and side: the tile that belongs next to it, or -1. */
	int16_t partner[GRID_MAX_CELLS][4];
	int16_t straying[]; /* by tile, then cell */
};

/* For boards of this one's shape, which has at most GRID_MAX_CELLS. Release with free(). */
struct heuristic *heuristic_create(const struct board *board);

/* The change in score, where lower is better, if the tile at `cell` steps into `gap`. */
int heuristic_step(const struct heuristic *heuristic, const uint8_t *tiles, int cell, int gap);
