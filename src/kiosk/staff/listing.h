/* Rows of text on a plate, a page at a time. */
#pragma once

#include "kiosk/staff/view.h"

enum row_kind { ROW_HEADING, ROW_PROBLEM, ROW_PLAIN, ROW_DETAIL };

struct listing *listing_create(void);
void listing_destroy(struct listing *listing); /* accepts NULL */

/* Copies the strings. `figure` stands at the end of the row, and may be NULL. */
void listing_add(struct listing *listing, enum row_kind kind, const char *words,
		 const char *figure);

/* The percent of their size that the words give up. Lay the rows out again afterwards. */
void listing_set_shrink(struct listing *listing, int shrink);

/* Divides the rows among pages for this area, and returns how many. */
int listing_lay_out(struct listing *listing, const struct ui *ui, struct rect area);

/* How much of that area the rows leave empty, if they take one page. */
int listing_spare_height(const struct listing *listing);

/* Pages count from 0. */
void listing_show(const struct listing *listing, const struct ui *ui, struct panel *panel,
		  int page);
