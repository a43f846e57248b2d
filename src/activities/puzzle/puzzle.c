/* The sliding puzzle, which is what a lone picture becomes: what each thing that a visitor does
 * leads to. A move changes the rules at once, and the view catches up. */
#include "activities/puzzle/board_event.h"
#include "activities/puzzle/controls.h"
#include "activities/puzzle/drag.h"
#include "activities/puzzle/keys.h"
#include "activities/puzzle/planner.h"

enum {
	SLIDE_MS = 150,
	SWAP_MS = 220,
	PEEK_MS = 3000,
	FADE_MS = 140,
	SHRINK_MS = 300,
	STALL_MS = 700, /* before a board that is nearly won shows what is wrong */
	WHOLE_MS = 520, /* half a second, and the refresh that it may start late by */
	/* Finishing takes about FINISH_MS, at a pace between these two. */
	FINISH_MS = 9000,
	FASTEST_STEP_MS = 4,
	SLOWEST_STEP_MS = 240,
	/* Presses that are closer than this are one run. */
	RUN_GAP_MS = 700,
};

struct puzzle {
	struct shell *shell;
	int level;
	struct match match;
	/* A game that the slider broke off, which Undo brings back. */
	struct match set_aside;
	int set_aside_level;
	bool has_set_aside;
	bool shows_tools;
	enum rotation tools_facing;
	moment strays_due; /* 0 unless the board is nearly won */
	struct planner planner;
	struct tile_marks marks;
	enum { HELP_NONE, HELP_HINT, HELP_FINISH } help;
	bool is_won; /* from the last move; the ending comes once the picture has been seen whole */
	bool is_unaided;
	moment now;         /* of the last frame, which may be later than a touch */
	moment presses_end; /* of a run of presses that has gone on past the win */
	moment next_step;   /* while it finishes itself */
	int step_ms;        /* likewise; 0 until the plan is known */
	struct board_event reported;

	struct rect area;
	struct tiles *tiles;
	struct drag drag;
	struct controls controls;
	moment peek_ends, story_due; /* 0 unless it waits for them */
};

static void report_board(struct puzzle *puzzle)
{
	board_event_send(&puzzle->reported, puzzle->shell, &puzzle->match.board, puzzle->area);
}

static void forget_board(struct puzzle *puzzle)
{
	planner_cancel(&puzzle->planner);
	puzzle->help = HELP_NONE;
	puzzle->marks.chosen = NO_CELL;
	puzzle->reported.area = (struct rect){0};
	puzzle->strays_due = 0;
}

/* The level, the mode and the numbers stay as the visitor left them. */
static void puzzle_deal(void *game, moment now G_GNUC_UNUSED)
{
	struct puzzle *puzzle = game;
	struct shell *shell = puzzle->shell;
	const struct settings *settings = shell->activity->settings;
	const struct puzzle_art *art = shell->art;

	if (!puzzle->planner.match) {
		puzzle->marks.numbers = settings_flag(settings, "numbers");
		puzzle->match.swapping = settings_choice(settings, "mode") == MODE_SWAP;
		puzzle->planner =
			(struct planner){.jobs = shell->stage.jobs, .match = &puzzle->match};
	}

	struct deal_spec spec = {
		.grid = board_grid(art->shape, level_size(settings, puzzle->level)),
		.likeness = &art->likeness[puzzle->level],
		.moves = shell->stage.attract ? DEAL_GENTLE : level_moves(settings, puzzle->level),
		.swapping = puzzle->match.swapping};

	forget_board(puzzle);
	match_deal(&puzzle->match, &spec, &shell->random);
	puzzle->is_won = false;
	puzzle->is_unaided = !shell->stage.attract;
}

static void puzzle_finish(void *game)
{
	struct puzzle *puzzle = game;

	planner_cancel(&puzzle->planner);
	match_finish(&puzzle->match);
}

static int move_ms(const struct puzzle *puzzle)
{
	if (puzzle->help == HELP_FINISH && puzzle->step_ms)
		return int_max(puzzle->step_ms * 3 / 4, SLIDE_MS / 2);
	return shell_move_ms(puzzle->shell, puzzle->match.swapping ? SWAP_MS : SLIDE_MS);
}

