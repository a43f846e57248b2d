/* The view of a board. The rules never wait for it: it only catches up with them. */
#pragma once

#include "activities/puzzle/match.h"
#include "ui/stage.h"

/* What is shown besides the tiles. */
struct tile_marks {
	bool numbers;
	bool strays;      /* the tiles that keep it from being won */
	int chosen;       /* the first cell of a swap, or NO_CELL */
	struct move hint; /* from NO_CELL if there is none */
};

/* Shows `match` and `marks` in `area`, which has the picture's size. The stage owns it. */
struct tiles *tiles_create(struct stage *stage, const struct match *match,
			   const struct tile_marks *marks, struct image *picture, struct rect area,
			   int rim);

/* On the screen. */
struct rect tiles_cell_area(const struct tiles *tiles, int cell);

/* The cell of the tile under a finger, or NO_CELL. A moving tile counts as having arrived, so that
 * a quick hand is never ahead of the board. */
int tiles_pick(const struct tiles *tiles, struct point at);

/* Lets go of any tiles that are held, and sends each to its cell in that time. */
void tiles_settle(struct tiles *tiles, moment now, int milliseconds);

/* Shows the tiles in order for a moment, and then flying to their cells. */
void tiles_scatter(struct tiles *tiles, moment now);

/* Holds the tile of a cell this far from it, until tiles_settle. */
void tiles_hold(struct tiles *tiles, int cell, struct point offset);

/* Counts a finger on to a tile, or off it. */
void tiles_press(struct tiles *tiles, int tile, bool pressed);

/* Says that the tile of a cell cannot move. */
void tiles_nudge(struct tiles *tiles, int cell, moment now);

/* Fades the whole picture in over the tiles, or out, from `start` on. */
void tiles_reveal(struct tiles *tiles, bool whole, moment start, int milliseconds);

/* Takes the tray away, and brings the whole picture to lie in `area`, unless it does. */
void tiles_shrink(struct tiles *tiles, struct rect area, moment now, int milliseconds);

bool tiles_are_revealed(const struct tiles *tiles, moment now);
