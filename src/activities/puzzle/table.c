#include "activities/puzzle/table.h"

#include "ui/confetti.h"

enum {
	SLIDE_MS = 150,
	SWAP_MS = 220,
	PEEK_MS = 3000,
	FADE_MS = 140,
	WHOLE_MS = 520, /* half a second, and the refresh that it may start late by */
	/* Finishing takes about FINISH_MS, at a pace between these two. */
	FINISH_MS = 9000,
	FASTEST_STEP_MS = 4,
	SLOWEST_STEP_MS = 240,
	/* Presses that are closer than this are one run. */
	RUN_GAP_MS = 700,
	ATTRACT_MOVES = 14,
	ATTRACT_STEP_MS = 520,
	ATTRACT_PAUSE_MS = 1200,
};

static void sound(struct puzzle *puzzle, enum effect effect)
{
	if (!puzzle->host->attract)
		puzzle->host->effect(puzzle->host, effect);
}

/* With nobody there are no controls, so the picture takes the middle. */
static struct rect picture_area(const struct puzzle *puzzle)
{
	const struct stage *stage = puzzle->view.stage;
	struct rect area = puzzle->view.art->layout.picture;

	if (puzzle->host->attract)
		return rect_centred(rect_size(area), stage->room);
	return ui_mirror(stage->ui, area, stage->room);
}

static void announce(struct puzzle *puzzle)
{
	const struct board *board = &puzzle->match.board;
	struct rect area = picture_area(puzzle);
	uint8_t *tiles = puzzle->announced_tiles;
	bool changed = !rect_equal(area, puzzle->announced);

	puzzle->announced = area;
	for (int cell = 0; cell < board_cells(board); cell++) {
		changed = changed || tiles[cell] != board->tiles[cell];
		tiles[cell] = (uint8_t)board->tiles[cell];
	}
	if (changed)
		puzzle->host->board(puzzle->host, board->columns, board->rows, tiles, area);
}

void table_deal(struct puzzle *puzzle, const struct puzzle_art *art, bool swapping)
{
	bool attract = puzzle->host->attract;
	struct deal_spec spec = {
		.grid = board_grid(art->shape, puzzle->size),
		.likeness = &art->likeness[puzzle->size],
		.moves = attract ? ATTRACT_MOVES : settings_number(puzzle->settings, "moves"),
		.swapping = swapping,
	};

	planner_cancel(&puzzle->planner);
	match_deal(&puzzle->match, &spec, &puzzle->random);
	puzzle->phase = PHASE_PLAYING;
	puzzle->help = attract ? HELP_FINISH : HELP_NONE;
	puzzle->pace = attract ? millis(ATTRACT_STEP_MS) : 0;
	puzzle->unaided = true;
	puzzle->chosen = NO_CELL;
	puzzle->announced = (struct rect){0};
}

static void deal_again(struct puzzle *puzzle, int size, moment now)
{
	puzzle->size = size;
	table_hide(puzzle);
	table_deal(puzzle, puzzle->view.art, puzzle->match.swapping);
	table_show(puzzle, now);
}

static bool can_bring_back(const struct puzzle *puzzle)
{
	return puzzle->set_aside_size && !puzzle->match.move_count;
}

static void bring_back(struct puzzle *puzzle, moment now)
{
	table_hide(puzzle);
	planner_cancel(&puzzle->planner);
	match_finish(&puzzle->match);
	puzzle->match = puzzle->set_aside;
	puzzle->size = puzzle->set_aside_size;
	puzzle->set_aside_size = 0;
	puzzle->help = HELP_NONE;
	puzzle->chosen = NO_CELL;
	puzzle->announced = (struct rect){0};
	table_show(puzzle, now);
}

static moment move_length(const struct puzzle *puzzle)
{
	if (puzzle->help == HELP_FINISH && puzzle->pace)
		return moment_later(puzzle->pace * 3 / 4, millis(SLIDE_MS / 2));
	return millis(puzzle->match.swapping ? SWAP_MS : SLIDE_MS);
}

/* Everything that follows from a change of the board. */
static void catch_up(struct puzzle *puzzle, moment now)
{
	moment length = move_length(puzzle);

	planner_cancel(&puzzle->planner);
	fingers_interrupt(&puzzle->view.fingers);
	tiles_settle(puzzle->view.tiles, now, length);
	puzzle->chosen = NO_CELL;
	if (puzzle->help == HELP_HINT)
		puzzle->help = HELP_NONE;
	announce(puzzle);
	if (!match_is_won(&puzzle->match))
		return;
	puzzle->phase = PHASE_WHOLE;
	puzzle->set_aside_size = 0;
	puzzle->unaided = puzzle->help != HELP_FINISH;
	puzzle->help = HELP_NONE;
	tiles_reveal(puzzle->view.tiles, true, now + length * 2 / 3, millis(FADE_MS));
}

static void make_move(struct puzzle *puzzle, struct move move, moment now)
{
	match_move(&puzzle->match, move);
	sound(puzzle, EFFECT_SLIDE);
	catch_up(puzzle, now);
}

