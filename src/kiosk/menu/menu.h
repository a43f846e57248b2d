/* The menu: a header, and pages of picture cards that turn by a swipe or by buttons. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"

/* `bar` is the free middle of the bar. The menu must be made again when the activity list changes.
 */
struct menu *menu_create(struct ui *ui, const struct menu_grid *grid,
			 const struct activity_list *activities, struct rect bar, int page,
			 struct command_handler handler);
void menu_destroy(struct menu *menu); /* accepts NULL */

/* Slides to a later or an earlier page. */
void menu_turn_to(struct menu *menu, int page, moment now);

/* Follows swipes. Returns whether this contact is one, and so must press nothing. */
bool menu_touch(struct menu *menu, const struct contact *contact);

moment menu_advance(struct menu *menu, const struct poster_cache *posters, moment now);
