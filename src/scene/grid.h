/* The spatial index. For each row and each column of the screen, 32 pixels thick, it keeps the set
 * of sprites that touch it, as a bit for each rank in the drawing order. The sprites in an area
 * are then an AND of such sets and come out sorted, and a move flips a few bits: there are no
 * lists to sort or grow. */
#pragma once

#include "base/geometry.h"

#include <stddef.h>

enum { GRID_STEP = 32, GROUP_WORDS = 4, GROUP_RANKS = 64 * GROUP_WORDS };

/* The bits of GROUP_RANKS neighbouring ranks. */
typedef uint64_t rank_group __attribute__((vector_size(8 * GROUP_WORDS), aligned(8)));

struct grid {
	int rows, columns;
	int groups;       /* in each set */
	rank_group *sets; /* the rows' sets, then the columns' */
};

void grid_init(struct grid *grid, struct size panel);
void grid_finish(struct grid *grid);

/* Empties the grid, and makes room for `count` ranks. */
void grid_reset(struct grid *grid, int count);

/* Boxes lie on the panel, or are all zero. */
void grid_move(struct grid *grid, int rank, struct rect from, struct rect to);

static inline const rank_group *grid_row(const struct grid *grid, int y)
{
	return grid->sets + (ptrdiff_t)((unsigned)y / GRID_STEP) * grid->groups;
}

/* That of the next column is `groups` further on. */
static inline const rank_group *grid_column(const struct grid *grid, int x)
{
	return grid->sets + (ptrdiff_t)(grid->rows + (unsigned)x / GRID_STEP) * grid->groups;
}

/* The sprites that touch some columns of one row, from the top down. */
struct grid_search {
	const rank_group *row, *first_column;
	ptrdiff_t groups;
	/* A bit for each column from the first. May be narrowed as the search goes on. */
	uint32_t columns;
	int group;      /* the one in `found`; those below are still to come */
	unsigned words; /* a bit for each word of `found` that has sprites still to come */
	int first_rank; /* of those in `bits` */
	uint64_t bits;
	uint64_t found[GROUP_WORDS];
};

static inline struct grid_search grid_search(const struct grid *grid, int rank_count,
					     struct point first, uint32_t columns)
{
	return (struct grid_search){.row = grid_row(grid, first.y),
				    .first_column = grid_column(grid, first.x),
				    .groups = grid->groups,
				    .columns = columns,
				    .group = (rank_count + GROUP_RANKS - 1) / GROUP_RANKS};
}

static inline bool grid_search_next_group(struct grid_search *search)
{
	while (search->group > 0) {
		int group = --search->group;
		rank_group found = {0};

		for (uint32_t rest = search->columns; rest; rest &= rest - 1)
			found |= search->first_column[__builtin_ctz(rest) * search->groups + group];
		found &= search->row[group];
		if (found[0] | found[1] | found[2] | found[3]) {
			__builtin_memcpy(search->found, &found, sizeof found);
			search->words = (found[0] != 0) | (found[1] != 0) << 1 |
					(found[2] != 0) << 2 | (unsigned)(found[3] != 0) << 3;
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
