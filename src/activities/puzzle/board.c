#include "activities/puzzle/board.h"

#include "base/memory.h"

#include <assert.h>
#include <stdlib.h>

/* Past this, a panorama gets longer tiles and not more of them. */
enum { MAX_ELONGATION = 6 };

struct size board_grid(struct size picture, int size)
{
	int64_t shorter = int_min(picture.width, picture.height);
	int64_t longer = int_max(picture.width, picture.height);
	int most = int_min(MAX_ELONGATION * size, GRID_MAX_CELLS / size);
	int count = int_min((int)((2 * size * longer + shorter) / (2 * shorter)), most);

	return picture.width > picture.height ? (struct size){count, size}
					      : (struct size){size, count};
}

void board_init(struct board *board, struct size grid)
{
	board->columns = grid.width;
	board->rows = grid.height;
	board->gap = board_cells(board) - 1;
	for (int cell = 0; cell < board->gap; cell++)
		board->tiles[cell] = (uint16_t)(cell + 1);
	board->tiles[board->gap] = 0;
}

int board_cell_at(const struct board *board, struct point place)
{
	if (!rect_contains((struct rect){0, 0, board->columns, board->rows}, place))
		return NO_CELL;
	return place.y * board->columns + place.x;
}

int board_distance(const struct board *board, int from, int to)
{
	struct point apart = point_subtract(board_place(board, to), board_place(board, from));

	return abs(apart.x) + abs(apart.y);
}

int board_neighbours(const struct board *board, int cell, int neighbours[4])
{
	struct point place = board_place(board, cell);
	int count = 0;

	if (place.y > 0)
		neighbours[count++] = cell - board->columns;
	if (place.x > 0)
		neighbours[count++] = cell - 1;
	if (place.x < board->columns - 1)
		neighbours[count++] = cell + 1;
	if (place.y < board->rows - 1)
		neighbours[count++] = cell + board->columns;
	return count;
}

int board_disorder(const struct board *board)
{
	int sum = 0;

	for (int cell = 0; cell < board_cells(board); cell++)
		if (cell != board->gap)
			sum += board_distance(board, cell, board->tiles[cell] - 1);
	return sum;
}

/* Each step is one exchange, and takes the gap one cell further from home or nearer to it. So the
 * two counts are both odd or both even, on a board of any shape. */
bool board_is_solvable(const struct board *board)
{
	bool seen[BOARD_MAX_CELLS] = {0};
	int exchanges = 0;

	for (int start = 0; start < board_cells(board); start++)
		for (int cell = start; !seen[cell]; cell = board_home(board, board->tiles[cell])) {
			seen[cell] = true;
			exchanges += cell != start;
		}
	return (exchanges + board_distance(board, board->gap, board_home(board, 0))) % 2 == 0;
}

struct point board_heading(const struct board *board, int cell)
{
	struct point apart =
		point_subtract(board_place(board, board->gap), board_place(board, cell));

	if (apart.x && apart.y)
		return (struct point){0, 0};
	return (struct point){int_clamp(apart.x, -1, 1), int_clamp(apart.y, -1, 1)};
}

bool board_can_slide(const struct board *board, int cell)
{
	return !point_equal(board_heading(board, cell), (struct point){0, 0});
}

void board_slide(struct board *board, int cell)
{
	struct point heading = board_heading(board, cell);
	int stride = heading.y * board->columns + heading.x;

	assert(stride);
	while (board->gap != cell)
		board_swap(board, board->gap, board->gap - stride);
}

void board_swap(struct board *board, int a, int b)
{
	uint16_t tile = board->tiles[a];

	board->tiles[a] = board->tiles[b];
	board->tiles[b] = tile;
	if (board->gap == a || board->gap == b)
		board->gap = a + b - board->gap;
}

uint16_t *path_extend(struct path *path, int count)
{
	path->length += count;
	path->cells =
		memory_reserve(path->cells, &path->capacity, path->length + 1, sizeof *path->cells);
	return path->cells + path->length - count;
}

void path_finish(struct path *path)
{
	free(path->cells);
	*path = (struct path){0};
}
