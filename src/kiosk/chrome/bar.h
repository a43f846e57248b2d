/* The low row of controls: home, the strip, languages and access. It has no plate, so touches
 * between its buttons reach the art. */
#pragma once

#include "kiosk/chrome/state.h"

/* A zeroed bar has nothing on it. */
struct bar {
	struct panel *buttons, *strip;
	struct rect middle; /* what is left for a game */
};

/* The screen above the bar. */
struct rect bar_room(const struct screen *screen);

/* With `spread_languages`, each language has a button of its own if they all fit. */
void bar_init(struct bar *bar, struct ui *ui, const struct choices *choices, bool spread_languages,
	      struct command_handler handler);
void bar_finish(struct bar *bar);
