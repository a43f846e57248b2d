/* Catches the memory that loading takes and gives back, which no count of pictures would show. */
#pragma once

#include <stddef.h>

struct gauge {
	size_t resident, peak;
};

struct gauge gauge_start(void);

/* How far the program's memory has peaked above the pictures that it now holds. It is 0 for the
 * buffers that any loading needs, and coarse otherwise, so that it is the same from run to run. */
size_t gauge_surge(const struct gauge *gauge);
