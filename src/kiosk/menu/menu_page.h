/* One page of the menu's cards. */
#pragma once

#include "kiosk/chrome/state.h"
#include "kiosk/menu/poster_cache.h"

/* A picture that fades in when the poster cache has it. */
struct poster_sprite {
	struct menu_item item; /* zeroed for the logo */
	struct rect area;
	enum align down; /* in the middle of its area, or at the foot */
	struct sprite *sprite;
	bool was_missing;
};

/* Call it before each frame. One that is ready at the first call shows at once. */
void poster_sprite_update(struct poster_sprite *poster, struct panel *panel, const struct ui *ui,
			  const struct poster_cache *posters, moment now);

/* A zeroed page has no cards. */
struct menu_page {
	struct panel *panel;
	struct poster_sprite posters[MAX_CARDS];
	struct button *buttons[MAX_CARDS];
	struct sprite *cards[MAX_CARDS];
	int count;
};

void menu_page_init(struct menu_page *page, struct ui *ui, const struct menu_grid *grid,
		    const struct menu_list *list, int number, struct command_handler handler);
void menu_page_finish(struct menu_page *page);

/* It looks the same, but takes neither touches nor the focus. */
void menu_page_retire(struct menu_page *page);
