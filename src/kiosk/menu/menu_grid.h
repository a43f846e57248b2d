/* Where the parts of the menu go, for any screen and any number of cards. At a table, all of it is
 * as it is seen from a long side. */
#pragma once

#include "kiosk/menu/menu_header.h"

enum { MAX_CARDS = 15 };

struct menu_grid {
	struct size size; /* of the screen */
	struct menu_header header;
	struct rect cards;
	struct rect back, pager; /* each is empty if it is not needed */
	struct size card, poster;
	int gap, row_gap, column_gap, padding, columns;
	int count, page_count;
	bool roomy; /* the header and the cards have a second line of text */
};

/* The list must not be empty. `bar` is the free middle of the bar. */
struct menu_grid menu_grid_plan(const struct ui *ui, const struct menu_list *list, struct rect bar);

/* The first item of a page, or the count after the last. Pages differ by one card at most. */
static inline int menu_grid_first(const struct menu_grid *grid, int page)
{
	return divide_up(page * grid->count, grid->page_count);
}

/* Card `index` of a page that has `count`. Rows differ by one card at most, the longer first.
 * They are centred, and run in the reading direction. */
struct rect menu_grid_card(const struct menu_grid *grid, const struct ui *ui, int index, int count);
