#include "base/moment.h"

#include <time.h>

static moment clock_read(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return seconds(now.tv_sec) + now.tv_nsec / 1000;
}

moment clock_monotonic(void)
{
	return clock_read(CLOCK_MONOTONIC);
}

moment clock_cpu(void)
{
	return clock_read(CLOCK_PROCESS_CPUTIME_ID);
}
