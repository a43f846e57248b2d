/* Shortest solutions of small boards, by iterative deepening. */
#pragma once

#include "activities/puzzle/board.h"
#include "activities/puzzle/path.h"

enum { EXACT_MAX_CELLS = 9 };

/* Adds to `path`. The board must be solvable. */
void exact_solve(const struct board *board, struct path *path);
