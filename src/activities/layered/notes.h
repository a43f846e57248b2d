/* The cards that tell of things in a scene. Each stands beside its subject, and never over it.
 *
 * Several may be open, for several visitors, and a story stays until it is closed or a newer card
 * needs its place. Touches pass through them, so that a card never takes
 * a tap that was meant for what lies beneath. */
#pragma once

#include "activities/layered/card_place.h"

enum { MAX_OPEN_NOTES = 3 };

/* Its words and its photo are borrowed for as long as the notes last. */
struct note_spec {
	const void *about; /* a newer note about the same thing takes this one's place */
	const char *title, *text, *credit;
	const struct asset *photo;
	struct rect beside;
	struct footprint subject; /* if empty, all of `beside` */
	struct spared spared;
	bool fleeting; /* it tells no story, and goes by itself in a few seconds */
};

/* What an object's own keys say of it. */
struct note_spec note_about(const struct ui *ui, const struct object *object);

/* Whether it has more to show than a title. */
static inline bool note_is_story(const struct note_spec *spec)
{
	return spec->text || spec->credit || spec->photo;
}

/* Cards keep off `others` where they can. The stage and the jobs are borrowed. */
struct notes *notes_create(const struct stage *stage, struct jobs *jobs,
			   const struct footprint *others);
void notes_destroy(struct notes *notes); /* accepts NULL */

/* Keeps cards off a part of the screen unless there is nowhere else, and closes those on it. */
void notes_reserve(struct notes *notes, struct rect area, moment now);

void notes_show(struct notes *notes, const struct note_spec *spec, moment now);
bool notes_are_about(const struct notes *notes, const void *about);

/* What the open cards that are not fleeting are about, the oldest first, and then NULL for the
 * rest. A new layout shows them again. */
void notes_list(const struct notes *notes, const void *about[MAX_OPEN_NOTES]);

bool notes_overlap(const struct notes *notes, struct rect area);

/* Closes the card that is nearest, since it is likely to be that visitor's own. Returns what it
 * was about, or NULL if none was open. */
const void *notes_close_nearest(struct notes *notes, struct point at, moment now);

void notes_close(struct notes *notes, const void *about, moment now);

void notes_close_all(struct notes *notes, moment now);

/* Closes any that lies over these places. */
void notes_uncover(struct notes *notes, const struct footprint *places, moment now);

/* Returns when to call it next. */
moment notes_advance(struct notes *notes, moment now);
