/* The sign of what a card is about: a tail where it stands close, and otherwise a fine line. */
#pragma once

#include "ui/panel.h"

/* Zeroed, it shows nothing and holds nothing. */
struct leader {
	struct footprint avoid; /* on the screen: a line that would cross this is left out */
	struct layer *lines;    /* beneath every card, prompt and label */
	struct sprite *tail;    /* on the card's own layer */
};

/* Points from a card on `panel` to its subject, in place of whatever it pointed at. Both are in the
 * panel's coordinates. There is nothing to show if the subject is empty or lies under the card. */
void leader_point(struct leader *leader, struct panel *panel, struct rect card,
		  struct rect subject);

/* Call it before the panel is destroyed. */
void leader_finish(struct leader *leader);
