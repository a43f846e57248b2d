#include "activities/puzzle/tools.h"

#include "activities/puzzle/moves.h"

enum {
	/* Finishing takes about FINISH_MS, at a pace between these two. */
	FINISH_MS = 9000,
	FASTEST_STEP_MS = 4,
	SLOWEST_STEP_MS = 240,
	/* Presses that are closer than this are one run. */
	RUN_GAP_MS = 700,
};

bool puzzle_hint_is_shown(const struct puzzle *puzzle)
{
	return puzzle->help == HELP_HINT && match_steps_left(&puzzle->match) > 0;
}

/* A second press makes the move and shows the next, so the hint button alone reaches the end. */
static void give_hint(struct puzzle *puzzle, moment now)
{
	if (puzzle_hint_is_shown(puzzle)) {
		match_help(&puzzle->match);
		shell_effect(puzzle->shell, EFFECT_SLIDE);
		puzzle_catch_up(puzzle, now);
	}
	if (!puzzle->is_won)
		puzzle->help = HELP_HINT;
}

bool puzzle_can_bring_back(const struct puzzle *puzzle)
{
	return puzzle->has_set_aside && !puzzle->match.move_count;
}

static void bring_back(struct puzzle *puzzle, moment now)
{
	puzzle_forget_board(puzzle);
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

	puzzle_take_back(puzzle, now);
	if (tool == COMMAND_PEEK || tool == COMMAND_FINISH || tool == COMMAND_HINT)
		puzzle_uncover_picture(puzzle);
	if (tool == COMMAND_PEEK) {
		puzzle_set_peek(puzzle, !was_peeking, now);
	} else if (tool == COMMAND_SWAP) {
		match_set_swapping(&puzzle->match, !puzzle->match.swapping);
		puzzle_catch_up(puzzle, now);
	} else if (tool == COMMAND_UNDO && puzzle->match.undoable) {
		match_undo(&puzzle->match);
		puzzle_catch_up(puzzle, now);
	} else if (tool == COMMAND_UNDO && puzzle_can_bring_back(puzzle)) {
		bring_back(puzzle, now);
	} else if (tool == COMMAND_HINT) {
		give_hint(puzzle, now);
	} else if (tool == COMMAND_FINISH && !was_finishing) {
		puzzle->help = HELP_FINISH;
		puzzle->step_ms = 0;
	}
}

void puzzle_obey_button(void *game, int command, moment now)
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

void puzzle_choose_level(void *game, int level, moment now)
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

void puzzle_finish_itself(struct puzzle *puzzle, moment now)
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
		puzzle_catch_up(puzzle, now);
		puzzle->next_step += millis(puzzle->step_ms);
	}
}
