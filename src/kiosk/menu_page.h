/* One page of the menu's cards. */
#pragma once

#include "kiosk/gallery.h"
#include "kiosk/outlook.h"
#include "ui/tween.h"

/* A picture that fades in when the gallery has it. */
struct print {
	const struct activity *activity; /* NULL for the logo */
	struct rect area;
	struct sprite *sprite;
	struct tween opacity;
};

/* One that is ready at the first call shows at once. Returns when to call it next. */
moment print_advance(struct print *print, struct panel *panel, const struct ui *ui,
		     const struct gallery *gallery, moment now);

/* A zeroed page has no cards. */
struct menu_page {
	struct panel *panel;
	struct print prints[MAX_CARDS];
	struct button *buttons[MAX_CARDS];
	struct sprite *cards[MAX_CARDS];
	int count;
};

void menu_page_init(struct menu_page *page, struct ui *ui, const struct menu_grid *grid,
		    const struct roster *roster, int number, struct commander commander);
void menu_page_finish(struct menu_page *page);

/* It looks the same, but takes neither touches nor the focus. */
void menu_page_retire(struct menu_page *page);