static void set_peek(struct puzzle *puzzle, bool peeking, moment now)
{
	if (!peeking && !puzzle->view.peek_ends)
		return;
	puzzle->view.peek_ends = peeking ? now + millis(PEEK_MS) : 0;
	tiles_reveal(puzzle->view.tiles, peeking, now, millis(FADE_MS));
}

/* Ends a peek, and stops the board finishing itself. */
static void take_back(struct puzzle *puzzle, moment now)
{
	set_peek(puzzle, false, now);
	if (puzzle->help == HELP_FINISH)
		puzzle->help = HELP_NONE;
}

static void refuse(struct puzzle *puzzle, int cell, moment now)
{
	if (cell != NO_CELL)
		tiles_nudge(puzzle->view.tiles, cell, now);
	sound(puzzle, EFFECT_REFUSE);
}

static void tap(struct puzzle *puzzle, int cell, moment now)
{
	const struct board *board = &puzzle->match.board;

	if (!puzzle->match.swapping) {
		if (board_can_slide(board, cell))
			make_move(puzzle, (struct move){cell, board->gap}, now);
		else
			refuse(puzzle, cell, now);
	} else if (puzzle->chosen != NO_CELL && puzzle->chosen != cell) {
		make_move(puzzle, (struct move){puzzle->chosen, cell}, now);
	} else {
		puzzle->chosen = puzzle->chosen == cell ? NO_CELL : cell;
		sound(puzzle, EFFECT_PRESS);
	}
}

void table_gesture(struct puzzle *puzzle, struct gesture gesture, moment now)
{
	if (gesture.kind == GESTURE_NONE)
		return;
	if (gesture.kind != GESTURE_DROP && puzzle->phase == PHASE_PLAYING) {
		take_back(puzzle, now);
		if (gesture.kind == GESTURE_TAP)
			tap(puzzle, gesture.move.from, now);
		else if (gesture.kind == GESTURE_MOVE)
			make_move(puzzle, gesture.move, now);
		else
			refuse(puzzle, gesture.move.from, now);
	}
	fingers_interrupt(&puzzle->view.fingers);
	tiles_settle(puzzle->view.tiles, now, move_length(puzzle));
}

/* A touch on tiles that are hidden, or moving by themselves, only takes the board back. */
void table_touch(struct puzzle *puzzle, const struct contact *contact)
{
	/* The screen may already show a later time than the touch's. */
	moment now = moment_later(contact->time, puzzle->now);
	bool busy = puzzle->view.peek_ends || puzzle->help == HELP_FINISH;

	if (contact->phase != CONTACT_DOWN || (puzzle->phase == PHASE_PLAYING && !busy))
		table_gesture(puzzle, fingers_touch(&puzzle->view.fingers, contact), now);
	if (busy && contact->phase == CONTACT_UP && rect_contains(puzzle->announced, contact->at))
		take_back(puzzle, now);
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
		sound(puzzle, EFFECT_SLIDE);
		catch_up(puzzle, now);
	}
	if (puzzle->phase == PHASE_PLAYING)
		puzzle->help = HELP_HINT;
}

static void use_tool(struct puzzle *puzzle, enum puzzle_command tool, moment now)
{
	bool was_peeking = puzzle->view.peek_ends;
	bool was_finishing = puzzle->help == HELP_FINISH;

	take_back(puzzle, now);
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
		puzzle->pace = 0;
	}
}

/* The story's buttons come up where the tools were, under a finger that may still be tapping. */
static void obey(void *data, int command, moment now)
{
	struct puzzle *puzzle = data;
	bool deals = command == COMMAND_AGAIN || command == COMMAND_HARDER;

	now = moment_later(now, puzzle->now);
	if (deals && now >= puzzle->presses_end)
		deal_again(puzzle, puzzle->size + (command == COMMAND_HARDER), now);
	else if (puzzle->phase != PHASE_PLAYING)
		puzzle->presses_end = now + millis(RUN_GAP_MS);
	else if (command == COMMAND_NUMBERS)
		puzzle->numbers = !puzzle->numbers;
	else
		use_tool(puzzle, command, now);
}

/* A board that is won keeps its story, which is about to come. */
static void choose_size(void *data, int step, moment now)
{
	struct puzzle *puzzle = data;

	if (puzzle->phase != PHASE_PLAYING)
		return;
	if (puzzle->match.move_count) {
		match_set_plan(&puzzle->match, (struct path){0});
		puzzle->set_aside = puzzle->match;
		puzzle->set_aside_size = puzzle->size;
	}
	deal_again(puzzle, SIZE_EASY + step, now);
}

static void show_controls(struct puzzle *puzzle, moment now)
{
	struct puzzle_view *view = &puzzle->view;
	struct controls_spec spec = {.ui = view->stage->ui,
				     .settings = puzzle->settings,
				     .art = view->art,
				     .room = view->stage->room,
				     .size = puzzle->size,
				     .command = obey,
				     .step_chosen = choose_size,
				     .data = puzzle};

	if (puzzle->host->attract)
		return;
	controls_destroy(view->controls);
	view->controls = puzzle->phase == PHASE_STORY
				 ? controls_create_story(&spec, puzzle->match.move_count,
							 puzzle->unaided, now)
				 : controls_create(&spec);
}

