/* What the attract loop shows, one thing after another. */
#pragma once

#include "kiosk/activity_list.h"

struct attraction {
	int number;                      /* counts from 1; 0 before the loop has begun */
	const struct activity *activity; /* NULL for the invitation alone */
	bool is_still;                   /* it does not play: its picture shows, whole */
	int round;                       /* how often the loop has gone round */
};

/* The one that has this number. */
struct attraction attraction_numbered(const struct activity_list *activities, int number);
