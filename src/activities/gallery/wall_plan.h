/* Where the parts of a wall lie on the screen. */
#pragma once

#include "activities/gallery/collection.h"
#include "activities/gallery/tools.h"
#include "activities/gallery/wall_layout.h"

struct wall_plan {
	struct tool_plan tools;
	struct article_words words; /* the gallery's own */
	struct rect introduction, window;
	struct rect bar, axis; /* a timeline has only the axis, and any other wall only the bar */
	bool runs_across;      /* as a timeline does on a wide screen */
	int title_lines;       /* under each picture */
	struct wall_layout layout;
};

/* The layout's cells are the caller's to free. */
struct wall_plan wall_plan_of(const struct stage *stage, const struct collection *collection);
