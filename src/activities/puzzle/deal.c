#include "activities/puzzle/deal.h"

#include "activities/puzzle/solver.h"

enum { SHUFFLE_TRIES = 12, WALK_NODES = 4000 };

/* Exchanging two tiles pairs each unsolvable position with one solvable one, so none is favoured.
 */
void deal_shuffle(struct board *board, struct random *random)
{
	int cells = board_cells(board);

	for (int cell = cells - 1; cell > 0; cell--)
		board_swap(board, cell, random_below(random, cell + 1));
	if (!board_is_solvable(board))
		board_swap(board, (board->gap + 1) % cells, (board->gap + 2) % cells);
}

/* What is left of a shortest solution is itself a shortest solution. */
static void deal_from_solution(struct board *board, int moves, struct random *random)
{
	struct board trial = *board;
	int reached = 0;

	for (int i = 0; i < SHUFFLE_TRIES && reached < moves; i++) {
		deal_shuffle(&trial, random);

		struct path path = solver_solve(&trial);

		for (int step = 0; step < path.length - moves; step++)
			board_slide(&trial, path.cells[step]);
		if (path.length > reached) {
			reached = path.length;
			*board = trial;
		}
		path_finish(&path);
	}
}

struct random_walk {
	struct board board, *farthest;
	struct random *random;
	int wanted, reached, nodes;
};

/* While every step takes a tile further from home, there can be no short cut back. */
static void walk_outwards(struct random_walk *walk, int depth)
{
	struct board *board = &walk->board;
	int gap = board->gap;
	int next[4];
	int count = board_neighbours(board, gap, next);

	if (depth > walk->reached) {
		walk->reached = depth;
		*walk->farthest = *board;
	}
	random_shuffle(walk->random, next, count, sizeof *next);
	for (int i = 0; i < count && walk->reached < walk->wanted && walk->nodes > 0; i++) {
		int home = board_home(board, board->tiles[next[i]]);

		if (board_distance(board, gap, home) < board_distance(board, next[i], home))
			continue;
		walk->nodes--;
		board_slide(board, next[i]);
		walk_outwards(walk, depth + 1);
		board_slide(board, gap);
	}
}

static void wander(struct board *board, int moves, struct random *random)
{
	for (int before = NO_CELL; moves > 0;) {
		int next[4];
		int cell = next[random_below(random, board_neighbours(board, board->gap, next))];

		if (cell == before)
			continue;
		before = board->gap;
		board_slide(board, cell);
		moves--;
	}
}

void deal_slides(struct board *board, int moves, struct random *random)
{
	struct random_walk walk = {.board = *board,
				   .farthest = board,
				   .random = random,
				   .wanted = moves,
				   .nodes = WALK_NODES};

	walk_outwards(&walk, 0);
	if (walk.reached < moves && board_cells(board) <= EXACT_MAX_CELLS)
		deal_from_solution(board, moves, random);
	else
		wander(board, moves - walk.reached, random);
}

/* One cycle through `moves` + 1 cells. */
void deal_swaps(struct board *board, int moves, struct random *random)
{
	int cells = board_cells(board);
	int order[GRID_MAX_CELLS];

	for (int cell = 0; cell < cells; cell++)
		order[cell] = cell;
	random_shuffle(random, order, cells, sizeof *order);
	for (int i = 1; i <= moves && i < cells; i++)
		board_swap(board, order[i - 1], order[i]);
}
