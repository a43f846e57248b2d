/* The menu: a header, and pages of picture cards that turn by a swipe or by buttons. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"

/* `list` is borrowed. The menu must be made again when the activity list changes. */
struct menu *menu_create(struct ui *ui, const struct menu_list *list, const struct menu_grid *grid,
			 const struct poster_cache *posters, const struct chrome_state *state,
			 struct command_handler handler);
void menu_destroy(struct menu *menu); /* accepts NULL */

/* Turns it towards one side of a table. */
void menu_face(struct menu *menu, enum rotation facing);

/* Slides to a later or an earlier page. */
void menu_turn_to(struct menu *menu, int page, moment now);

/* Returns whether this gesture is part of a swipe, which takes its finger from any card. */
bool menu_swipe(struct menu *menu, struct gesture *gesture);
