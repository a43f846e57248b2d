#include "ui/margins.h"

struct margins margins_around(const struct ui *ui, struct rect picture, struct rect room)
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

struct rect margins_room(const struct ui *ui, struct rect room)
{
	return rect_inset(room, ui->metrics.padding);
}
