/* The view that games of tapping on layered art share: the art, its glows, its cards and the
 * fingers on it. */
#pragma once

#include "games/layered/fingers.h"
#include "games/layered/glows.h"
#include "games/layered/notes.h"

struct tableau {
	const struct layered_art *art;
	struct diorama *diorama;
	struct glows *glows;
	struct notes *notes;
	struct fingers *fingers;
	struct panel *title; /* above a scene that leaves room for it; else NULL */
};

/* Everything is borrowed until tableau_finish. */
void tableau_init(struct tableau *tableau, const struct layered_art *art, const struct stage *stage,
		  const struct game_host *host, moment now);
void tableau_finish(struct tableau *tableau);

/* Whether the contact completes a tap. If so, `*object` is what it chose, or NULL for a miss. */
bool tableau_tap(struct tableau *tableau, const struct contact *contact,
		 const struct object **object);

/* Opens a card beside an object, wherever that may move. */
void tableau_tell(struct tableau *tableau, const struct object *object, struct note_spec *note,
		  moment now);

/* Returns when to call it next. */
moment tableau_advance(struct tableau *tableau, moment now);
