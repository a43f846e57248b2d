/* Frame pacing: when a frame may begin and when it will be shown, with or without vblank events. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

struct pace {
	moment period;
	moment vblank;   /* the last real vertical blank; 0 if the device has none */
	moment earliest; /* for the next frame to begin */
	moment began;
	int slow_score; /* rises with each frame that took most of a period to draw */
};

/* Starts a frame that is queued behind `waiting` others. Returns when it should be shown. */
moment pace_begin(struct pace *pace, moment now, int waiting);
void pace_end(struct pace *pace, moment now);

/* Whether frames are so slow that the next should begin before the last has shown. That costs a
 * buffer and a refresh of delay, but without it 18 ms a frame would mean 30 frames a second. */
bool pace_wants_triple_buffering(const struct pace *pace);
