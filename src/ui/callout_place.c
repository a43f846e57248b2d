#include "ui/callout_place.h"

#include "base/memory.h"

/* In controls: a card that is further from its subject has no tail. */
enum { LONGEST_TAIL = 2 };

/* Text shrinks no further than this for the sake of what is spared. */
enum { COMFORTABLE_PERCENT = 80 };

/* The least that a card will put up with: its size, and that of its text. */
struct least_card {
	struct size size;
	int percent;
};

void kept_clear_add(struct kept_clear *spared, const struct screen *screen, struct rect bounds,
		    struct point middle, const struct footprint *shape)
{
	struct rect around =
		rect_inset(rect_at(middle, (struct size){1, 1}), -metrics_of(screen).near);

	if (shape)
		footprint_add(&spared->whole, shape);
	else
		footprint_add_rect(&spared->whole, screen->size, bounds);
	footprint_add_rect(&spared->middles, screen->size, rect_intersect(around, bounds));
}

static struct rect room_for_cards(const struct stage *stage)
{
	struct rect room = rect_inset(stage->room, stage->ui->metrics.margin);

	room.y1 = stage->room.y1;
	return room;
}

/* Shrinks `size` to a clearing of at least `least` in which the card can be read, if there is one.
 */
static bool fit_clearing(const struct stage *stage, const struct card_spec *card,
			 const struct footprint *taken, struct least_card least, struct size *size)
{
	const struct ui *ui = stage->ui;
	struct rect room = room_for_cards(stage);

	if (size_equal(footprint_clearing(taken, ui->screen.size, room, *size), *size))
		return true;

	/* The largest clearing may be a strip too shallow for words, so narrower ones are tried. */
	for (int halves = 4; halves > 0; halves /= 2) {
		struct size wanted = {size->width * halves / 2, size->height * 8 / halves};
		struct size clearing = footprint_clearing(taken, ui->screen.size, room, wanted);

		if (clearing.width >= least.size.width && clearing.height >= least.size.height &&
		    ui_card_text_percent(ui, card, clearing) >= least.percent) {
			*size = ui_measure_card(ui, card, clearing);
			return true;
		}
	}
	return false;
}

/* The most that the card can keep off without being cramped joins what it never covers. Returns
 * whether that is anything. */
static bool try_to_spare(const struct stage *stage, const struct card_spec *card,
			 const struct kept_clear *spared, const struct footprint *reserved,
			 struct footprint *never, struct size *size)
{
	const struct ui *ui = stage->ui;
	struct least_card least = {.size = {ui->metrics.narrow_card, ui->metrics.thumbnail},
				   .percent = COMFORTABLE_PERCENT};
	struct footprint choices[] = {spared->whole, spared->whole, spared->middles};

	if (!footprint_overlap(&spared->whole, ui->screen.size, stage->room))
		return false;
	footprint_grow(&choices[0], ui->screen.size, ui->metrics.tail);
	for (int i = 0; i < COUNT_OF(choices); i++) {
		footprint_add(&choices[i], reserved);
		footprint_add(&choices[i], never);
		if (fit_clearing(stage, card, &choices[i], least, size)) {
			*never = choices[i];
			return true;
		}
	}
	return false;
}

struct rect callout_place(const struct stage *stage, const struct card_spec *card,
			  struct rect subject, const struct obstacles *obstacles,
			  const struct kept_clear *spared, const struct footprint *reserved)
{
	const struct ui *ui = stage->ui;
	struct rect room = room_for_cards(stage);
	struct size size = ui_measure_card(ui, card, rect_size(room));
	struct least_card least = {.size = {ui->metrics.large_control, ui->metrics.near},
				   .percent = LEGIBLE_PERCENT};
	struct obstacles all = *obstacles;

	footprint_add(&all.rather_not, &spared->whole);
	if (!try_to_spare(stage, card, spared, reserved, &all.never, &size))
		fit_clearing(stage, card, &all.never, least, &size);
	return obstacles_place(&all, ui->screen.size, room, size, subject);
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

void callout_add_tail(const struct ui *ui, struct layer *layer, struct rect card,
		      struct rect subject)
{
	int length = ui->metrics.tail;
	struct rect straight = rect_inset(card, ui->metrics.radius + length);
	struct rect between = rect_intersect(card, subject);
	struct point aim = rect_centre(subject);
	bool is_beside = rect_width(between) < rect_height(between);
	struct point at = {int_clamp(aim.x, straight.x0, straight.x1) - length,
			   int_clamp(aim.y, straight.y0, straight.y1) - length};
	int gap = -int_min(rect_width(between), rect_height(between));
	enum rotation turn;

	if (rect_contains(card, aim) || rect_encloses(subject, card) ||
	    gap > LONGEST_TAIL * ui->metrics.control ||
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