/* Everything that follows from a change of the board. */
static void catch_up(struct puzzle *puzzle, moment now)
{
	int length = move_ms(puzzle);

	planner_cancel(&puzzle->planner);
	drag_interrupt(&puzzle->drag);
	tiles_settle(puzzle->tiles, now, length);
	puzzle->marks.chosen = NO_CELL;
	if (puzzle->help == HELP_HINT)
		puzzle->help = HELP_NONE;
	report_board(puzzle);
	puzzle->strays_due = match_is_nearly_won(&puzzle->match) ? now + millis(STALL_MS) : 0;
	if (!match_is_won(&puzzle->match))
		return;
	puzzle->is_won = true;
	puzzle->has_set_aside = puzzle->shows_tools = false;
	puzzle->is_unaided &= puzzle->help != HELP_FINISH;
	puzzle->help = HELP_NONE;
	tiles_reveal(puzzle->tiles, true, now + millis(length) * 2 / 3, FADE_MS);
}

static void set_peek(struct puzzle *puzzle, bool peeking, moment now)
{
	if (!peeking && !puzzle->peek_ends)
		return;
	puzzle->peek_ends = peeking ? now + millis(PEEK_MS) : 0;
	tiles_reveal(puzzle->tiles, peeking, now, FADE_MS);
}

/* Ends a peek, and stops the board finishing itself. */
static void take_back(struct puzzle *puzzle, moment now)
{
	set_peek(puzzle, false, now);
	if (puzzle->help == HELP_FINISH)
		puzzle->help = HELP_NONE;
}

