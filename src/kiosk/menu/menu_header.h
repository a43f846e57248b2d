/* What stands above the menu's cards: the logo, the title, and a line or a sub-menu's text. */
#pragma once

#include "kiosk/menu/menu_list.h"
#include "ui/panel.h"

enum { HEADER_TITLE, HEADER_TEXT, HEADER_CREDIT, HEADER_LINES };

/* Whatever it lacks has an empty area. */
struct menu_header {
	struct rect area, logo;
	struct text texts[HEADER_LINES];
	struct rect lines[HEADER_LINES];
};

/* At the top of `room`, of which it takes what it needs, and `least` or more. */
struct menu_header menu_header_plan(const struct ui *ui, const struct menu_list *list,
				    struct rect room, int least, bool roomy);
void menu_header_lower(struct menu_header *header, int by);

/* Adds its words. The logo comes later, from the poster cache. */
void menu_header_show(struct panel *panel, const struct menu_header *header);
