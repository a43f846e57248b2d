/* Distinguishes a slow press from a hand resting on the screen, using the other input around it.
 *
 * The touch filter cancels a palm only after several seconds, because some visitors need that long
 * to press. But they press slowly every time, whereas a bystander's hand rests among someone else's
 * quick taps. */
#pragma once

#include "input/contact.h"

enum {
	/* A press this long is a rest if another contact or a key acts during it. */
	SHARED_PRESS_MS = 1000,
	/* A press that is still for this long is a rest if the game is being played briskly. */
	STILL_PRESS_MS = 2000,
	/* Played briskly means a quick tap, a drag or a key within this time before the press. */
	PLAYING_SECONDS = 30,
	/* After that, and up to this time, the player may be thinking or a slower one may have
	 * taken over. So the first long press counts as a rest, and later ones as presses. */
	THINKING_SECONDS = 90,
};

/* Zeroed, it has seen nothing. */
struct rest_detector {
	struct hand {
		bool down;
		bool others_acted;       /* someone else has acted since it landed */
		bool in_play;            /* it landed on a game that was being played briskly */
		bool was_still_at_first; /* so later movement is a slip, not a drag */
		moment landed, last_moved;
	} by_id[MAX_CONTACTS];
	moment playing_until, thinking_until;
};

/* Takes every contact from the touch filter. Returns whether this is the UP of a hand that rested.
 */
bool rest_detector_follow(struct rest_detector *detector, const struct contact *contact,
			  bool deliberate, bool in_game);
void rest_detector_note_key(struct rest_detector *detector, moment now);

/* Whether any contact that is down now had landed by `time`. */
bool rest_detector_down_before(const struct rest_detector *detector, moment time);
