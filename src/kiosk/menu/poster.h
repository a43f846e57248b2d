/* The pictures on the menu's cards. */
#pragma once

#include "kiosk/menu/menu_list.h"
#include "ui/shape.h"

/* Its width over its height, as far as that is known without loading it. */
double poster_shape(const struct exhibit *exhibit, struct menu_item item);

enum icon poster_icon(struct menu_item item);

/* The whole picture always shows. In the playful look it is mounted to be exactly `size`, with its
 * top corners rounded; in the plain look it is bare, and at most `size`. Fails only for lack of
 * memory, or if an activity's own pictures cannot be read. Slow, so for a worker thread. */
bool poster_draw(const struct exhibit *exhibit, struct menu_item item, struct size size, int radius,
		 struct bitmap *poster, struct error *error);
