/* Where the parts of the menu go, for any screen and any number of activities. */
#pragma once

#include "kiosk/activity_list.h"
#include "ui/ui.h"

enum { MAX_CARDS = 12 };

struct menu_grid {
	struct rect header, cards;
	struct rect pager; /* empty if the page buttons go in the bar */
	struct size logo;  /* the most that it may take */
	struct size card, poster;
	int gap, columns;
	int per_page, page_count;
	bool roomy; /* the header and the cards have a second line of text */
};

/* The activity list must not be empty. */
struct menu_grid menu_grid_plan(const struct ui *ui, const struct activity_list *activities,
				bool strip);

/* Card `index` of a page that has `count`. Rows are centred, and run in the reading direction. */
struct rect menu_grid_card(const struct menu_grid *grid, const struct ui *ui, int index, int count);
