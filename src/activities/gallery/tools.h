/* A gallery's buttons. They go in the bar, and what that cannot hold takes a strip of the room. */
#pragma once

#include "ui/stage.h"

struct tool_needs {
	bool has_steps, has_counter, has_back, has_zoom;
};

struct tool_plan {
	struct rect room; /* what is left of the stage's */
	struct rect zoom; /* on the screen */

	/* Any may be empty. In the bar, they are as seen from the near side of a table. */
	struct rect back, previous, counter, next;
	bool is_in_bar;
};

struct tool_plan tools_plan(const struct stage *stage, struct tool_needs needs);

struct tools {
	struct panel *panel; /* the stage's */
	struct button *previous, *next;
	struct rect counter_area;
	struct sprite *counter;
};

/* The tags for `pressed`. */
enum { TOOL_PREVIOUS = -1, TOOL_BACK, TOOL_NEXT };

struct tools tools_add(struct stage *stage, const struct tool_plan *plan, bool runs_down,
		       void (*pressed)(void *data, int tag, moment now), void *data);

/* Shows "3 / 40" between the steps, if there is room. A `number` of 0 is a dash. */
void tools_show_count(struct tools *tools, int number, int count);
