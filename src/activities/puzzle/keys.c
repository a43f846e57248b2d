#include "activities/puzzle/keys.h"

#include "activities/puzzle/board.h"

enum { MAX_DEAL_MOVES = 1000 };

static const char *const modes[] = {[MODE_SLIDE] = "slide", [MODE_SWAP] = "swap", NULL};
static const char *const controls[] = {
	[CONTROLS_ALL] = "all", [CONTROLS_HINT] = "hint", [CONTROLS_NONE] = "none", NULL};

/* clang-format off */
const struct key puzzle_keys[] = {
	{.name = "size", .kind = VALUE_NUMBER, .low = BOARD_MIN_SIDE, .high = GRID_MAX_SIZE,
	 .default_note = "3, and a slider offers 4 and 5", .help = "Tiles along the shorter side",
	 .example = "3"},
	{.name = "moves", .kind = VALUE_NUMBER, .low = 1, .high = MAX_DEAL_MOVES,
	 .default_note = "6 to 14, and more at each harder step",
	 .help = "How many single-tile moves from solved a deal is", .example = "12"},
	{.name = "numbers", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Start with a number on each tile", .example = "yes"},
	{.name = "mode", .kind = VALUE_CHOICE, .choices = modes, .default_value = "slide",
	 .help = "With swap, any two tiles change places; visitors can switch", .example = "swap"},
	{.name = "controls", .kind = VALUE_CHOICE, .choices = controls, .default_value = "all",
	 .help = "The buttons that visitors get: Hint and the tools behind More, or fewer",
	 .example = "hint"},
	{.name = "crop", .kind = VALUE_FLAG, .default_value = "no",
	 .help = "Play only the square in the middle of the picture", .example = "yes"},
	{0},
};
/* clang-format on */
