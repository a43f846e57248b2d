#include "check/gauge.h"

#include "raster/store.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { NOTABLE_BYTES = 48 << 20, STEP_BYTES = 16 << 20 };

static size_t read_bytes(const char *status, const char *field)
{
	const char *line = status ? strstr(status, field) : NULL;

	return line ? (size_t)strtoul(line + strlen(field), NULL, 10) << 10 : 0;
}

/* getrusage would give the peak of the program that started this one, if that was higher. */
struct gauge gauge_start(void)
{
	g_autofree char *status = NULL;

	g_file_get_contents("/proc/self/status", &status, NULL, NULL);
	return (struct gauge){read_bytes(status, "VmRSS:"), read_bytes(status, "VmHWM:")};
}

size_t gauge_surge(const struct gauge *gauge)
{
	size_t peak = gauge_start().peak;
	size_t explained = gauge->resident + store_bytes_held();

	if (peak == gauge->peak || peak < explained + NOTABLE_BYTES)
		return 0;
	return ((peak - explained) / STEP_BYTES + 1) * STEP_BYTES;
}
