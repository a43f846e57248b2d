/* Where a visitor was on each level of the menu, so that the way back leads to the same cards. */
#pragma once

#include "kiosk/visit/focus.h"
#include "kiosk/visit/navigator.h"

struct menu_spot {
	const struct submenu *submenu;
	int page;
	struct focus_place focus;
};

/* Zeroed, it is empty. */
struct menu_trail {
	GArray *spots; /* the outermost first */
};

void menu_trail_clear(struct menu_trail *trail);

void menu_trail_leave(struct menu_trail *trail, struct menu_spot spot);

/* Zeroed unless the destination is a level of the menu that the visitor has come through. */
struct menu_spot menu_trail_find(const struct menu_trail *trail, struct destination destination);

/* Back on such a level, it forgets that one and those beyond. */
void menu_trail_arrive(struct menu_trail *trail, struct destination destination);
