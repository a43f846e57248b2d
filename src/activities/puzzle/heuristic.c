#include "activities/puzzle/heuristic.h"

#include "base/memory.h"

#include <stdlib.h>

/* Fitted to random 5x5 boards, for the shortest solutions from a narrow beam. */
enum {
	PER_STEP = 16,
	PER_SQUARED_STEP = 3,
	PER_DIAGONAL_STEP = -3,
	ASTRAY = -8,
	ASTRAY_FROM_EDGE = 3,
	ASTRAY_FROM_CORNER = 11,
	ASTRAY_FROM_FAR_SIDE = -10,
	FAR_SIDE_PERCENT = 65, /* how much more the far corner's tile counts than the near one's */
	CONFLICT = 38,
	PARTNER = -5,
};

static const struct point sides[4] = {{0, -1}, {-1, 0}, {1, 0}, {0, 1}};

static int straying_of(const struct board *board, int home, int cell)
{
	static const int by_edges[] = {0, ASTRAY_FROM_EDGE, ASTRAY_FROM_CORNER};
	struct point place = board_place(board, home);
	struct point apart = point_subtract(board_place(board, cell), place);
	int across = abs(apart.x);
	int down = abs(apart.y);
	int span = board->columns + board->rows - 2;
	int far = span - place.x - place.y;
	int edges = (place.x % (board->columns - 1) == 0) + (place.y % (board->rows - 1) == 0);
	int way = ASTRAY + PER_STEP * (across + down) + PER_DIAGONAL_STEP * int_min(across, down) +
		  PER_SQUARED_STEP * (across * across + down * down);

	if (cell == home)
		return 0;
	return way + way * FAR_SIDE_PERCENT * (2 * far - span) / (200 * span) +
	       ASTRAY_FROM_FAR_SIDE * far / span + by_edges[edges];
}

struct heuristic *heuristic_create(const struct board *board)
{
	int cells = board_cells(board);
	struct heuristic *heuristic =
		memory_create(1, sizeof *heuristic + sizeof(int16_t) * cells * cells);

	heuristic->columns = board->columns;
	heuristic->rows = board->rows;
	for (int cell = 0; cell < cells; cell++) {
		struct point place = board_place(board, cell);
		int tile = (cell + 1) % cells;

		heuristic->column_of[cell] = (uint8_t)place.x;
		heuristic->row_of[cell] = (uint8_t)place.y;
		heuristic->home_column[tile] = (uint8_t)(tile ? place.x : UINT8_MAX);
		heuristic->home_row[tile] = (uint8_t)(tile ? place.y : UINT8_MAX);
		for (int side = 0; side < 4; side++) {
			int next = board_cell_at(board, point_add(place, sides[side]));

			heuristic->beside[cell][side] = (uint8_t)(next == NO_CELL ? cell : next);
			heuristic->partner[tile][side] = (int16_t)(next == NO_CELL ? -1 : next + 1);
		}
		for (int at = 0; at < cells; at++)
			heuristic->straying[tile * cells + at] =
				(int16_t)straying_of(board, cell, at);
	}
	return heuristic;
}

/* A row or a column of a position. */
struct board_line {
	const uint8_t *first;
	int stride, length;
	const uint8_t *home; /* by tile: which such line it belongs in */
};

/* Tiles that share their home line with `tile`, and are on the wrong side of it: one of each such
 * pair has to step out of the line and back. */
static inline int count_conflicts(struct board_line line, int tile, int position)
{
	int count = 0;

	for (int i = 0; i < line.length; i++) {
		int other = line.first[i * line.stride];

		count += (line.home[other] == line.home[tile]) & (i != position) &
			 ((i < position) != (other < tile));
	}
	return count;
}

static inline int conflicts_gained(const struct heuristic *heuristic, const uint8_t *tiles,
				   int cell, int gap)
{
	int tile = tiles[cell];
	int columns = heuristic->columns;
	bool upright = heuristic->column_of[cell] == heuristic->column_of[gap];
	const uint8_t *line_of = upright ? heuristic->row_of : heuristic->column_of;
	const uint8_t *home = upright ? heuristic->home_row : heuristic->home_column;
	int sign = (line_of[gap] == home[tile]) - (line_of[cell] == home[tile]);

	if (!sign)
		return 0;
	if (upright)
		return sign *
		       count_conflicts((struct board_line){.first = tiles + home[tile] * columns,
							   .stride = 1,
							   .length = columns,
							   .home = home},
				       tile, heuristic->column_of[cell]);
	return sign * count_conflicts((struct board_line){.first = tiles + home[tile],
							  .stride = columns,
							  .length = heuristic->rows,
							  .home = home},
				      tile, heuristic->row_of[cell]);
}

static inline int count_partners(const struct heuristic *heuristic, const uint8_t *tiles, int tile,
				 int cell)
{
	const uint8_t *beside = heuristic->beside[cell];
	const int16_t *partner = heuristic->partner[tile];

	return (tiles[beside[0]] == partner[0]) + (tiles[beside[1]] == partner[1]) +
	       (tiles[beside[2]] == partner[2]) + (tiles[beside[3]] == partner[3]);
}

int heuristic_step(const struct heuristic *heuristic, const uint8_t *tiles, int cell, int gap)
{
	int tile = tiles[cell];
	const int16_t *straying = heuristic->straying + tile * heuristic->columns * heuristic->rows;

	return straying[gap] - straying[cell] +
	       CONFLICT * conflicts_gained(heuristic, tiles, cell, gap) +
	       PARTNER * (count_partners(heuristic, tiles, tile, gap) -
			  count_partners(heuristic, tiles, tile, cell));
}
