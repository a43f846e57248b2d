/* Buttons with no face of their own, for cards: an area that takes a tap, and the cross in a
 * corner. */
#pragma once

#include "ui/panel.h"

/* Only the spec's name and callback count. Returns its unseen sprite: hide that to disable it. */
struct sprite *panel_add_hotspot(struct panel *panel, struct rect area,
				 const struct button_spec *spec);

/* The side of the square that a card leaves clear for its cross. */
int ui_close_side(const struct ui *ui);

/* A small cross at the top of `card`, on the side where lines end, with a target as large as a
 * control. Only the spec's callback counts. */
void panel_add_close(struct panel *panel, struct rect card, uint32_t ink, struct button_spec spec);
