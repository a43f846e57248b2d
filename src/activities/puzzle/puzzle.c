/* The sliding puzzle, which is what a lone picture becomes: its course from the deal to the story.
 */
#include "activities/puzzle/keys.h"
#include "activities/puzzle/moves.h"
#include "activities/puzzle/tools.h"

enum {
	SHRINK_MS = 300,
	WHOLE_MS = 520, /* half a second, and the refresh that it may start late by */
};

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

	puzzle_forget_board(puzzle);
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
	puzzle->controls = (struct controls){.shell = puzzle->shell,
					     .command = puzzle_obey_button,
					     .level_chosen = puzzle_choose_level};
	puzzle->peek_ends = puzzle->story_due = 0;
	if (rect_is_empty(puzzle->reported.area))
		tiles_scatter(puzzle->tiles, now);
	tiles_reveal(puzzle->tiles, puzzle->is_won, now, 0);
	puzzle_report_board(puzzle);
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
			     puzzle->match.undoable || puzzle_can_bring_back(puzzle));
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
		puzzle_set_peek(puzzle, false, now);
	if (wants_plan && planner_ask(&puzzle->planner) && puzzle->help == HELP_FINISH)
		puzzle_finish_itself(puzzle, now);
	if (puzzle->is_won && !shell->ended)
		await_story(puzzle, now);
	puzzle->marks.hint = puzzle_hint_is_shown(puzzle)
				     ? match_next_step(&puzzle->match)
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
	.has_story_last = true,
	.describe_target = puzzle_describe_target,
};
