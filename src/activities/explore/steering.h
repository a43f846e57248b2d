/* Decides which fingers mean to move the picture. Children share a scene, and their taps, slides
 * and resting hands must go on choosing things, so the camera hears only of those that are sure. */
#pragma once

#include "ui/viewer.h"

/* Zeroed but for the first four, for each new view. */
struct steering {
	struct ui *ui;
	struct viewer *viewer;
	const struct camera *camera;
	bool only_pans;

	bool is_coasting;
	moment quiet_from; /* before this, a tap is only one of a flurry */
	struct point tap_at;
	moment tap_time;
	bool has_first_tap;
	bool has_double_tap; /* which is acted on when it is due, unless another finger lands */
	moment double_tap_due;
};

/* What a finger has landed on. */
enum landing {
	LANDED_OUTSIDE,    /* the camera's window */
	LANDED_ON_THING,   /* it is most likely meant for that */
	LANDED_ON_GROUND,  /* it may hold one end of a pinch */
	LANDED_ON_DETAIL,  /* as that, and a double tap there zooms */
	LANDED_AND_STEERS, /* it is the camera's now */
};

/* Give it every gesture of the owner's, with the PRESS's `origin` set to its landing. Returns
 * whether the finger is the camera's. */
bool steering_touch(struct steering *steering, struct gesture *gesture);

/* Before each frame. */
void steering_update(struct steering *steering, moment now);
