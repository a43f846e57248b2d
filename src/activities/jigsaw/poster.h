#pragma once

#include "activities/activity.h"

/* The `poster` of an activity_type. */
bool jigsaw_poster(const struct exhibit *exhibit, const struct activity *activity, struct size room,
		   struct bitmap *poster, struct error *error);
