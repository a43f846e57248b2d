/* Tells fingers from ghosts and palms. A ghost is a contact that lifts as it lands, without moving.
 * A palm is one that lies still for seconds, and it ends in CANCEL. A ghost is never passed on,
 * unless its end is reported late; then it too ends in CANCEL.
 *
 * The fingers that it passes on have ids below MAX_CONTACTS, which can index an array. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"

enum {
	GHOST_MS = 5,
	PALM_MS = 7000,
	/* A finger that has dragged something may stop to think for longer. */
	PAUSE_MS = 15000,
};

struct touch_filter_listener {
	void *data;
	/* Comes sooner than the contact, and for some ghosts too: only to show the landing. */
	void (*landing)(void *data, const struct contact *contact);
	/* `deliberate` marks what only a visitor does: ending a press, or dragging. */
	void (*contact)(void *data, const struct contact *contact, bool deliberate);
};

struct touch_filter *touch_filter_create(const struct touch_filter_listener *listener);
void touch_filter_destroy(struct touch_filter *filter); /* accepts NULL */

void touch_filter_feed(struct touch_filter *filter, const struct contact *contact,
		       const struct screen *screen);

/* Passes on landings that have lasted, and cancels palms. Returns when to call it next. */
moment touch_filter_step(struct touch_filter *filter, moment now);
