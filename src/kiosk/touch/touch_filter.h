/* Filters out ghost touches and palms. A ghost is electrical noise: a contact that lifts at once,
 * without moving. It is never passed on, unless its end is reported late; then it ends in CANCEL. A
 * palm is a contact that stays still for seconds, and it ends in CANCEL too.
 *
 * The contacts that it passes on have ids below MAX_CONTACTS, which can index an array. */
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
	/* For visual feedback only: called before a contact is confirmed, even for some ghosts. */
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
