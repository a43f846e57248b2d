/* Predicts which view a visitor will see next, and has the prerenderer draw it. */
#pragma once

#include "kiosk/visit/navigator.h"
#include "kiosk/visit/prerenderer.h"

enum { NO_COMMAND = -1 };

struct next_view {
	/* The visit's own. */
	const struct navigator *navigator;
	const struct chrome_state *state;
	const struct chrome_parts *parts;

	/* Clues, for the visit to set. */
	int likely_command; /* of the button under a finger or the focus, or NO_COMMAND */
	bool is_countdown_near;
	int next_page; /* at which the menu will open, if the visitor is on the way there */

	struct prerenderer prerenderer;
};

/* Takes a clue from the widget whose id as a target is `id`, which may be NO_ITEM. */
void next_view_expect_press(struct next_view *next, const struct ui *ui, int id);

/* Starts to draw it, if one is in prospect. `has_fade` is whether a new place would fade in. */
void next_view_prepare(struct next_view *next, bool has_fade, moment now);

/* Behind the curtain, a place that fades in waits for its images, but not for long, since the
 * workers may all be decoding. Returns when the wait ends, or 0 if there is none. */
moment next_view_wait_end(const struct next_view *next, moment now);

/* Call it before each update of the chrome, whose ui then finds whatever has been drawn for it. */
void next_view_lend(struct next_view *next, const struct ui *ui);
