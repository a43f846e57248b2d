/* Undoes PNG's row filters. Where a row only repeats its neighbours, as most of a layer does, it is
 * copied rather than computed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every row given here has this many spare bytes after it. */
enum { PNG_FILTER_SLACK = 64 };

/* `filtered` is the filter's number, then `length` bytes. `step` is the bytes in a pixel, from 1 to
 * 8. Fails on an unknown filter. */
bool png_unfilter(const uint8_t *filtered, const uint8_t *above, uint8_t *row, size_t length,
		  size_t step);
