/* Where a scene hangs on the screen. */
#pragma once

#include "activities/activity.h"

struct scene_hanging {
	struct rect window; /* the part of the screen in which the scene is fitted */
	bool is_low;        /* it stands at the foot of that, by its label, and not in the middle */
};

/* In the playful look the window is the whole screen. In the plain look it is clear of the bar, and
 * leaves a margin for cards and the label. */
struct scene_hanging hanging_of(const struct art_request *request);

/* Where the whole canvas lies, before any zoom. */
struct rect hanging_area(struct scene_hanging hanging, struct size canvas);
