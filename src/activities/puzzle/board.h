/* The rules of a sliding board. Cells count from 0, row by row. Tile 0 is the gap, and a solved
 * board reads 1 2 ... 0. */
#pragma once

#include "base/geometry.h"

enum {
	BOARD_MIN_SIDE = 2,
	BOARD_MAX_SIDE = 64,
	BOARD_MAX_CELLS = BOARD_MAX_SIDE * BOARD_MAX_SIDE,
	NO_CELL = -1,
};

/* On screen, `size` counts the shorter side, and a tile's number fits a byte. */
enum { GRID_MAX_SIZE = 8, GRID_MAX_CELLS = 256 };

struct board {
	int columns, rows;
	int gap; /* the cell of tile 0 */
	uint16_t tiles[BOARD_MAX_CELLS];
};

/* The columns and rows that suit a picture of this shape, with tiles as near square as can be. */
struct size board_grid(struct size picture, int size);

/* Solved. */
void board_init(struct board *board, struct size grid);

static inline int board_cells(const struct board *board)
{
	return board->columns * board->rows;
}

static inline int board_home(const struct board *board, int tile)
{
	return (tile ? tile : board_cells(board)) - 1;
}

/* A cell's column and row. */
static inline struct point board_place(const struct board *board, int cell)
{
	return (struct point){cell % board->columns, cell / board->columns};
}

/* NO_CELL off the board. */
int board_cell_at(const struct board *board, struct point place);

/* In steps along rows and columns. */
int board_distance(const struct board *board, int from, int to);

/* Lists the cells next to `cell`, and returns how many. */
int board_neighbours(const struct board *board, int cell, int neighbours[4]);

/* The sum of the tiles' distances from home: no solution is shorter. */
int board_disorder(const struct board *board);

bool board_is_solvable(const struct board *board);

/* The unit step from `cell` towards the gap; zero if they share no row or column. */
struct point board_heading(const struct board *board, int cell);
bool board_can_slide(const struct board *board, int cell);

/* Moves the whole run of tiles from `cell` to the gap, which ends up at `cell`. */
void board_slide(struct board *board, int cell);

void board_swap(struct board *board, int a, int b);

/* A solution: the cells that the gap visits, one step at a time. A zeroed path is empty. */
struct path {
	uint16_t *cells;
	int length, capacity;
};

/* Adds `count` steps, for the caller to fill in, and returns the first. */
uint16_t *path_extend(struct path *path, int count);

/* Leaves it empty. */
void path_finish(struct path *path);
