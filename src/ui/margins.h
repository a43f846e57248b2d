/* The empty parts of the screen around a picture. */
#pragma once

#include "ui/ui.h"

/* The start is the side on which lines of text begin. */
enum { MARGIN_BELOW, MARGIN_ABOVE, MARGIN_START, MARGIN_END, MARGIN_COUNT };

/* Any of them may be empty, and they overlap at the corners. */
struct margins {
	struct rect all[MARGIN_COUNT];
};

/* The parts of `room` that keep a little way off `picture`. With no picture, all of it is below. */
struct margins margins_around(const struct ui *ui, struct rect picture, struct rect room);

/* A stage's room, less a little at the edges of the screen. Margins are too narrow to give more. */
struct rect margins_room(const struct ui *ui, struct rect room);
