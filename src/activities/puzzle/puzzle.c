#include "activities/puzzle/puzzle.h"

#include "activities/puzzle/table.h"
#include "base/memory.h"

#include <stdlib.h>

enum { MODE_SLIDE, MODE_SWAP };
enum { MAX_DEAL_MOVES = 1000 };

static const char *const modes[] = {[MODE_SLIDE] = "slide", [MODE_SWAP] = "swap", NULL};

/* clang-format off */
static const struct key keys[] = {
	{.name = "size", .kind = VALUE_NUMBER, .low = BOARD_MIN_SIDE, .high = GRID_MAX_SIZE,
	 .default_note = "a slider offers 3, 4 and 5", .help = "Tiles along the shorter side",
	 .example = "3"},
	{.name = "moves", .kind = VALUE_NUMBER, .low = 1, .high = MAX_DEAL_MOVES,
	 .default_note = "a full shuffle",
	 .help = "How many single-tile moves from solved a deal is", .example = "12"},
	{.name = "numbers", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Start with a number on each tile", .example = "yes"},
	{.name = "mode", .kind = VALUE_CHOICE, .choices = modes, .default_value = "slide",
	 .help = "With swap, any two tiles change places; visitors can switch", .example = "swap"},
	{.name = "crop", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Play only the square in the middle of the picture", .example = "yes"},
	{0},
};
/* clang-format on */

static const struct label invitation = {"puzzle-invitation",        "Slide the tiles",
					"Faites glisser les cases", "Desliza las piezas",
					"Schiebe die Teile",        "حرّك القطع"};

static void *puzzle_start(struct activity_host *host, const struct activity *activity,
			  const void *art, uint64_t seed, moment now)
{
	struct puzzle *puzzle = memory_create(1, sizeof *puzzle);
	const struct settings *settings = activity->settings;

	puzzle->host = host;
	puzzle->settings = settings;
	puzzle->random = (struct random){seed};
	puzzle->size = puzzle_size_or(settings, SIZE_EASY);
	puzzle->numbers = settings_flag(settings, "numbers");
	puzzle->planner = (struct planner){host->jobs, &puzzle->match};
	puzzle->now = now;
	table_deal(puzzle, art, settings_choice(settings, "mode") == MODE_SWAP);
	return puzzle;
}

static void puzzle_stop(void *game)
{
	struct puzzle *puzzle = game;

	planner_cancel(&puzzle->planner);
	match_finish(&puzzle->match);
	free(puzzle);
}

static void puzzle_layout(void *game, const void *art, const struct stage *stage, moment now)
{
	struct puzzle *puzzle = game;

	puzzle->view.art = art;
	puzzle->view.stage = stage;
	table_show(puzzle, now);
}

static void puzzle_hide(void *game)
{
	table_hide(game);
}

static void puzzle_touch(void *game, const struct contact *contact)
{
	table_touch(game, contact);
}

static moment puzzle_advance(void *game, moment now)
{
	return table_advance(game, now);
}

/* A stop is named after its tile, so that the focus travels with it. */
static int puzzle_stops(void *game, struct stop *stops, int capacity)
{
	const struct puzzle *puzzle = game;
	const struct board *board = &puzzle->match.board;
	int count = 0;

	if (puzzle->phase != PHASE_PLAYING)
		return 0;
	for (int cell = 0; cell < board_cells(board) && count < capacity; cell++)
		if (puzzle->match.swapping || board_distance(board, cell, board->gap) == 1)
			stops[count++] = (struct stop){tiles_cell_area(puzzle->view.tiles, cell),
						       board_home(board, board->tiles[cell]) + 1};
	return count;
}

static void puzzle_select(void *game, intptr_t id, moment now)
{
	struct puzzle *puzzle = game;
	const struct board *board = &puzzle->match.board;
	int cell = 0;

	while (cell < board_cells(board) && board_home(board, board->tiles[cell]) + 1 != id)
		cell++;
	if (cell < board_cells(board))
		table_gesture(puzzle, (struct gesture){GESTURE_TAP, {cell, NO_CELL}}, now);
}

/* An arrow slides a tile that way. Swaps leave the arrows to the focus. */
static bool puzzle_press(void *game, enum press key, moment now)
{
	struct puzzle *puzzle = game;
	const struct board *board = &puzzle->match.board;
	struct point heading = {(key == PRESS_RIGHT) - (key == PRESS_LEFT),
				(key == PRESS_DOWN) - (key == PRESS_UP)};
	int cell = board_cell_at(board, point_subtract(board_place(board, board->gap), heading));

	if (cell == board->gap || puzzle->match.swapping || puzzle->phase != PHASE_PLAYING)
		return false;
	table_gesture(puzzle,
		      (struct gesture){cell == NO_CELL ? GESTURE_BLOCKED : GESTURE_MOVE,
				       {cell, board->gap}},
		      now);
	return true;
}

/* The smallest tiles lie furthest out. A tile is taken by its middle, or it cannot be dragged. */
static void puzzle_review(const struct activity *activity, const void *art, struct review *review)
{
	const struct puzzle_art *own = art;
	struct rect picture = own->layout.picture;
	int rows = board_grid(own->shape, puzzle_size_or(activity->settings, SIZE_HARD)).height;

	puzzle_art_review(activity, art, review);
	for (int row = 0; row < rows; row++) {
		int middle = picture.y0 + rect_height(picture) * (2 * row + 1) / (2 * rows);

		review->target(review, "the tiles",
			       (struct rect){picture.x0, middle - 1, picture.x1, middle + 1});
	}
}

static bool puzzle_rehearse(void *game, const struct object *object, moment now)
{
	if (!object)
		table_skip_to_story(game, now);
	return !object;
}

const struct activity_type puzzle_type = {
	.kind = {.name = "puzzle", .keys = keys},
	.labels = puzzle_labels,
	.invitation = &invitation,
	.icon = ICON_PUZZLE,
	.load = puzzle_art_load,
	.unload = puzzle_art_unload,
	.review = puzzle_review,
	.start = puzzle_start,
	.stop = puzzle_stop,
	.layout = puzzle_layout,
	.hide = puzzle_hide,
	.touch = puzzle_touch,
	.advance = puzzle_advance,
	.stops = puzzle_stops,
	.select = puzzle_select,
	.press = puzzle_press,
	.rehearse = puzzle_rehearse,
};
