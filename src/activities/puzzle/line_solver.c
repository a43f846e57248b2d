#include "activities/puzzle/line_solver.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* A line's last two tiles go in together, by turning them within two cells by three. */
enum { WINDOW = 6, WINDOW_STATES = WINDOW * WINDOW * WINDOW };

struct line_solver {
	struct board *board;
	struct path *path;
	int start;          /* of this line's steps in the path */
	int along, inwards; /* strides between cells */
	int window[WINDOW]; /* the line's last two cells come first */
	bool fixed[BOARD_MAX_CELLS];
	/* For routing the gap. A cell has been reached if it bears the present search's number. */
	int search, reached[BOARD_MAX_CELLS];
	uint16_t towards[BOARD_MAX_CELLS], queue[BOARD_MAX_CELLS];
};

static void step(struct line_solver *line_solver, int cell)
{
	struct path *path = line_solver->path;

	if (path->length - line_solver->start >= 2 && path->cells[path->length - 2] == cell)
		path->length--;
	else
		*path_extend(path, 1) = (uint16_t)cell;
	board_swap(line_solver->board, line_solver->board->gap, cell);
}

/* Takes the gap to the nearest of `goals`, around `avoid` and the fixed cells. */
static void route_gap(struct line_solver *line_solver, const int *goals, int goal_count, int avoid)
{
	struct board *board = line_solver->board;
	int search = ++line_solver->search;
	int tail = 0;

	for (int i = 0; i < goal_count; i++)
		if (!line_solver->fixed[goals[i]] && goals[i] != avoid) {
			line_solver->reached[goals[i]] = search;
			line_solver->towards[goals[i]] = line_solver->queue[tail++] =
				(uint16_t)goals[i];
		}
	for (int head = 0; line_solver->reached[board->gap] != search; head++) {
		assert(head < tail);

		int next[4];
		int count = board_neighbours(board, line_solver->queue[head], next);

		for (int i = 0; i < count; i++) {
			int cell = next[i];

			if (line_solver->reached[cell] == search || line_solver->fixed[cell] ||
			    cell == avoid)
				continue;
			line_solver->reached[cell] = search;
			line_solver->towards[cell] = line_solver->queue[head];
			line_solver->queue[tail++] = (uint16_t)cell;
		}
	}
	while (line_solver->towards[board->gap] != board->gap)
		step(line_solver, line_solver->towards[board->gap]);
}

/* Moves the tile at `cell` one step nearer to `goal`, and returns where that is. */
static int advance_tile(struct line_solver *line_solver, int cell, int goal)
{
	const struct board *board = line_solver->board;
	int next[4];
	int count = board_neighbours(board, cell, next);
	int nearer = 0;

	for (int i = 0; i < count; i++)
		if (board_distance(board, next[i], goal) < board_distance(board, cell, goal))
			next[nearer++] = next[i];
	route_gap(line_solver, next, nearer, cell);

	int arrival = board->gap;

	step(line_solver, cell);
	return arrival;
}

static int find_owner(const struct board *board, int home)
{
	int cell = 0;

	while (board->tiles[cell] != home + 1)
		cell++;
	return cell;
}

static void fix_tile(struct line_solver *line_solver, int home, int goal)
{
	for (int cell = find_owner(line_solver->board, home); cell != goal;)
		cell = advance_tile(line_solver, cell, goal);
	line_solver->fixed[goal] = true;
}

/* -1 outside the window. */
static int window_slot(const struct line_solver *line_solver, int cell)
{
	int slot = WINDOW - 1;

	while (slot >= 0 && line_solver->window[slot] != cell)
		slot--;
	return slot;
}

static int window_state(int first, int second, int gap)
{
	return (first * WINDOW + second) * WINDOW + gap;
}

static int state_after(int state, int slot)
{
	int first = state / WINDOW / WINDOW;
	int second = state / WINDOW % WINDOW;
	int gap = state % WINDOW;

	return window_state(first == slot ? gap : first, second == slot ? gap : second, slot);
}

/* Searches back from the goal, then follows the trail from `state`. */
static void turn_window(struct line_solver *line_solver, int state)
{
	bool seen[WINDOW_STATES] = {0};
	int towards[WINDOW_STATES];
	int queue[WINDOW_STATES];
	int tail = 0;

	for (int gap = 2; gap < WINDOW; gap++) {
		int goal = window_state(0, 1, gap);

		seen[goal] = true;
		towards[goal] = queue[tail++] = goal;
	}
	for (int head = 0; head < tail; head++)
		for (int slot = 0; slot < WINDOW; slot++) {
			int gap = queue[head] % WINDOW;
			int next = state_after(queue[head], slot);

			if (seen[next] || (slot != (gap ^ 1) && abs(slot - gap) != 2))
				continue;
			seen[next] = true;
			towards[next] = queue[head];
			queue[tail++] = next;
		}
	assert(seen[state]);
	for (; towards[state] != state; state = towards[state])
		step(line_solver, line_solver->window[towards[state] % WINDOW]);
}

static void fix_last_pair(struct line_solver *line_solver, int first)
{
	const struct board *board = line_solver->board;
	int second = first + line_solver->along;

	if (board->tiles[first] == first + 1 && board->tiles[second] == second + 1)
		return;
	for (int slot = 0; slot < WINDOW; slot++)
		line_solver->window[slot] =
			first + slot % 2 * line_solver->along + slot / 2 * line_solver->inwards;
	fix_tile(line_solver, first, second);

	int cell = find_owner(board, second);

	while (window_slot(line_solver, cell) < 0)
		cell = advance_tile(line_solver, cell, second + line_solver->inwards);
	route_gap(line_solver, line_solver->window, WINDOW, cell);
	turn_window(line_solver, window_state(1, window_slot(line_solver, cell),
					      window_slot(line_solver, board->gap)));
}

/* `corner` is where the smaller board starts. */
static void shrink(struct board *board, struct point corner)
{
	struct board rest;

	board_init(&rest, (struct size){board->columns - corner.x, board->rows - corner.y});
	for (int cell = 0; cell < board_cells(&rest); cell++) {
		int tile = board->tiles[board_cell_at(board,
						      point_add(board_place(&rest, cell), corner))];
		struct point home = point_subtract(board_place(board, tile - 1), corner);

		rest.tiles[cell] = (uint16_t)(tile ? board_cell_at(&rest, home) + 1 : 0);
		if (!tile)
			rest.gap = cell;
	}
	*board = rest;
}

void solve_first_line(struct board *board, struct path *path)
{
	struct line_solver *line_solver = memory_create(1, sizeof *line_solver);
	bool row = board->rows >= board->columns;
	int length = row ? board->columns : board->rows;

	line_solver->board = board;
	line_solver->path = path;
	line_solver->start = path->length;
	line_solver->along = row ? 1 : board->columns;
	line_solver->inwards = row ? board->columns : 1;
	for (int i = 0; i < length - 2; i++)
		fix_tile(line_solver, i * line_solver->along, i * line_solver->along);
	fix_last_pair(line_solver, (length - 2) * line_solver->along);
	free(line_solver);
	shrink(board, (struct point){!row, row});
}
