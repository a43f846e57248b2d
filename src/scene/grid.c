#include "scene/grid.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

static inline int steps_up_to(int coordinate, unsigned step)
{
	return (int)(((unsigned)coordinate + step - 1) / step);
}

void grid_init(struct grid *grid, struct size panel)
{
	*grid = (struct grid){.rows = steps_up_to(panel.height, GRID_STEP),
			      .columns = steps_up_to(panel.width, GRID_STEP),
			      .tile_columns = steps_up_to(panel.width, TILE_WIDTH)};
	grid_reset(grid, 1);
}

void grid_finish(struct grid *grid)
{
	free(grid->sets);
}

void grid_reset(struct grid *grid, int count)
{
	size_t lines = (size_t)grid->rows + (size_t)grid->columns + (size_t)grid->tile_columns;

	if (count > grid->groups * GROUP_RANKS) {
		/* An odd number keeps the sets from crowding into the same ways of the cache. */
		grid->groups = (count + count / 4) / GROUP_RANKS + 1;
		grid->groups |= 1;
		grid->sets =
			memory_resize(grid->sets, lines * (size_t)grid->groups, sizeof *grid->sets);
	}
	memset(grid->sets, 0, lines * (size_t)grid->groups * sizeof *grid->sets);
}

/* One rank's bit in successive sets. */
struct thread {
	rank_group *first;
	ptrdiff_t step;
	unsigned word;
	uint64_t bit;
};

static inline void flip_between(struct thread thread, int a, int b)
{
	for (int line = int_min(a, b); line < int_max(a, b); line++)
		thread.first[line * thread.step][thread.word] ^= thread.bit;
}

/* The old and the new span differ by what their starts sweep over, and what their ends do. */
static inline void move_span(struct thread thread, unsigned step, int from0, int from1, int to0,
			     int to1)
{
	int first[] = {(int)((unsigned)from0 / step), (int)((unsigned)to0 / step)};
	int end[] = {steps_up_to(from1, step), steps_up_to(to1, step)};

	if (first[0] == first[1] && end[0] == end[1])
		return;
	if (!from1)
		first[0] = end[0] = first[1];
	else if (!to1)
		first[1] = end[1] = first[0];
	flip_between(thread, first[0], first[1]);
	flip_between(thread, end[0], end[1]);
}

void grid_move(struct grid *grid, int rank, struct rect from, struct rect to)
{
	unsigned index = (unsigned)rank;
	struct thread thread = {grid->sets + index / GROUP_RANKS, grid->groups,
				index / 64 % GROUP_WORDS, (uint64_t)1 << index % 64};

	move_span(thread, GRID_STEP, from.y0, from.y1, to.y0, to.y1);
	thread.first += grid->rows * thread.step;
	move_span(thread, GRID_STEP, from.x0, from.x1, to.x0, to.x1);
	thread.first += grid->columns * thread.step;
	move_span(thread, TILE_WIDTH, from.x0, from.x1, to.x0, to.x1);
}
