/* How something that scrolls follows a finger, coasts and springs back. Needs no screen. Positions
 * are in pixels from the start of what scrolls. */
#pragma once

#include "ui/animation.h"
#include "ui/gesture.h"

struct scroller_motion {
	/* Set these four, and zero the rest. */
	struct point forward; /* the way on the screen in which later things lie, such as {0, 1} */
	int last;             /* the furthest position at which it rests */
	int stretch;          /* how far a finger can pull it beyond either end */
	bool reduced_motion;

	struct tween position;
	bool is_coasting;
	const struct gesture *finger; /* that drags it */
	double grabbed_at;            /* the position as that finger landed */
};

/* Takes every gesture of each finger whose PRESS it is given, and uses the gesture's `origin`.
 * Returns whether this is a tap on what scrolls. A touch that stops it coasting is none. */
bool scroller_motion_touch(struct scroller_motion *motion, struct gesture *gesture);

/* Glides for `ms`, or jumps if that is 0, and keeps within the ends. */
void scroller_motion_go_to(struct scroller_motion *motion, int position, int ms, moment now);

/* Where it will come to rest, if nothing more happens. */
int scroller_motion_goal(const struct scroller_motion *motion);
