#include "activities/puzzle/solver.h"

#include "activities/puzzle/beam.h"
#include "activities/puzzle/line_solver.h"

#include <assert.h>
#include <string.h>

/* About that of a shuffled 8x8. Beyond it the beam is too narrow to find its way. */
enum { BEAM_DISORDER = 380 };

/* Small boards get a shortest solution, by iterative deepening. The hardest are 4x2, at 36 moves.
 */
enum { MAX_DEPTH = 40 };

struct depth_search {
	struct {
		int count, cells[4];
	} around[EXACT_MAX_CELLS];
	int8_t distance[EXACT_MAX_CELLS][EXACT_MAX_CELLS]; /* of a tile, from a cell */
	uint16_t steps[MAX_DEPTH];
	int length;
};

/* `tiles` holds four bits a cell. */
static bool deepen(struct depth_search *search, uint64_t tiles, int gap, int before, int disorder,
		   int depth)
{
	if (!disorder)
		return true;
	for (int i = 0; i < search->around[gap].count; i++) {
		int cell = search->around[gap].cells[i];
		uint64_t tile = tiles >> 4 * cell & 15;
		int after = disorder + search->distance[tile][gap] - search->distance[tile][cell];

		if (cell == before || depth + after >= search->length)
			continue;
		if (deepen(search, tiles ^ tile << 4 * cell ^ tile << 4 * gap, cell, gap, after,
			   depth + 1)) {
			search->steps[depth] = (uint16_t)cell;
			return true;
		}
	}
	return false;
}

static void exact_solve(const struct board *board, struct path *path)
{
	int disorder = board_disorder(board);
	struct depth_search search = {.length = disorder};
	uint64_t tiles = 0;

	assert(board_cells(board) <= EXACT_MAX_CELLS);
	for (int cell = 0; cell < board_cells(board); cell++) {
		tiles |= (uint64_t)board->tiles[cell] << 4 * cell;
		search.around[cell].count =
			board_neighbours(board, cell, search.around[cell].cells);
		for (int tile = 1; tile < board_cells(board); tile++)
			search.distance[tile][cell] = (int8_t)board_distance(board, cell, tile - 1);
	}
	while (!deepen(&search, tiles, board->gap, NO_CELL, disorder, 0)) {
		search.length += 2;
		assert(search.length <= MAX_DEPTH);
	}
	memcpy(path_extend(path, search.length), search.steps,
	       (size_t)search.length * sizeof *search.steps);
}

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
