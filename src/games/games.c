#include "games/game.h"
#include "games/puzzle/puzzle.h"

extern const struct game_type explore_game, find_game, sort_game, runner_game;

const struct game_type *const game_types[] = {
	/* The first is what a picture becomes. */
	&puzzle_game,
	/* The second is what a folder of layers becomes. */
	&explore_game,
	&find_game,
	&sort_game,
	&runner_game,
	NULL,
};
