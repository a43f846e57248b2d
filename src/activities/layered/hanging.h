/* Where a scene hangs on the screen. */
#pragma once

#include "activities/activity.h"

/* The part of the screen in whose middle the scene is fitted. In the playful look that is all of
 * it. In the plain look it is clear of the bar, and leaves a margin for cards and the label. */
struct rect hanging_window(const struct art_request *request);
