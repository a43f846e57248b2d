#include "base/log.h"

#include "base/moment.h"

#include <pthread.h>
#include <stdarg.h>
#include <stdio.h>

enum { BURST_LINES = 200, SECONDS_PER_LINE = 60 };

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static moment bucket_empty_at; /* a leaky bucket: each line adds SECONDS_PER_LINE */
static long dropped;
static bool silent;

void log_silence(void)
{
	silent = true;
}

void log_line(const char *format, ...)
{
	moment now = clock_monotonic();
	struct error line;
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(line.message, sizeof line.message, format, arguments);
	va_end(arguments);

	pthread_mutex_lock(&lock);
	if (silent || bucket_empty_at - now > BURST_LINES * seconds(SECONDS_PER_LINE)) {
		dropped++;
	} else {
		if (dropped)
			fprintf(stderr, "(%ld messages left out)\n", dropped);
		fprintf(stderr, "%s\n", line.message);
		bucket_empty_at = moment_later(bucket_empty_at, now) + seconds(SECONDS_PER_LINE);
		dropped = 0;
	}
	pthread_mutex_unlock(&lock);
}
