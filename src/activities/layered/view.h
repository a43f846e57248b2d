/* The view that games of tapping on layered art share: the art, its glows, its cards and the
 * fingers on it. */
#pragma once

#include "activities/layered/fingers.h"
#include "activities/layered/glows.h"
#include "activities/layered/notes.h"

struct layered_view {
	const struct layered_art *art;
	struct diorama *diorama;
	struct glows *glows;
	struct notes *notes;
	struct fingers *fingers;
	struct panel *title; /* above a scene that leaves room for it; else NULL */
};

/* Everything is borrowed until layered_view_finish. */
void layered_view_init(struct layered_view *view, const struct layered_art *art,
		       const struct stage *stage, const struct activity_host *host, moment now);
void layered_view_finish(struct layered_view *view);

/* Whether the contact completes a tap. If so, `*object` is what it chose, or NULL for a miss. */
bool layered_view_tap(struct layered_view *view, const struct contact *contact,
		      const struct object **object);

/* Opens a card beside an object, wherever that may move. */
void layered_view_tell(struct layered_view *view, const struct object *object,
		       struct note_spec *note, moment now);

/* Returns when to call it next. */
moment layered_view_advance(struct layered_view *view, moment now);
