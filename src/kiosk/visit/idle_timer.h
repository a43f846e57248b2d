/* When a visitor is taken to have gone. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

struct idle_timer {
	moment timeout;
	moment last_seen;
	moment closing_time; /* NEVER within opening hours */
};

static inline void idle_timer_set_closing(struct idle_timer *timer, bool closing, moment now)
{
	timer->closing_time = closing ? moment_earlier(timer->closing_time, now) : NEVER;
}

/* When the countdown starts, for someone who may be listening or reading until `busy_until`. After
 * closing time, a long timeout must not keep the screen on all night. */
static inline moment idle_timer_warning(const struct idle_timer *timer, moment busy_until)
{
	enum { AFTER_HOURS_SECONDS = 60 };
	moment after_hours =
		moment_later(timer->closing_time, timer->last_seen + seconds(AFTER_HOURS_SECONDS));

	return moment_later(moment_earlier(timer->last_seen + timer->timeout, after_hours),
			    busy_until);
}
