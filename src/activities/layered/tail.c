#include "activities/layered/tail.h"

int tail_length(const struct ui *ui)
{
	return ui->metrics.control / 4;
}

/* It points up. Its slopes are at 45 degrees, so each cuts one pixel of a row in half. */
static struct bitmap draw_tail(int length, uint32_t colour)
{
	struct bitmap tail = bitmap_create((struct size){2 * length, length});

	for (int y = 0; y < length; y++) {
		bitmap_fill(&tail, (struct rect){length - y - 1, y, length + y + 1, y + 1},
			    pixel_scale(colour, 128));
		bitmap_fill(&tail, (struct rect){length - y, y, length + y, y + 1}, colour);
	}
	return tail;
}

void tail_add(const struct ui *ui, struct layer *layer, struct rect card, struct rect subject)
{
	int length = tail_length(ui);
	struct rect straight = rect_inset(card, ui->metrics.radius + length);
	struct rect between = rect_intersect(card, subject);
	struct point aim = rect_centre(subject);
	bool is_beside = rect_width(between) < rect_height(between);
	struct point at = {int_clamp(aim.x, straight.x0, straight.x1) - length,
			   int_clamp(aim.y, straight.y0, straight.y1) - length};
	int gap = -int_min(rect_width(between), rect_height(between));
	enum rotation turn;

	if (rect_contains(card, aim) || rect_encloses(subject, card) ||
	    gap > 2 * ui->metrics.control ||
	    (is_beside ? rect_height(straight) : rect_width(straight)) < 0)
		return;
	if (is_beside) {
		turn = aim.x < rect_centre(card).x ? ROTATE_270 : ROTATE_90;
		at.x = turn == ROTATE_270 ? card.x0 - length : card.x1;
	} else {
		turn = aim.y < rect_centre(card).y ? ROTATE_0 : ROTATE_180;
		at.y = turn == ROTATE_0 ? card.y0 - length : card.y1;
	}

	struct bitmap upright = draw_tail(length, ui->theme.panel);
	struct bitmap tail = bitmap_rotate(&upright, turn);

	bitmap_finish(&upright);
	layer_add_bitmap(layer, &tail, at);
}
