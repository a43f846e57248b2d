/* Turns contacts on the board into taps and moves. Any number of fingers may be down and may tap,
 * so a resting palm blocks nobody, but only one at a time drags. */
#pragma once

#include "activities/puzzle/tiles.h"

struct board_finger {
	bool down;
	int tile, cell; /* as it landed */
	struct point start, at;
	moment landed, time;
	double speed_x, speed_y; /* pixels a second, over the last moments */
	bool travelled;          /* too far for a tap */
};

/* Set the first three and zero the rest. */
struct board_fingers {
	const struct screen *screen;
	const struct match *match;
	struct tiles *tiles;
	struct board_finger by_id[MAX_CONTACTS];
	struct board_finger *dragging;
};

struct gesture {
	enum {
		GESTURE_NONE,
		GESTURE_TAP,     /* on move.from */
		GESTURE_MOVE,    /* a legal move */
		GESTURE_BLOCKED, /* move.from was pushed where it cannot go */
		GESTURE_DROP,    /* tiles were let go, and no move was made */
	} kind;
	struct move move;
};

/* Moves held tiles with the finger. After any gesture, interrupt, and settle the tiles. */
struct gesture fingers_touch(struct board_fingers *fingers, const struct contact *contact);

/* Ends any drag, as when the board changes under it. */
void fingers_interrupt(struct board_fingers *fingers);
