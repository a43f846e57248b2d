/* Where previous, next and the arrows lead. It needs no screen. */
#pragma once

#include "ui/ui.h"

enum { MAX_GAME_STOPS = 2 * MAX_LAYERS, MAX_STOPS = MAX_GAME_STOPS + 200 };

/* The game's own stops come first, then widgets. The ids of the two kinds may coincide. */
struct stops {
	struct stop list[MAX_STOPS];
	int count, game_count;
};

/* A zeroed focus is hidden, and will start on the first stop. */
struct focus {
	bool shown, placed, on_game;
	intptr_t id;
	int index;
};

/* Finds its stop again in a fresh list, or else the one that took its place. NULL if the list is
 * empty. */
const struct stop *focus_find(struct focus *focus, const struct stops *stops);

/* Previous and next go round. An arrow with nothing that way does nothing. */
void focus_move(struct focus *focus, const struct stops *stops, enum press key);
