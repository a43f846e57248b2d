/* Memory for pixels. */
#pragma once

#include <stddef.h>
#include <stdint.h>

/* Kernels load whole vectors, so this many pixels before and after the block may be read too. */
enum { STORE_SLACK = 32 };

/* Zeroed, and aligned to a cache line. Never fails. */
uint32_t *store_create(size_t pixel_count);
void store_destroy(uint32_t *pixels); /* accepts NULL */

/* By all the bitmaps and images of the program. */
size_t store_bytes_held(void);
size_t store_most_bytes_held(void); /* since it started */
