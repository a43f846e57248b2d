/* The sliding puzzle: what a lone picture becomes. */
#pragma once

#include "games/game.h"

extern const struct game_type puzzle_game;
