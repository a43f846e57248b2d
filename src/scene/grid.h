/* The spatial index. For each row and each column of the screen, 32 pixels thick, and for each
 * column of tiles, it keeps the set of sprites that touch it, as a bit for each rank in the drawing
 * order. The sprites in an area are then the AND of two sets and come out sorted, and a move flips
 * a few bits: there are no lists to sort or grow. */
#pragma once

#include "raster/cell.h"

#include <stddef.h>

enum { GRID_STEP = TILE_HEIGHT, GROUP_WORDS = 4, GROUP_RANKS = 64 * GROUP_WORDS };

/* The bits of GROUP_RANKS neighbouring ranks. */
typedef uint64_t rank_group __attribute__((vector_size(8 * GROUP_WORDS), aligned(8)));

struct grid {
	int rows, columns, tile_columns;
	int groups;       /* in each set */
	rank_group *sets; /* the rows', the columns', then the tile columns' */
};

void grid_init(struct grid *grid, struct size panel);
void grid_finish(struct grid *grid);

/* Empties the grid, and makes room for `count` ranks. */
void grid_reset(struct grid *grid, int count);

/* Boxes lie on the panel, or are all zero. */
void grid_move(struct grid *grid, int rank, struct rect from, struct rect to);

/* The sprites that touch an area, from the top down. */
struct grid_search {
	const uint64_t *row, *column;
	int word; /* the one in `bits`; those below are still to come */
	uint64_t bits;
};

static inline struct grid_search grid_search(const struct grid *grid, int rank_count, int y,
					     int column_set)
{
	return (struct grid_search){
		.row = (const uint64_t *)(grid->sets +
					  (ptrdiff_t)((unsigned)y / GRID_STEP) * grid->groups),
		.column = (const uint64_t *)(grid->sets +
					     (ptrdiff_t)(grid->rows + column_set) * grid->groups),
		.word = (int)(((unsigned)rank_count + 63) / 64)};
}

/* These two search the square of GRID_STEP, and the tile, that holds `at`. */
static inline struct grid_search grid_search_square(const struct grid *grid, int rank_count,
						    struct point at)
{
	return grid_search(grid, rank_count, at.y, (int)((unsigned)at.x / GRID_STEP));
}

static inline struct grid_search grid_search_tile(const struct grid *grid, int rank_count,
						  struct point at)
{
	return grid_search(grid, rank_count, at.y,
			   grid->columns + (int)((unsigned)at.x / TILE_WIDTH));
}

/* In a large scene most groups are empty, and are passed whole. */
INLINE void grid_search_skip_groups(struct grid_search *search)
{
	for (; search->word > 4 * GROUP_WORDS; search->word -= GROUP_WORDS) {
		rank_group found =
			*(const rank_group *)(search->row + search->word - GROUP_WORDS) &
			*(const rank_group *)(search->column + search->word - GROUP_WORDS);

		if (found[0] | found[1] | found[2] | found[3])
			return;
	}
}

/* The next rank, or -1. */
INLINE int grid_search_next(struct grid_search *search)
{
	while (!search->bits) {
		if (--search->word < 0)
			return -1;
		search->bits = search->row[search->word] & search->column[search->word];
		if (!search->bits)
			grid_search_skip_groups(search);
	}

	int bit = 63 - __builtin_clzll(search->bits);

	search->bits ^= (uint64_t)1 << bit;
	return search->word * 64 + bit;
}
