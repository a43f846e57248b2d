/* Solves a board's first row or column as a person would, a tile at a time. It never fails, and
 * leaves a smaller board. */
#pragma once

#include "activities/puzzle/board.h"

/* Finishes the shorter of the two, adds the steps to `path`, and replaces `board` with what is
 * left, renumbered. One side must be longer than 2. */
void solve_first_line(struct board *board, struct path *path);
