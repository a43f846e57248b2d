#include "games/game.h"
#include "games/puzzle/puzzle.h"

extern const struct game_type explore_game, find_game, sort_game, runner_game;

const struct game_type *const game_types[] = {
	&puzzle_game,
	/* first: what a picture becomes */ &explore_game,
	/* second: what layers become */ &find_game,
	&sort_game,
	&runner_game,
	NULL,
};
