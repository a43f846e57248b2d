/* The solver behind hints and `vitrine solve`. It stores no tables, takes under 16 MB, and is
 * bounded by nodes, so a board has the same solution on every machine. Safe from any thread. */
#pragma once

#include "activities/puzzle/board.h"

enum { EXACT_MAX_CELLS = 9 };

/* The board must be solvable. Up to EXACT_MAX_CELLS the path is a shortest one. The caller finishes
 * it. */
struct path solver_solve(const struct board *board);
