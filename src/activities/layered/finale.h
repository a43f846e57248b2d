/* The end of a game: confetti, a word of praise, and a button to play again. */
#pragma once

#include "activities/layered/notes.h"

/* Rows for the label table of a game that ends this way. */
#define WELL_DONE_LABEL \
	{ \
		"well-done", "Well done!", "Bravo !", "¡Muy bien!", "Gut gemacht!", "أحسنت!" \
	}
#define PLAY_AGAIN_LABEL \
	{ \
		"play-again", "Play again", "Rejouer", "Jugar otra vez", "Noch einmal", \
			"العب مرة أخرى" \
	}

struct finale_spec {
	const struct activity *activity;
	const struct label *praise;    /* for what was done, such as "You found them all." */
	const struct footprint *avoid; /* the visitor's work, which the card should leave in view */
	struct rect near;
	int top;         /* of the room for the card */
	bool celebrates; /* false when only the view is new, and not the win */
	bool attract;
	uint64_t seed;
	void (*again)(void *data, int tag, moment now); /* may destroy the finale */
	void *data;
	/* Optional. They keep off its card where they can; where they cannot, it waits. */
	struct notes *notes;
};

struct finale *finale_create(const struct stage *stage, const struct finale_spec *spec, moment now);
void finale_destroy(struct finale *finale); /* accepts NULL */

/* After notes_advance. Returns when to call it next. Accepts NULL. */
moment finale_advance(struct finale *finale, moment now);
