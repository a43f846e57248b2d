/* Opening hours. */
#pragma once

#include <stdbool.h>
#include <time.h>

/* When the display is on, in minutes after midnight for each day from Sunday. `closes` may be
 * before `opens`, for hours that run past midnight; if they are equal it is closed all day. */
struct opening_hours {
	struct {
		int opens, closes;
	} days[7];
};

bool hours_are_open(const struct opening_hours *hours, const struct tm *time);
