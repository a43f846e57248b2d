/* The `board` event, which is sent only when there is something new in it. */
#pragma once

#include "activities/puzzle/board.h"
#include "activities/shell.h"

/* As last sent. The area is empty until one is. */
struct board_event {
	struct rect area;
	int tiles[GRID_MAX_CELLS];
};

static inline void board_event_send(struct board_event *last, struct shell *shell,
				    const struct board *board, struct rect area)
{
	bool changed = !rect_equal(area, last->area);
	const int rect[] = {area.x0, area.y0, rect_width(area), rect_height(area)};
	const struct event_field fields[] = {
		{.name = "columns", .kind = EVENT_NUMBER, .number = board->columns},
		{.name = "tiles",
		 .kind = EVENT_NUMBERS,
		 .numbers = last->tiles,
		 .number = board_cells(board)},
		{.name = "rect", .kind = EVENT_NUMBERS, .numbers = rect, .number = 4},
		{0}};

	last->area = area;
	for (int cell = 0; cell < board_cells(board); cell++) {
		changed = changed || last->tiles[cell] != board->tiles[cell];
		last->tiles[cell] = board->tiles[cell];
	}
	if (changed)
		shell_event(shell, "board", fields);
}
