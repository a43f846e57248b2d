/* Times and durations in microseconds. Code takes the time as an argument, to allow simulation. */
#pragma once

#include <stdint.h>

typedef int64_t moment;

#define NEVER INT64_MAX

static inline moment millis(int64_t count)
{
	return count * 1000;
}

static inline moment seconds(int64_t count)
{
	return count * 1000000;
}

static inline double moment_seconds(moment time)
{
	return (double)time / 1e6;
}

static inline moment moment_earlier(moment a, moment b)
{
	return a < b ? a : b;
}

static inline moment moment_later(moment a, moment b)
{
	return a > b ? a : b;
}

/* The real clocks, for the platform and for measurements. Games and the kiosk never call them. */
moment clock_monotonic(void);
moment clock_cpu(void);
