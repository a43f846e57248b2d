/* A copy of what the screen shows. The scan-out buffer is never read: the loop paints the scene
 * again into shared memory, one band in each turn, so that no frame waits long for it. */
#pragma once

#include "kiosk/kiosk.h"
#include "update/remote/loop_call.h"

struct screen_capture {
	enum kiosk_showing showing;
	struct size panel;
	enum rotation rotation;
	int pixels; /* a descriptor, the caller's to close; -1 unless the exhibit is showing */
};

/* For the caller's other thread. */
bool screen_capture_take(struct screen_capture *capture, struct loop_caller *caller,
			 struct kiosk *kiosk, struct error *error);
