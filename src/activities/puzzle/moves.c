#include "activities/puzzle/moves.h"

enum {
	SWAP_MS = 220,
	PEEK_MS = 3000,
	FADE_MS = 140,
	STALL_MS = 700, /* before a board that is nearly won shows what is wrong */
};

void puzzle_report_board(struct puzzle *puzzle)
{
	board_event_send(&puzzle->reported, puzzle->shell, &puzzle->match.board, puzzle->area);
}

void puzzle_forget_board(struct puzzle *puzzle)
{
	planner_cancel(&puzzle->planner);
	puzzle->help = HELP_NONE;
	puzzle->marks.chosen = NO_CELL;
	puzzle->reported.area = (struct rect){0};
	puzzle->strays_due = 0;
}

static int move_ms(const struct puzzle *puzzle)
{
	if (puzzle->help == HELP_FINISH && puzzle->step_ms)
		return int_max(puzzle->step_ms * 3 / 4, SLIDE_MS / 2);
	return shell_move_ms(puzzle->shell, puzzle->match.swapping ? SWAP_MS : SLIDE_MS);
}

void puzzle_catch_up(struct puzzle *puzzle, moment now)
{
	int length = move_ms(puzzle);

	planner_cancel(&puzzle->planner);
	drag_interrupt(&puzzle->drag);
	tiles_settle(puzzle->tiles, now, length);
	puzzle->marks.chosen = NO_CELL;
	if (puzzle->help == HELP_HINT)
		puzzle->help = HELP_NONE;
	puzzle_report_board(puzzle);
	puzzle->strays_due = match_is_nearly_won(&puzzle->match) ? now + millis(STALL_MS) : 0;
	if (!match_is_won(&puzzle->match))
		return;
	puzzle->is_won = true;
	puzzle->has_set_aside = puzzle->shows_tools = false;
	puzzle->is_unaided &= puzzle->help != HELP_FINISH;
	puzzle->help = HELP_NONE;
	tiles_reveal(puzzle->tiles, true, now + millis(length) * 2 / 3, FADE_MS);
}

void puzzle_set_peek(struct puzzle *puzzle, bool peeking, moment now)
{
	if (!peeking && !puzzle->peek_ends)
		return;
	puzzle->peek_ends = peeking ? now + millis(PEEK_MS) : 0;
	tiles_reveal(puzzle->tiles, peeking, now, FADE_MS);
}

void puzzle_take_back(struct puzzle *puzzle, moment now)
{
	puzzle_set_peek(puzzle, false, now);
	if (puzzle->help == HELP_FINISH)
		puzzle->help = HELP_NONE;
}

void puzzle_uncover_picture(struct puzzle *puzzle)
{
	puzzle->shows_tools &= !controls_tools_cover_picture(&puzzle->controls);
}

/* A tap slides its tile if it can. In a swap it chooses the first tile, or makes the move. */
static struct board_action action_of_tap(const struct puzzle *puzzle, int cell)
{
	const struct board *board = &puzzle->match.board;
	int chosen = puzzle->marks.chosen;

	if (!puzzle->match.swapping)
		return (struct board_action){.kind = board_can_slide(board, cell) ? ACTION_MOVE
										  : ACTION_BLOCKED,
					     .move = {.from = cell, .to = board->gap}};
	if (chosen != NO_CELL && chosen != cell)
		return (struct board_action){.kind = ACTION_MOVE,
					     .move = {.from = chosen, .to = cell}};
	return (struct board_action){.kind = ACTION_TAP, .move.from = cell};
}

static void obey_action(struct puzzle *puzzle, struct board_action action, moment now)
{
	int cell = action.move.from;

	puzzle_take_back(puzzle, now);
	puzzle_uncover_picture(puzzle);
	if (action.kind == ACTION_TAP)
		action = action_of_tap(puzzle, cell);
	if (action.kind == ACTION_MOVE) {
		match_move(&puzzle->match, action.move);
		shell_effect(puzzle->shell, EFFECT_SLIDE);
		puzzle_catch_up(puzzle, now);
	} else if (action.kind == ACTION_TAP) {
		puzzle->marks.chosen = puzzle->marks.chosen == cell ? NO_CELL : cell;
		shell_effect(puzzle->shell, EFFECT_PRESS);
	} else {
		if (cell != NO_CELL)
			tiles_nudge(puzzle->tiles, cell, now);
		shell_effect(puzzle->shell, EFFECT_REFUSE);
	}
}

