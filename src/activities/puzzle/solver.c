#include "activities/puzzle/solver.h"

#include "activities/puzzle/beam.h"
#include "activities/puzzle/exact.h"
#include "activities/puzzle/line_solver.h"

#include <assert.h>

/* About that of a shuffled 8x8. Beyond it the beam is too narrow to find its way. */
enum { BEAM_DISORDER = 380 };

/* Returns whether it reached the end; otherwise `rest` is now a line smaller. A beam is tried at
 * `*beam_disorder` or less, which a failure lowers, so that there are never many. */
static bool solve_some(struct board *rest, int *beam_disorder, struct path *path)
{
	if (board_cells(rest) <= EXACT_MAX_CELLS) {
		exact_solve(rest, path);
		return true;
	}
	if (board_cells(rest) <= GRID_MAX_CELLS && board_disorder(rest) <= *beam_disorder) {
		if (beam_solve(rest, path))
			return true;
		*beam_disorder = board_disorder(rest) * 2 / 3;
	}
	solve_first_line(rest, path);
	return false;
}

struct path solver_solve(const struct board *board)
{
	struct board rest = *board;
	struct path path = {0};
	int beam_disorder = BEAM_DISORDER;

	assert(board_is_solvable(board));
	for (bool solved = false; !solved;) {
		struct point corner = {board->columns - rest.columns, board->rows - rest.rows};
		int columns = rest.columns;
		int start = path.length;

		solved = solve_some(&rest, &beam_disorder, &path);
		for (int i = start; i < path.length; i++) {
			struct point place = {path.cells[i] % columns, path.cells[i] / columns};

			path.cells[i] = (uint16_t)board_cell_at(board, point_add(place, corner));
		}
	}
	return path;
}
