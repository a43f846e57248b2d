/* Ways to scramble a solved board. The last two take at most GRID_MAX_CELLS. */
#pragma once

#include "activities/puzzle/board.h"
#include "base/random.h"

/* Every solvable position is equally likely, the solved one included. */
void deal_shuffle(struct board *board, struct random *random);

/* The shortest solution slides `moves` tiles. Near the greatest distance that the board allows, or
 * past it, it may be shorter; it is never longer. */
void deal_slides(struct board *board, int moves, struct random *random);

/* The shortest solution takes `moves` swaps, or one fewer than there are cells. */
void deal_swaps(struct board *board, int moves, struct random *random);
