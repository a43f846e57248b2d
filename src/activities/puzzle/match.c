#include "activities/puzzle/match.h"

#include "activities/puzzle/deal.h"

#include <assert.h>

/* Twins can make every short deal of some length look finished. */
enum { SHORT_DEAL_TRIES = 16 };

enum { GENTLE_LEAST = 6, GENTLE_MOST = 14, GENTLE_CANDIDATES = 24 };

/* Few enough to overlook, however unlike each other they are. */
enum { FEW_ASTRAY = 3 };

void match_finish(struct match *match)
{
	match_set_plan(match, (struct path){0});
}

static bool looks_right(const struct match *match, int cell)
{
	return likeness_suits(&match->likeness, &match->board, cell, cell);
}

static int count_wrong(const struct match *match)
{
	int count = 0;

	for (int cell = 0; cell < board_cells(&match->board); cell++)
		count += !looks_right(match, cell);
	return count;
}

static bool is_among(const struct match *match, const struct cell_pairs *pairs, int cell)
{
	return cell_pairs_hold(pairs, board_home(&match->board, match->board.tiles[cell]), cell);
}

bool match_is_astray(const struct match *match, int cell)
{
	const struct board *board = &match->board;

	if (!match->swapping && cell == board->gap)
		return false;
	return (!match->swapping && cell == board_home(board, 0)) ||
	       !is_among(match, &match->likeness.passing, cell);
}

bool match_is_won(const struct match *match)
{
	for (int cell = 0; cell < board_cells(&match->board); cell++)
		if (match_is_astray(match, cell))
			return false;
	return true;
}

bool match_is_nearly_won(const struct match *match)
{
	const struct board *board = &match->board;
	bool gap_is_home = match->swapping || board->gap == board_home(board, 0);
	int astray = 0;
	int plainly = 0;

	for (int cell = 0; cell < board_cells(board); cell++)
		if (match_is_astray(match, cell)) {
			astray++;
			plainly += !is_among(match, &match->likeness.resembling, cell);
		}
	return astray && ((gap_is_home && astray <= FEW_ASTRAY) ||
			  (!plainly && 2 * astray < board_cells(board)));
}

/* The last move puts two cells right, so one of them is left out. */
static int disorder(const struct match *match)
{
	return match_is_won(match) ? 0 : int_max(count_wrong(match) - 1, 1);
}

/* Tiles that are plainly out of place, and neighbours that have been parted. */
static int shuffled_look(const struct match *match)
{
	const struct board *board = &match->board;
	int score = 0;

	for (int cell = 0; cell < board_cells(board); cell++) {
		int next[4];
		int shift = board_home(board, board->tiles[cell]) - cell;

		if (!match_is_astray(match, cell))
			continue;
		score += is_among(match, &match->likeness.resembling, cell) ? 2 : 4;
		for (int i = board_neighbours(board, cell, next); i-- > 0;)
			score += board_home(board, board->tiles[next[i]]) - next[i] != shift;
	}
	return score;
}

static void scramble(struct match *match, struct size grid, int moves, struct random *random)
{
	int tries = 0;

	do {
		board_init(&match->board, grid);
		if (moves == DEAL_SHUFFLE)
			deal_shuffle(&match->board, random);
		else if (match->swapping)
			deal_swaps(&match->board, moves, random);
		else
			deal_slides(&match->board, tries++ < SHORT_DEAL_TRIES ? moves : 1, random);
	} while (match_is_won(match));
}

/* Of several deals that are as short, takes the one that looks most shuffled. */
static void scramble_gently(struct match *match, struct size grid, struct random *random)
{
	int moves = int_clamp(grid.width * grid.height * 2 / 3 + random_between(random, 1, 3),
			      GENTLE_LEAST, GENTLE_MOST);
	struct board best;
	int best_look = -1;

	for (int i = 0; i < GENTLE_CANDIDATES; i++) {
		scramble(match, grid, moves, random);

		int look = shuffled_look(match);

		if (look > best_look) {
			best_look = look;
			best = match->board;
		}
	}
	match->board = best;
}

void match_deal(struct match *match, const struct deal_spec *spec, struct random *random)
{
	match_finish(match);
	*match = (struct match){.likeness = *spec->likeness, .swapping = spec->swapping};
	if (spec->moves == DEAL_GENTLE)
		scramble_gently(match, spec->grid, random);
	else
		scramble(match, spec->grid, spec->moves, random);
	match->dealt_disorder = disorder(match);
}

/* A run of tiles may take several of the plan's steps at once. */
static void follow_plan(struct match *match, struct move move)
{
	int done = match->plan_done + board_distance(&match->board, move.from, move.to);

	if (done <= match->plan.length && match->plan.cells[done - 1] == move.from)
		match->plan_done = done;
	else
		match_set_plan(match, (struct path){0});
}

static void apply(struct match *match, struct move move)
{
	if (match->swapping) {
		board_swap(&match->board, move.from, move.to);
		return;
	}
	assert(move.to == match->board.gap);
	board_slide(&match->board, move.from);
	follow_plan(match, move);
}

void match_move(struct match *match, struct move move)
{
	apply(match, move);
	match->history[match->move_count++ % UNDO_DEPTH] = move;
	match->undoable = int_min(match->undoable + 1, UNDO_DEPTH);
}

void match_undo(struct match *match)
{
	assert(match->undoable > 0);

	struct move last = match->history[--match->move_count % UNDO_DEPTH];

	match->undoable--;
	apply(match, (struct move){.from = last.to, .to = last.from});
}

/* Spoils the last tiles, which a visitor comes to last, and never hands over the win. */
static void make_solvable(struct match *match)
{
	struct board *board = &match->board;
	int last[3];

	for (int cell = board_cells(board) - 1, count = 0; count < 3; cell--)
		if (cell != board->gap)
			last[count++] = cell;
	board_swap(board, last[0], last[1]);
	if (match_is_won(match)) {
		board_swap(board, last[0], last[1]);
		board_swap(board, last[0], last[2]);
	}
}

void match_set_swapping(struct match *match, bool swapping)
{
	match->swapping = swapping;
	match->undoable = 0;
	match_set_plan(match, (struct path){0});
	if (!swapping && !board_is_solvable(&match->board))
		make_solvable(match);
}

void match_set_plan(struct match *match, struct path plan)
{
	path_finish(&match->plan);
	match->plan = plan;
	match->plan_done = 0;
}

int match_steps_left(const struct match *match)
{
	if (match->swapping)
		return int_max(count_wrong(match) - 1, 0);
	return match->plan.length - match->plan_done;
}

struct move match_next_step(const struct match *match)
{
	assert(match_steps_left(match) > 0);
	if (!match->swapping)
		return (struct move){.from = match->plan.cells[match->plan_done],
				     .to = match->board.gap};

	struct move move = {.from = 0, .to = 0};

	while (looks_right(match, move.to))
		move.to++;
	while (looks_right(match, move.from) ||
	       !likeness_suits(&match->likeness, &match->board, move.from, move.to))
		move.from++;
	return move;
}

void match_help(struct match *match)
{
	int before = disorder(match);

	match_move(match, match_next_step(match));
	match->helped += before - disorder(match);
}

bool match_is_own_work(const struct match *match)
{
	return 2 * match->helped < match->dealt_disorder;
}
