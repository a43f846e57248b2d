/* What the menu and each of its sub-menus hold, of the activities that can play. */
#pragma once

#include "kiosk/activity_list.h"

#include <assert.h>

/* One of the two is set. */
struct menu_item {
	const struct activity *activity;
	const struct submenu *submenu;
};

struct menu_list {
	const struct submenu *submenu; /* NULL for the exhibit's own page */
	bool is_top;                   /* there is no way back from it */
	struct menu_item *items;
	int count;
};

/* The page that stands for `wanted`: itself, or the nearest above it that still holds something.
 * Pages at the top that hold nothing but one sub-menu are passed over. */
const struct submenu *menu_resolve(const struct activity_list *activities,
				   const struct submenu *wanted);

/* Lists the page that stands for `wanted`. */
void menu_list_init(struct menu_list *list, const struct activity_list *activities,
		    const struct submenu *wanted);
void menu_list_finish(struct menu_list *list); /* accepts a zeroed one */

/* Whether it lies in that sub-menu, at any depth. Everything lies in NULL. */
bool submenu_holds(const struct submenu *submenu, const struct activity *activity);

/* Numbers the exhibit's activities, and then its sub-menus, from 0. */
int menu_item_number(const struct exhibit *exhibit, struct menu_item item);
struct menu_item menu_item_numbered(const struct exhibit *exhibit, int number);

static inline const struct settings *menu_item_settings(struct menu_item item)
{
	assert(item.activity || item.submenu);
	return item.activity ? item.activity->settings : item.submenu->settings;
}

static inline const char *menu_item_name(struct menu_item item)
{
	return item.activity ? item.activity->name : item.submenu->name;
}
