/* The menu: a header, and pages of picture cards that turn by a swipe or by buttons. */
#pragma once

#include "kiosk/gallery.h"
#include "kiosk/outlook.h"

/* `bar` is the free middle of the bar. The menu must be made again when the roster changes. */
struct menu *menu_create(struct ui *ui, const struct menu_grid *grid, const struct roster *roster,
			 struct rect bar, int page, struct commander commander);
void menu_destroy(struct menu *menu); /* accepts NULL */

/* Slides to a later or an earlier page. */
void menu_turn_to(struct menu *menu, int page, moment now);

/* Follows swipes. Returns whether this contact is one, and so must press nothing. */
bool menu_touch(struct menu *menu, const struct contact *contact);

moment menu_advance(struct menu *menu, const struct gallery *gallery, moment now);
