/* Where everything on a card goes. Rectangles are from the card's corner, left to right. */
#pragma once

#include "ui/widget.h"

enum { CARD_TITLE, CARD_TEXT, CARD_CREDIT, CARD_TEXTS, CARD_PHOTO = CARD_TEXTS };

/* The photo, or some lines of one of the texts. */
struct card_block {
	int page, part;
	int first_line;
	struct rect area;
};

struct card_plan {
	struct size size;
	struct text texts[CARD_TEXTS]; /* their words are the spec's */
	struct fitted fitted[CARD_TEXTS];
	GArray *blocks; /* a page of -1 is every page */
	int page_count;
	bool photo_is_beside;
	struct rect buttons, pager; /* empty where there are none */
	struct rect counter;        /* of pages; empty if it lies within the pager */
};

/* Planning again in the size that comes out gives the same plan. */
struct card_plan card_plan_create(const struct ui *ui, const struct card_spec *spec,
				  struct size room);
void card_plan_finish(struct card_plan *plan);

/* What the card's own buttons would like, side by side. */
int card_buttons_width(const struct ui *ui, const struct card_spec *spec);
