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
static inline struct margins margins_around(const struct ui *ui, struct rect picture,
					    struct rect room)
{
	struct rect off = rect_inset(picture, -ui->metrics.padding);
	struct rect left = {room.x0, room.y0, int_min(off.x0, room.x1), room.y1};
	struct rect right = {int_max(off.x1, room.x0), room.y0, room.x1, room.y1};

	if (rect_is_empty(picture))
		return (struct margins){.all[MARGIN_BELOW] = room};
	return (struct margins){
		.all = {[MARGIN_BELOW] = {room.x0, int_max(off.y1, room.y0), room.x1, room.y1},
			[MARGIN_ABOVE] = {room.x0, room.y0, room.x1, int_min(off.y0, room.y1)},
			[MARGIN_START] = ui->right_to_left ? right : left,
			[MARGIN_END] = ui->right_to_left ? left : right}};
}

/* A stage's room, less a little at the edges of the screen. Margins are too narrow to give more. */
static inline struct rect margins_room(const struct ui *ui, struct rect room)
{
	return rect_inset(room, ui->metrics.padding);
}
