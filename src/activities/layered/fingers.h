/* Keeps track of the fingers on a scene, and leaves marks where they have been. */
#pragma once

#include "activities/activity.h"

struct finger {
	struct point landed;
	bool down;
	bool wandered;      /* further than a tap may roll */
	const void *target; /* the game's own note of what it landed on; NULL at first */
};

struct fingers *fingers_create(const struct ui *ui);
void fingers_destroy(struct fingers *fingers); /* accepts NULL */

/* The contact's finger; NULL for one that landed before the view was made. */
struct finger *fingers_track(struct fingers *fingers, const struct contact *contact);

/* Leaves an icon on a disc for a moment. */
void fingers_mark(struct fingers *fingers, struct point at, enum icon icon, moment now);

/* Returns when to call it next. */
moment fingers_advance(struct fingers *fingers, moment now);