static void uncover_picture(struct puzzle *puzzle)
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

	take_back(puzzle, now);
	uncover_picture(puzzle);
	if (action.kind == ACTION_TAP)
		action = action_of_tap(puzzle, cell);
	if (action.kind == ACTION_MOVE) {
		match_move(&puzzle->match, action.move);
		shell_effect(puzzle->shell, EFFECT_SLIDE);
		catch_up(puzzle, now);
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

/* A touch on tiles that are hidden, or moving by themselves, only takes the board back. */
static void puzzle_touch(void *game, struct gesture *finger)
{
	struct puzzle *puzzle = game;
	moment now = moment_later(finger->time, puzzle->now);
	bool busy = puzzle->peek_ends || puzzle->help == HELP_FINISH;

	if (finger->kind != GESTURE_PRESS || (!puzzle->is_won && !busy))
		act(puzzle, drag_touch(&puzzle->drag, finger), now);
	if (busy && gesture_lifts(finger) && rect_contains(puzzle->area, finger->at))
		take_back(puzzle, now);
}

/* A target's id is its tile's home, so that the focus travels with it. The focus stops only beside
 * the gap, from where every board can be solved. */
static void puzzle_targets(void *game, struct target_list *targets)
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

static void puzzle_select(void *game, const struct gesture *tap)
{
	struct puzzle *puzzle = game;
	const struct board *board = &puzzle->match.board;
	int cell = 0;

	while (board_home(board, board->tiles[cell]) != tap->item)
		cell++;
	act(puzzle, (struct board_action){.kind = ACTION_TAP, .move.from = cell}, tap->time);
}

/* An arrow slides a tile that way. Swaps leave the arrows to the focus. */
static bool puzzle_press(void *game, enum press key, moment now)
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

static bool hint_is_shown(const struct puzzle *puzzle)
{
	return puzzle->help == HELP_HINT && match_steps_left(&puzzle->match) > 0;
}

/* A second press makes the move and shows the next, so the hint button alone reaches the end. */
static void give_hint(struct puzzle *puzzle, moment now)
{
	if (hint_is_shown(puzzle)) {
		match_help(&puzzle->match);
		shell_effect(puzzle->shell, EFFECT_SLIDE);
		catch_up(puzzle, now);
	}
	if (!puzzle->is_won)
		puzzle->help = HELP_HINT;
}

static bool can_bring_back(const struct puzzle *puzzle)
{
	return puzzle->has_set_aside && !puzzle->match.move_count;
}

static void bring_back(struct puzzle *puzzle, moment now)
{
	forget_board(puzzle);
	match_finish(&puzzle->match);
	puzzle->match = puzzle->set_aside;
	puzzle->level = puzzle->set_aside_level;
	puzzle->has_set_aside = false;
	shell_show_again(puzzle->shell, now);
}

static void use_tool(struct puzzle *puzzle, enum puzzle_command tool, moment now)
{
	bool was_peeking = puzzle->peek_ends;
	bool was_finishing = puzzle->help == HELP_FINISH;

	take_back(puzzle, now);
	if (tool == COMMAND_PEEK || tool == COMMAND_FINISH || tool == COMMAND_HINT)
		uncover_picture(puzzle);
	if (tool == COMMAND_PEEK) {
		set_peek(puzzle, !was_peeking, now);
	} else if (tool == COMMAND_SWAP) {
		match_set_swapping(&puzzle->match, !puzzle->match.swapping);
		catch_up(puzzle, now);
	} else if (tool == COMMAND_UNDO && puzzle->match.undoable) {
		match_undo(&puzzle->match);
		catch_up(puzzle, now);
	} else if (tool == COMMAND_UNDO && can_bring_back(puzzle)) {
		bring_back(puzzle, now);
	} else if (tool == COMMAND_HINT) {
		give_hint(puzzle, now);
	} else if (tool == COMMAND_FINISH && !was_finishing) {
		puzzle->help = HELP_FINISH;
		puzzle->step_ms = 0;
	}
}

/* The story's buttons come up where the tools were, under a finger that may still be tapping. */
static void obey_button(void *game, int command, moment now)
{
	struct puzzle *puzzle = game;

	now = moment_later(now, puzzle->now);
	if (command >= COMMAND_AGAIN && now >= puzzle->presses_end) {
		puzzle->level += command == COMMAND_HARDER;
		shell_play_again(puzzle->shell, now);
	} else if (puzzle->is_won) {
		puzzle->presses_end = now + millis(RUN_GAP_MS);
	} else if (command == COMMAND_MORE) {
		enum rotation facing = ui_facing(puzzle->shell->ui);

		puzzle->shows_tools = !puzzle->shows_tools || facing != puzzle->tools_facing;
		puzzle->tools_facing = facing;
	} else if (command == COMMAND_NUMBERS) {
		puzzle->marks.numbers = !puzzle->marks.numbers;
	} else {
		use_tool(puzzle, command, now);
	}
}

/* A board that is won keeps its story, which is about to come. */
static void choose_level(void *game, int level, moment now)
{
	struct puzzle *puzzle = game;

	if (puzzle->is_won)
		return;
	if (puzzle->match.move_count) {
		match_set_plan(&puzzle->match, (struct path){0});
		puzzle->set_aside = puzzle->match;
		puzzle->set_aside_level = puzzle->level;
		puzzle->has_set_aside = true;
	}
	puzzle->level = level;
	shell_deal(puzzle->shell, now);
	shell_show_again(puzzle->shell, now);
}

/* With nobody there are no controls, so the picture takes the middle. */
static void puzzle_show(void *game, moment now)
{
	struct puzzle *puzzle = game;
	struct stage *stage = &puzzle->shell->stage;
	const struct puzzle_art *art = puzzle->shell->art;

	puzzle->area = stage->attract ? rect_centred(rect_size(art->layout.picture), stage->room)
				      : ui_mirror(stage->ui, art->layout.picture, stage->room);
	stage->picture = puzzle->area;
	puzzle->tiles = tiles_create(stage, &puzzle->match, &puzzle->marks, art->picture,
				     puzzle->area, art->layout.rim);
	puzzle->drag =
		(struct drag){.ui = stage->ui, .match = &puzzle->match, .tiles = puzzle->tiles};
	puzzle->controls = (struct controls){
		.shell = puzzle->shell, .command = obey_button, .level_chosen = choose_level};
	puzzle->peek_ends = puzzle->story_due = 0;
	if (rect_is_empty(puzzle->reported.area))
		tiles_scatter(puzzle->tiles, now);
	tiles_reveal(puzzle->tiles, puzzle->is_won, now, 0);
	report_board(puzzle);
}

static void update_controls(const struct puzzle *puzzle)
{
	const struct controls *controls = &puzzle->controls;

	controls_open_tools(controls, puzzle->shows_tools, puzzle->tools_facing);
	controls_set_lit(controls, COMMAND_PEEK, puzzle->peek_ends);
	controls_set_lit(controls, COMMAND_NUMBERS, puzzle->marks.numbers);
	controls_set_lit(controls, COMMAND_SWAP, puzzle->match.swapping);
	controls_set_lit(controls, COMMAND_HINT, puzzle->help == HELP_HINT);
	controls_set_lit(controls, COMMAND_FINISH, puzzle->help == HELP_FINISH);
	controls_set_enabled(controls, COMMAND_UNDO,
			     puzzle->match.undoable || can_bring_back(puzzle));
}

static void puzzle_show_controls(void *game, moment now G_GNUC_UNUSED)
{
	struct puzzle *puzzle = game;

	if (!puzzle->shell->ended)
		controls_show(&puzzle->controls, puzzle->level);
	update_controls(puzzle);
}

static void puzzle_show_ending(void *game, struct ending *ending, moment now)
{
	struct puzzle *puzzle = game;
	const struct shell *shell = puzzle->shell;
	const struct puzzle_art *art = shell->art;

	ending->has_own_card = true;
	ending->has_confetti = puzzle->is_unaided;
	ending->finale.near = puzzle->area;
	puzzle->is_won = true;
	tiles_reveal(puzzle->tiles, true, now, 0);
	if (shell->stage.attract)
		return;
	tiles_shrink(puzzle->tiles,
		     ui_mirror(shell->ui, art->layout.won_picture, shell->stage.room), now,
		     puzzle->story_due ? SHRINK_MS : 0);
	controls_show_story(&puzzle->controls,
			    level_has_next(shell->activity->settings, puzzle->level),
			    puzzle->is_unaided, puzzle->match.move_count, now);
}

/* A long solution takes several steps a frame, with one sound between them. */
static void finish_itself(struct puzzle *puzzle, moment now)
{
	if (!puzzle->step_ms) {
		puzzle->step_ms = int_clamp(FINISH_MS / match_steps_left(&puzzle->match),
					    FASTEST_STEP_MS, SLOWEST_STEP_MS);
		puzzle->next_step = now;
	}
	/* Time lost while the screen was off is not made up. */
	puzzle->next_step = moment_later(puzzle->next_step, now - millis(SLIDE_MS / 2));
	if (puzzle->next_step <= now)
		shell_effect(puzzle->shell, EFFECT_SLIDE);
	while (puzzle->help == HELP_FINISH &&
	       ui_is_due(puzzle->shell->ui, puzzle->next_step, now)) {
		match_help(&puzzle->match);
		catch_up(puzzle, now);
		puzzle->next_step += millis(puzzle->step_ms);
	}
}

/* The half second counts from the first frame that really shows the whole picture. */
static void await_story(struct puzzle *puzzle, moment now)
{
	struct shell *shell = puzzle->shell;

	if (!tiles_are_revealed(puzzle->tiles, now))
		return;
	if (!puzzle->story_due)
		puzzle->story_due = now + millis(WHOLE_MS);
	if (!ui_is_due(shell->ui, puzzle->story_due, now))
		return;
	shell_allow_reading(shell, shell->activity->settings);
	shell_end(shell, puzzle->is_unaided && match_is_own_work(&puzzle->match), now);
}

static void puzzle_update(void *game, moment now)
{
	struct puzzle *puzzle = game;
	struct shell *shell = puzzle->shell;
	bool wants_plan = puzzle->help != HELP_NONE || (shell->stage.attract && !puzzle->is_won);

	puzzle->now = now;
	if (ui_is_due(shell->ui, puzzle->peek_ends, now))
		set_peek(puzzle, false, now);
	if (wants_plan && planner_ask(&puzzle->planner) && puzzle->help == HELP_FINISH)
		finish_itself(puzzle, now);
	if (puzzle->is_won && !shell->ended)
		await_story(puzzle, now);
	puzzle->marks.hint = hint_is_shown(puzzle) ? match_next_step(&puzzle->match)
						   : (struct move){.from = NO_CELL, .to = NO_CELL};
	puzzle->marks.strays = puzzle->strays_due && puzzle->help == HELP_NONE &&
			       !shell->stage.attract &&
			       ui_is_due(shell->ui, puzzle->strays_due, now);
	update_controls(puzzle);
}

static const char *puzzle_invitation(const struct activity *activity)
{
	return settings_choice(activity->settings, "mode") == MODE_SWAP ? "puzzle-swap-invitation"
									: "puzzle-invitation";
}

const struct activity_type puzzle_type = {
	.kind = {.name = "puzzle", .keys = puzzle_keys},
	.invitation = "puzzle-invitation",
	.invitation_for = puzzle_invitation,
	.praise = "solved",
	.icon = ICON_PUZZLE,
	.attract = {.first_ms = 1200, .step_ms = 520, .move_ms = 390},
	.load = puzzle_art_load,
	.unload = puzzle_art_unload,
	.review = puzzle_art_review,
	.size = sizeof(struct puzzle),
	.deal = puzzle_deal,
	.finish = puzzle_finish,
	.show = puzzle_show,
	.show_controls = puzzle_show_controls,
	.show_ending = puzzle_show_ending,
	.update = puzzle_update,
	.targets = puzzle_targets,
	.select = puzzle_select,
	.touch = puzzle_touch,
	.press = puzzle_press,
};
