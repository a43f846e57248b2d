/* The sliding puzzle: what a lone picture becomes. */
#pragma once

#include "activities/activity.h"

extern const struct activity_type puzzle_type;
