/* Play by keys: where previous, next and the arrows lead. It needs no screen. */
#pragma once

#include "kiosk/chrome/state.h"

enum { KEYS_AHEAD = 32 };

/* Zeroed, it will start on the first target. */
struct focus_place {
	bool is_set, is_widget;
	int id;
	int index; /* among the targets where the focus stops */
};

/* Zeroed, it is hidden. */
struct focus {
	bool shown;
	struct focus_place place, under_sheet;
	enum press keys[KEYS_AHEAD]; /* pressed, and waiting for the screen to be ready */
	int key_count;
};

/* Closing a sheet leads back to where the focus was under it. */
void focus_change_sheet(struct focus *focus, enum sheet_kind from, enum sheet_kind to);

void focus_queue_key(struct focus *focus, enum press key);
enum press focus_take_key(struct focus *focus); /* there must be one */

/* These two first drop the targets that the focus skips. The activity's come before widgets. */

/* Finds its target again in a fresh list, or else the one that took its place. NULL if the list is
 * empty. */
const struct touch_target *focus_find(struct focus *focus, struct target_list *targets);

/* Previous and next go round. An arrow with nothing that way does nothing. */
void focus_move(struct focus *focus, struct target_list *targets, enum press key);
