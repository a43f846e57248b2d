#include "activities/layered/card_place.h"

#include "activities/layered/tail.h"
#include "base/memory.h"

/* Text shrinks no further than this for the sake of what is spared. */
enum { COMFORTABLE_PERCENT = 80 };

/* The least that a card will put up with: its size, and that of its text. */
struct squeeze {
	struct size size;
	int percent;
};

void spared_add(struct spared *spared, const struct screen *screen, struct rect bounds,
		struct point middle, const struct footprint *shape)
{
	struct rect around =
		rect_inset(rect_at(middle, (struct size){1, 1}), -metrics_of(screen).control / 2);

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
			 const struct footprint *taken, struct squeeze least, struct size *size)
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
			 const struct spared *spared, const struct footprint *reserved,
			 struct footprint *never, struct size *size)
{
	const struct ui *ui = stage->ui;
	struct squeeze least = {{4 * ui->metrics.control, 2 * ui->metrics.control},
				COMFORTABLE_PERCENT};
	struct footprint choices[] = {spared->whole, spared->whole, spared->middles};

	if (!footprint_overlap(&spared->whole, ui->screen.size, stage->room))
		return false;
	footprint_grow(&choices[0], ui->screen.size, tail_length(ui));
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

struct rect card_place_beside(const struct stage *stage, const struct card_spec *card,
			      struct rect subject, const struct obstacles *obstacles,
			      const struct spared *spared, const struct footprint *reserved)
{
	const struct ui *ui = stage->ui;
	struct rect room = room_for_cards(stage);
	struct size size = ui_measure_card(ui, card, rect_size(room));
	struct squeeze least = {{ui->metrics.control * 3 / 2, ui->metrics.control / 2},
				LEGIBLE_PERCENT};
	struct obstacles all = *obstacles;

	footprint_add(&all.rather_not, &spared->whole);
	if (!try_to_spare(stage, card, spared, reserved, &all.never, &size))
		fit_clearing(stage, card, &all.never, least, &size);
	return obstacles_place(&all, ui->screen.size, room, size, subject);
}
