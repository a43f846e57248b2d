/* Whether the time of day can be believed. A Pi without a network or a battery wakes at the time
 * when it was switched off, which looks right and is not. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

/* The years that a clock may be set to. */
enum { CLOCK_FIRST_YEAR = 2025, CLOCK_LAST_YEAR = 2099 };

/* This file is there once someone has set the clock by hand, until the machine restarts. */
#define CLOCK_SET_MARK "/run/vitrine-staff/clock-set"

struct wall_clock {
	const char *root; /* "/" on a real machine */
	bool vouched;     /* by trust_clock */
	bool has_hours;   /* so that doubt is worth logging */

	/* All zeros at first. */
	bool sound, doubt_logged;
	int64_t lead; /* seconds, over the monotonic clock */
	moment next_look;
};

/* `wall` is in seconds since 1970. It is believed if vouched for, if staff or the network have
 * set it, or if a hardware clock agrees; never if it is older than this program.
 * Cheap enough for every frame: it asks again only when `wall` jumps against `now`, and twice a
 * minute while in doubt. It also keeps localtime_r on the machine's current time zone. */
bool wall_clock_is_sound(struct wall_clock *clock, int64_t wall, moment now);
