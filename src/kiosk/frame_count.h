/* Counts frames, and the refreshes of the screen that should have had a new frame and had none. */
#pragma once

#include "kiosk/kiosk.h"

/* Start with a zeroed one. */
struct frame_count {
	int64_t frames, missed;
	struct presented_frame last;
};

/* `frame` is as a turn_watcher gets it, and `period` is the time between two refreshes. */
void frame_count_add(struct frame_count *count, const struct presented_frame *frame, moment period);
