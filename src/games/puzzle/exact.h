/* Shortest solutions of small boards, by iterative deepening. */
#pragma once

#include "games/puzzle/board.h"
#include "games/puzzle/path.h"

enum { EXACT_MAX_CELLS = 9 };

/* Adds to `path`. The board must be solvable. */
void exact_solve(const struct board *board, struct path *path);