void table_show(struct puzzle *puzzle, moment now)
{
	struct puzzle_view *view = &puzzle->view;
	struct ui *ui = view->stage->ui;
	struct rect area = picture_area(puzzle);

	view->tiles =
		tiles_create(ui, &puzzle->match, view->art->picture, area, view->art->layout.rim);
	view->fingers = (struct board_fingers){&ui->screen, &puzzle->match, view->tiles};
	if (rect_is_empty(puzzle->announced))
		tiles_scatter(view->tiles, now);
	if (puzzle->phase != PHASE_PLAYING)
		tiles_reveal(view->tiles, true, now, 0);
	puzzle->next_step = now + millis(ATTRACT_PAUSE_MS);
	show_controls(puzzle, now);
	announce(puzzle);
}

void table_hide(struct puzzle *puzzle)
{
	struct puzzle_view *view = &puzzle->view;

	confetti_destroy(view->confetti);
	controls_destroy(view->controls);
	tiles_destroy(view->tiles);
	*view = (struct puzzle_view){.art = view->art, .stage = view->stage};
}

/* A long solution takes several steps a frame, with one sound between them. */
static moment finish_itself(struct puzzle *puzzle, moment now)
{
	if (!puzzle->pace) {
		int each = FINISH_MS / match_steps_left(&puzzle->match);

		puzzle->pace = millis(int_clamp(each, FASTEST_STEP_MS, SLOWEST_STEP_MS));
		puzzle->next_step = now;
	}
	/* Time lost while the screen was off is not made up. */
	puzzle->next_step = moment_later(puzzle->next_step, now - millis(SLIDE_MS / 2));
	if (puzzle->next_step <= now)
		sound(puzzle, EFFECT_SLIDE);
	for (; puzzle->help == HELP_FINISH && puzzle->next_step <= now;
	     puzzle->next_step += puzzle->pace) {
		match_help(&puzzle->match);
		catch_up(puzzle, now);
	}
	return puzzle->help == HELP_FINISH ? puzzle->next_step : NEVER;
}

static void celebrate(struct puzzle *puzzle, moment now)
{
	struct puzzle_view *view = &puzzle->view;
	struct activity_host *host = puzzle->host;

	puzzle->phase = PHASE_STORY;
	if (!host->attract) {
		show_controls(puzzle, now);
		if (puzzle->unaided)
			view->confetti = confetti_create(view->stage->ui, picture_area(puzzle),
							 random_next(&puzzle->random), now);
		host->effect(host, EFFECT_WIN);
		host->allow_reading(host, puzzle->settings);
	}
	if (host->attract || (puzzle->unaided && match_is_own_work(&puzzle->match)))
		host->won(host);
	else
		host->played_out(host);
}

void table_skip_to_story(struct puzzle *puzzle, moment now)
{
	take_back(puzzle, now);
	tiles_reveal(puzzle->view.tiles, true, now, 0);
	celebrate(puzzle, now);
}

/* The half second counts from the first frame that really shows the whole picture. */
static moment await_story(struct puzzle *puzzle, moment now)
{
	struct puzzle_view *view = &puzzle->view;

	if (!tiles_are_revealed(view->tiles, now))
		return now;
	if (!view->story_due)
		view->story_due = now + millis(WHOLE_MS);
	if (now < view->story_due)
		return view->story_due;
	celebrate(puzzle, now);
	return NEVER;
}

static moment advance_view(struct puzzle *puzzle, moment now)
{
	struct puzzle_view *view = &puzzle->view;
	struct marks marks = {puzzle->numbers, puzzle->chosen, {NO_CELL, NO_CELL}};
	struct controls_state state = {
		.move_count = puzzle->match.move_count,
		.can_undo = puzzle->match.undoable > 0 || can_bring_back(puzzle),
		.lit = {[COMMAND_PEEK] = view->peek_ends,
			[COMMAND_NUMBERS] = puzzle->numbers,
			[COMMAND_SWAP] = puzzle->match.swapping,
			[COMMAND_HINT] = puzzle->help == HELP_HINT,
			[COMMAND_FINISH] = puzzle->help == HELP_FINISH},
	};

	if (hint_is_shown(puzzle))
		marks.hint = match_next_step(&puzzle->match);
	return moment_earlier(moment_earlier(tiles_advance(view->tiles, &marks, now),
					     controls_advance(view->controls, &state, now)),
			      confetti_advance(view->confetti, now));
}

moment table_advance(struct puzzle *puzzle, moment now)
{
	moment wake = NEVER;

	puzzle->now = now;
	if (now >= puzzle->view.peek_ends)
		set_peek(puzzle, false, now);
	if (puzzle->help != HELP_NONE && planner_ask(&puzzle->planner) &&
	    puzzle->help == HELP_FINISH)
		wake = finish_itself(puzzle, now);
	if (puzzle->phase == PHASE_WHOLE)
		wake = await_story(puzzle, now);
	if (puzzle->view.peek_ends)
		wake = moment_earlier(wake, puzzle->view.peek_ends);
	return moment_earlier(wake, advance_view(puzzle, now));
}
