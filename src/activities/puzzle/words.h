/* A puzzle's title and credit, and the finished picture in small, to work from. */
#pragma once

#include "activities/shell.h"

/* The areas are on the screen. */
struct puzzle_words {
	struct panel *panel;
	struct sprite *miniature; /* NULL if there is no room */
	struct rect written, drawn;
};

/* `in_bars` gives the title and credit to both sides of a table, beside the controls there. */
struct puzzle_words puzzle_words_show(struct shell *shell, bool in_bars);

/* Hides whatever this area would partly cover, and shows the rest. */
void puzzle_words_give_way(const struct puzzle_words *words, struct rect area);
