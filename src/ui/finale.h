/* The end of a game: a word of praise, and a button to play again. */
#pragma once

#include "ui/callouts.h"

struct finale_spec {
	const char *praise;     /* a label's name, such as "find-won" */
	const char *credit;     /* optional; left out if the stage has a wall label */
	struct footprint avoid; /* the visitor's work, which the card should leave in view */
	struct rect near;
	int top;                                        /* of the room for the card */
	void (*again)(void *data, int tag, moment now); /* may clear the stage */
	void *data;
};

/* Its card takes a margin of the stage's picture if one is large enough. At a table it faces
 * whoever touched last, and each side has the button.
 *
 * Callouts keep off its card where they can; where they cannot, it waits. It `rises` for a new win,
 * and is simply there when only the view is new. */
void finale_show(struct stage *stage, const struct finale_spec *spec, struct callouts *callouts,
		 bool rises, moment now);
