/* Tells taps, drags, flicks and pinches apart, for any number of people at once.
 *
 *	PRESS  ROLL...  TAP
 *	PRESS  ROLL...  { DRAG | PINCH }...  DROP
 *
 * CANCEL may come in place of TAP or DROP, as it does for a palm. So act on those two, and only
 * acknowledge a PRESS. */
#pragma once

#include "base/screen.h"
#include "input/contact.h"
#include "scene/quarter_turn.h"

enum gesture_kind {
	GESTURE_PRESS,
	GESTURE_ROLL, /* it has moved, but may still be a tap */
	GESTURE_DRAG,
	GESTURE_PINCH,
	GESTURE_TAP,
	GESTURE_DROP,
	GESTURE_CANCEL,
};

enum { NO_ITEM = -1, ANY_ITEM = -2 };

/* What two fingers have done since their last gesture. */
struct pinch {
	struct point centre, shift;
	double scale;
	double turn; /* clockwise, in radians */
};

/* One finger, from landing to lifting. It keeps its address for all that time. */
struct gesture {
	enum gesture_kind kind;
	struct point start, at;
	moment began, time;
	double speed_x, speed_y;       /* pixels a second, over the last moments */
	bool has_dragged, starts_drag; /* it has gone too far for a tap; and only just now */
	bool is_flick;                 /* a DROP at speed */
	struct pinch pinch;
	/* A TAP or DROP that ends the rest of a hand beside someone who is playing. It may be a
	 * slow press too, so take it as one only where that costs the player nothing. */
	bool has_rested;
	bool is_key; /* a TAP that stands for the select key, or for the attract loop */

	/* For whoever takes the finger, to set at its PRESS. */
	const void *owner; /* NULL at first */
	int item;          /* what it holds, by the owner's numbers; NO_ITEM at first */
	int origin;        /* where that was, if the owner needs to know */
	int slop;          /* how far a tap may roll, which can be lowered for a small item */
	bool may_pinch;    /* with the nearest lone finger on the same item that may too */

	bool is_down;
	struct gesture *partner;
};

struct gestures {
	struct gesture by_id[MAX_CONTACTS];
	int slop;
	double flick_speed; /* in pixels a second */
};

void gestures_init(struct gestures *gestures, const struct screen *screen, int slop);

/* The contact's id is below MAX_CONTACTS. NULL for a finger whose landing was not fed. */
struct gesture *gestures_feed(struct gestures *gestures, const struct contact *contact);

/* How many fingers are down on an owner's item, or on ANY_ITEM. */
int gestures_count(const struct gestures *gestures, const void *owner, int item);

/* Leaves those fingers with no owner, so that they do nothing more. */
void gestures_release(struct gestures *gestures, const void *owner, int item);

/* Turns its places and its speed. */
void gesture_turn(struct gesture *gesture, struct quarter_turn turn);

static inline bool gesture_lifts(const struct gesture *gesture)
{
	return gesture->kind == GESTURE_TAP || gesture->kind == GESTURE_DROP;
}

static inline struct point gesture_travel(const struct gesture *gesture)
{
	return point_subtract(gesture->at, gesture->start);
}
