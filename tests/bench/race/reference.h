/* What a trace should look like: painted back to front, in floating point. */
#pragma once

#include "bench/race/repaint.h"

/* The largest difference from that in any channel of an XRGB8888 buffer. */
int largest_error(const struct trace *t, const uint32_t *buffer);
