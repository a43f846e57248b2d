/* An activity as one opaque picture, for the games that cut it up. For a worker thread. */
#pragma once

#include "activities/activity.h"

/* `size` has the canvas's shape. A scene's layers are flattened, and a cut-out is given a ground.
 */
bool whole_picture_load(const struct exhibit *exhibit, const struct activity *activity,
			struct size size, struct bitmap *bitmap, struct error *error);

/* Tells `check` how large it is shown. */
void whole_picture_review(const struct activity *activity, struct review *review,
			  struct size shown);
