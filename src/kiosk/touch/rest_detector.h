/* Tells a slow press from a hand that only rests on the glass, by what else goes on around it.
 *
 * The touch filter cancels a palm only after seconds, because some visitors need that long for a
 * press. They press slowly every time, though, and a neighbour's hand comes among someone else's
 * taps. */
#pragma once

#include "input/contact.h"

enum {
	/* A press that is this long is a rest if someone else acts in the course of it. */
	SHARED_PRESS_MS = 1000,
	/* One that is still for this long is a rest in a game that is being played briskly, */
	STILL_PRESS_MS = 2000,
	/* which means by a tap, a drag or a key, at most this long before it landed. */
	PLAYING_SECONDS = 30,
	/* Up to here the player may be thinking, or a slower one may have taken over. So one such
	 * press is still a rest, and the next is not. */
	PONDERING_SECONDS = 90,
};

/* Zeroed, it has seen nothing. */
struct rest_detector {
	struct hand {
		bool down;
		bool in_company;   /* someone else has acted since it landed */
		bool in_play;      /* it landed on a game that was being played briskly */
		bool lay_at_first; /* so if it moves later, it has only slipped */
		moment landed, stirred;
	} by_id[MAX_CONTACTS];
	moment played_until, pondered_until;
};

/* Takes every contact from the touch filter. Returns whether this is the UP of a hand that rested.
 */
bool rest_detector_follow(struct rest_detector *detector, const struct contact *contact,
			  bool deliberate, bool in_game);
void rest_detector_note_key(struct rest_detector *detector, moment now);

/* Whether any that is down now had landed by then. */
bool rest_detector_down_before(const struct rest_detector *detector, moment time);