static void act(struct puzzle *puzzle, struct board_action action, moment now)
{
	if (action.kind == ACTION_NONE)
		return;
	if (action.kind != ACTION_LET_GO && !puzzle->is_won)
		obey_action(puzzle, action, now);
	drag_interrupt(&puzzle->drag);
	tiles_settle(puzzle->tiles, now, move_ms(puzzle));
}

void puzzle_touch(void *game, struct gesture *finger)
{
	struct puzzle *puzzle = game;
	moment now = moment_later(finger->time, puzzle->now);
	bool busy = puzzle->peek_ends || puzzle->help == HELP_FINISH;

	if (finger->kind != GESTURE_PRESS || (!puzzle->is_won && !busy))
		act(puzzle, drag_touch(&puzzle->drag, finger), now);
	if (busy && gesture_lifts(finger) && rect_contains(puzzle->area, finger->at))
		puzzle_take_back(puzzle, now);
}

void puzzle_targets(void *game, struct target_list *targets)
{
	const struct puzzle *puzzle = game;
	const struct match *match = &puzzle->match;
	const struct board *board = &match->board;
	struct move next =
		match_steps_left(match) ? match_next_step(match) : (struct move){.from = NO_CELL};

	for (int cell = 0; cell < board_cells(board) && !puzzle->is_won; cell++) {
		int home = board_home(board, board->tiles[cell]);
		struct touch_target tile = {
			.id = home,
			.name = "tile",
			.number = home + 1,
			.area = tiles_cell_area(puzzle->tiles, cell),
			.is_next = cell == (puzzle->marks.chosen == NO_CELL ? next.from : next.to),
			.skips_focus =
				!match->swapping && board_distance(board, cell, board->gap) > 1,
			.has_destination = match->swapping && cell != home,
			.to = rect_centre(tiles_cell_area(puzzle->tiles, home))};

		if (match->swapping || board_can_slide(board, cell))
			target_list_add(targets, tile);
	}
}

static int cell_of(const struct board *board, int home)
{
	int cell = 0;

	while (board_home(board, board->tiles[cell]) != home)
		cell++;
	return cell;
}

/* With the way that it would slide, or else the place in which it lies. */
bool puzzle_describe_target(void *game, const struct touch_target *target,
			    struct description *description)
{
	const struct match *match = &((const struct puzzle *)game)->match;
	const struct board *board = &match->board;
	int cell = cell_of(board, target->id);

	description_add_number(description, "piece", target->number);
	if (match->swapping) {
		description_add_count(description, cell + 1, board_cells(board));
		return true;
	}

	struct point way = point_subtract(board_place(board, board->gap), board_place(board, cell));

	description_add_label(description, way.x > 0   ? "right"
					   : way.x < 0 ? "left"
					   : way.y > 0 ? "down"
						       : "up");
	return true;
}

void puzzle_select(void *game, const struct gesture *tap)
{
	struct puzzle *puzzle = game;
	int cell = cell_of(&puzzle->match.board, tap->item);

	act(puzzle, (struct board_action){.kind = ACTION_TAP, .move.from = cell}, tap->time);
}

bool puzzle_press(void *game, enum press key, moment now)
{
	struct puzzle *puzzle = game;
	const struct board *board = &puzzle->match.board;
	struct point heading = press_direction(key);
	int cell = board_cell_at(board, point_subtract(board_place(board, board->gap), heading));
	struct board_action action = {.kind = cell == NO_CELL ? ACTION_BLOCKED : ACTION_MOVE,
				      .move = {.from = cell, .to = board->gap}};

	if (cell == board->gap || puzzle->match.swapping || puzzle->is_won)
		return false;
	act(puzzle, action, now);
	return true;
}
