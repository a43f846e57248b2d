/* The menu: a header, and pages of picture cards that turn by a swipe or by buttons. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"

/* `bar` is the free middle of the bar. The menu must be made again when the activity list changes.
 */
struct menu *menu_create(struct ui *ui, const struct menu_grid *grid,
			 const struct activity_list *activities, const struct poster_cache *posters,
			 struct rect bar, int page, struct command_handler handler);
void menu_destroy(struct menu *menu); /* accepts NULL */

/* Slides to a later or an earlier page. */
void menu_turn_to(struct menu *menu, int page, moment now);

/* Returns whether this gesture is part of a swipe, which takes its finger from any card. */
bool menu_swipe(struct menu *menu, struct gesture *gesture);
