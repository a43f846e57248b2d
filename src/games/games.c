#include "games/game.h"
#include "games/puzzle/puzzle.h"

extern const struct game_type explore_game, find_game, sort_game, runner_game;

/* The first is what a picture becomes, and the second what a folder of layers becomes. */
const struct game_type *const game_types[] = {
	&puzzle_game, &explore_game, &find_game, &sort_game, &runner_game, NULL,
};
