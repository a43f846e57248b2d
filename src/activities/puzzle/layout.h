/* Where the picture and the controls go. They never overlap. */
#pragma once

#include "ui/ui.h"

/* From left to right, before any mirroring. The same for every language and text size. */
struct puzzle_layout {
	struct rect picture;
	int rim;                          /* the tray's width around the picture */
	struct rect aside;                /* for the words and controls, and then for the story */
	struct rect words, slider, tools; /* within `aside` */
	int tool_columns;
};

enum { TOOL_COUNT = 6 };

/* Puts the controls beside or below a picture of this shape, whichever leaves it larger. Without a
 * slider, its room goes to the words. */
struct puzzle_layout puzzle_layout_of(const struct screen *screen, struct rect room,
				      struct size shape, bool has_slider);
