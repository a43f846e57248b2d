/* When a frame may begin and when it will show, with or without a vertical blank. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

struct pace {
	moment period;
	moment blank;    /* the last real vertical blank; 0 if the device has none */
	moment earliest; /* for the next frame to begin */
	moment began;
	int strain; /* rises with each frame that took most of a period to draw */
};

/* A frame may begin now, behind `waiting` others. Returns when it would show. */
moment pace_begin(struct pace *pace, moment now, int waiting);
void pace_end(struct pace *pace, moment now);

/* Whether frames are so slow that the next should begin before the last has shown. That costs a
 * buffer and a refresh of delay, but without it 18 ms a frame would mean 30 frames a second. */
bool pace_wants_head_start(const struct pace *pace);
