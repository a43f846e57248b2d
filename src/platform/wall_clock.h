/* Decides whether the system clock can be trusted. A Pi without a network or an RTC battery boots
 * with the time at which it was switched off, which looks plausible but is wrong. */
#pragma once

#include "base/moment.h"

#include <stdbool.h>

/* The years that a clock may be set to. */
enum { CLOCK_FIRST_YEAR = 2025, CLOCK_LAST_YEAR = 2099 };

/* This file is there once someone has set the clock by hand, until the machine restarts. */
#define CLOCK_SET_MARK "/run/vitrine-staff/clock-set"

struct wall_clock {
	const char *root; /* "/" on a real machine */
	bool vouched;     /* trust_clock is set in kiosk.ini */
	bool has_hours;   /* opening hours are set, so an untrusted clock is logged */

	/* All zeros at first. */
	bool trusted, doubt_logged;
	int64_t offset; /* wall clock minus monotonic clock, in seconds */
	moment next_check;
};

/* `wall` is in seconds since 1970. It is trusted if `vouched`, if staff or NTP have set it, or if a
 * hardware clock agrees; never if it is before 2025.
 * Cheap enough for every frame: it checks again only when `wall` jumps relative to `now`, and twice
 * a minute while untrusted. It also keeps localtime_r on the machine's current time zone. */
bool wall_clock_is_trusted(struct wall_clock *clock, int64_t wall, moment now);
