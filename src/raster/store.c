#include "raster/store.h"

#include "base/memory.h"

#include <stdlib.h>

enum { LINE = 64, SLACK_BYTES = STORE_SLACK * sizeof(uint32_t) };

/* calloc gives large blocks as untouched pages, which cost nothing until they are written;
 * aligned_alloc and memset would not. The block's own address is kept just before the slack. */
uint32_t *store_create(size_t pixel_count)
{
	size_t spare = sizeof(void *) + LINE + 2 * (size_t)SLACK_BYTES;
	char *block = memory_create(pixel_count + spare / sizeof(uint32_t), sizeof(uint32_t));
	char *slack = block + sizeof(void *);

	slack += -(uintptr_t)slack % LINE;
	((void **)slack)[-1] = block;
	return (uint32_t *)(slack + SLACK_BYTES);
}

void store_destroy(uint32_t *pixels)
{
	if (pixels)
		free(((void **)(pixels - STORE_SLACK))[-1]);
}
