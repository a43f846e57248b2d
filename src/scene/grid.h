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
	const rank_group *row, *column;
	int group;      /* the one in `found`; those below are still to come */
	unsigned words; /* a bit for each word of `found` that has sprites still to come */
	int first_rank; /* of those in `bits` */
	uint64_t bits;
	uint64_t found[GROUP_WORDS];
};

static inline struct grid_search grid_search(const struct grid *grid, int rank_count, int y,
					     int column_set)
{
	return (struct grid_search){
		.row = grid->sets + (ptrdiff_t)((unsigned)y / GRID_STEP) * grid->groups,
		.column = grid->sets + (ptrdiff_t)(grid->rows + column_set) * grid->groups,
		.group = (rank_count + GROUP_RANKS - 1) / GROUP_RANKS};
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

static inline bool grid_search_next_group(struct grid_search *search)
{
	for (int group = search->group - 1; group >= 0; group--) {
		rank_group found = search->row[group] & search->column[group];

		if (found[0] | found[1] | found[2] | found[3]) {
			__builtin_memcpy(search->found, &found, sizeof found);
			search->words = (found[0] != 0) | (found[1] != 0) << 1 |
					(found[2] != 0) << 2 | (unsigned)(found[3] != 0) << 3;
			search->group = group;
			return true;
		}
	}
	return false;
}

/* The next rank, or -1. */
static inline int grid_search_next(struct grid_search *search)
{
	if (!search->bits) {
		if (!search->words && !grid_search_next_group(search))
			return -1;

		int word = 31 - __builtin_clz(search->words);

		search->words ^= 1U << word;
		search->bits = search->found[word];
		search->first_rank = search->group * GROUP_RANKS + word * 64;
	}

	int bit = 63 - __builtin_clzll(search->bits);

	search->bits ^= (uint64_t)1 << bit;
	return search->first_rank + bit;
}
