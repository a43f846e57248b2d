#include "games/game.h"
#include "games/puzzle/puzzle.h"

/* The first is what a picture becomes, and the second what a folder of layers becomes. */
const struct game_type *const game_types[] = {
	&puzzle_game,
	NULL,
};
