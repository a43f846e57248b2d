#include "activities/puzzle/exact.h"

#include <assert.h>
#include <string.h>

/* The hardest boards of this size are 4x2, at 36 moves. */
enum { MAX_DEPTH = 40 };

struct depth_search {
	struct {
		int count, cells[4];
	} around[EXACT_MAX_CELLS];
	int8_t distance[EXACT_MAX_CELLS][EXACT_MAX_CELLS]; /* of a tile, from a cell */
	uint16_t steps[MAX_DEPTH];
	int length;
};

/* `tiles` holds four bits a cell. */
static bool deepen(struct depth_search *search, uint64_t tiles, int gap, int before, int disorder,
		   int depth)
{
	if (!disorder)
		return true;
	for (int i = 0; i < search->around[gap].count; i++) {
		int cell = search->around[gap].cells[i];
		uint64_t tile = tiles >> 4 * cell & 15;
		int after = disorder + search->distance[tile][gap] - search->distance[tile][cell];

		if (cell == before || depth + after >= search->length)
			continue;
		if (deepen(search, tiles ^ tile << 4 * cell ^ tile << 4 * gap, cell, gap, after,
			   depth + 1)) {
			search->steps[depth] = (uint16_t)cell;
			return true;
		}
	}
	return false;
}

void exact_solve(const struct board *board, struct path *path)
{
	int disorder = board_disorder(board);
	struct depth_search search = {.length = disorder};
	uint64_t tiles = 0;

	assert(board_cells(board) <= EXACT_MAX_CELLS);
	for (int cell = 0; cell < board_cells(board); cell++) {
		tiles |= (uint64_t)board->tiles[cell] << 4 * cell;
		search.around[cell].count =
			board_neighbours(board, cell, search.around[cell].cells);
		for (int tile = 1; tile < board_cells(board); tile++)
			search.distance[tile][cell] = (int8_t)board_distance(board, cell, tile - 1);
	}
	while (!deepen(&search, tiles, board->gap, NO_CELL, disorder, 0)) {
		search.length += 2;
		assert(search.length <= MAX_DEPTH);
	}
	memcpy(path_extend(path, search.length), search.steps,
	       (size_t)search.length * sizeof *search.steps);
}
