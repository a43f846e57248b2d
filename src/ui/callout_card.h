/* One callout's card: placed and drawn by a job, and then put on the screen by the loop. */
#pragma once

#include "ui/callout_place.h"
#include "ui/drawn_ahead.h"
#include "ui/leader.h"

/* `words` has the card's texts, its callbacks and its `photo_source`, all of which must outlast the
 * job. */
struct card_order {
	struct card_spec words;
	struct card_site site;
};

/* What the job made of an order. It lasts only until `done` returns. */
struct prepared_card {
	const struct card_order *order;
	const struct bitmap *photo;
	struct card_place place;
};

/* `done` is called on the loop, unless `ahead` is finished first. */
void callout_card_prepare(struct drawn_ahead *ahead, struct jobs *jobs, const struct ui *ui,
			  const struct card_order *order,
			  void (*done)(void *data, const struct prepared_card *prepared,
				       moment now),
			  void *data);

/* Zeroed, it is not on the screen. */
struct callout_card {
	struct panel *panel;
	struct rect area; /* on the screen */
	struct leader leader;
};

void callout_card_init(struct callout_card *card, struct ui *ui,
		       const struct prepared_card *prepared);
void callout_card_finish(struct callout_card *card);

/* `subject` is on the screen, and may be empty. */
void callout_card_point(struct callout_card *card, struct rect subject);

void callout_card_fade(struct callout_card *card, int opacity, struct timing timing);
