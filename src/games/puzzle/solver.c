#include "games/puzzle/solver.h"

#include "games/puzzle/exact.h"
#include "games/puzzle/peel.h"

#include <assert.h>

/* Returns whether it reached the end; otherwise `rest` is now a line smaller. */
static bool solve_some(struct board *rest, struct path *path)
{
	if (board_cells(rest) <= EXACT_MAX_CELLS) {
		exact_solve(rest, path);
		return true;
	}
	peel_line(rest, path);
	return false;
}

struct path solver_solve(const struct board *board)
{
	struct board rest = *board;
	struct path path = {0};

	assert(board_is_solvable(board));
	for (bool solved = false; !solved;) {
		struct point corner = {board->columns - rest.columns, board->rows - rest.rows};
		int columns = rest.columns;
		int start = path.length;

		solved = solve_some(&rest, &path);
		for (int i = start; i < path.length; i++) {
			struct point place = {path.cells[i] % columns, path.cells[i] / columns};

			path.cells[i] = (uint16_t)board_cell_at(board, point_add(place, corner));
		}
	}
	return path;
}
