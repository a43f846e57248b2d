/* Turns gestures on the board into taps and moves. Any number of fingers may be down and may tap,
 * so a resting palm blocks nobody, but only one at a time drags. */
#pragma once

#include "activities/puzzle/tiles.h"

/* Set the first three. A finger's item is its tile, and its origin the cell where it landed. */
struct drag {
	const struct ui *ui;
	const struct match *match;
	struct tiles *tiles;
	struct gesture *finger; /* that drags, or NULL */
};

struct board_action {
	enum {
		ACTION_NONE,
		ACTION_TAP,     /* on move.from */
		ACTION_MOVE,    /* a legal move */
		ACTION_BLOCKED, /* move.from was pushed where it cannot go */
		ACTION_LET_GO,  /* of tiles, with no move made */
	} kind;
	struct move move;
};

/* Moves held tiles with the finger. After any action, interrupt, and settle the tiles. */
struct board_action drag_touch(struct drag *drag, struct gesture *finger);

/* Ends any drag, as when the board changes under it. */
void drag_interrupt(struct drag *drag);
