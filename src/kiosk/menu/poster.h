/* The pictures on the menu's cards. */
#pragma once

#include "kiosk/menu/menu_list.h"
#include "ui/shape.h"
#include "ui/ui.h"

/* Its width over its height, as far as that is known without loading it. */
double poster_shape(const struct exhibit *exhibit, struct menu_item item);

enum icon poster_icon(struct menu_item item);

/* Whether a picture may lose its edges to fill a card. A pale or a plain menu hangs each whole. */
static inline bool poster_may_trim(const struct theme *theme)
{
	return !theme->is_plain && !theme->is_pale;
}

/* In the playful look it is exactly `size`, with its top corners rounded; in the plain look it is
 * bare, and at most `size`. Fails only for lack of memory, or if an activity's own pictures cannot
 * be read. Slow, so for a worker thread. */
bool poster_draw(const struct exhibit *exhibit, struct menu_item item, struct size size, int radius,
		 struct bitmap *poster, struct error *error);
