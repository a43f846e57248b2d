/* Where the picture, the words and the controls go. The picture comes first. */
#pragma once

#include "ui/ui.h"

/* From left to right, before any mirroring. The same for every language and text size. */
struct puzzle_layout {
	/* These three never overlap. */
	struct rect picture, words;
	struct rect buttons; /* Hint and More, one control high */
	int rim;             /* the tray's width around the picture */

	/* The other tools, which open above the buttons. They cover the words, and on a small
	 * screen some of the picture. */
	struct rect tools;

	/* Once it is won. The picture shrinks only if the story would otherwise be cramped. */
	struct rect won_picture, story;
};

enum { TOOL_COUNT = 5 };

/* Puts the words beside or below a picture of this shape, whichever leaves it larger. */
struct puzzle_layout puzzle_layout_of(const struct screen *screen, struct rect room,
				      struct size shape, bool has_slider);

/* How many tools go in a row of this width. */
int puzzle_tool_columns(const struct metrics *metrics, int width);
