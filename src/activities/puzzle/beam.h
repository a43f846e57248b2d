/* Short solutions by beam search: of all the positions one step further on, only the most promising
 * are kept. */
#pragma once

#include "activities/puzzle/board.h"

/* Adds to `path`, or gives up after a fixed number of positions and returns false. The board has
 * at most GRID_MAX_CELLS. */
bool beam_solve(const struct board *board, struct path *path);
