#include "base/memory.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void *abort_if_null(void *memory)
{
	if (!memory) {
		fputs("vitrine: out of memory; `vitrine check` says what the exhibit needs\n",
		      stderr);
		abort();
	}
	return memory;
}

void *memory_create(size_t count, size_t size)
{
	return abort_if_null(calloc(count ? count : 1, size));
}

void *memory_create_aligned(size_t size, size_t alignment)
{
	return memset(abort_if_null(aligned_alloc(alignment, size)), 0, size);
}

void *memory_resize(void *memory, size_t count, size_t size)
{
	return abort_if_null(reallocarray(memory, count ? count : 1, size));
}

void *memory_reserve(void *memory, int *capacity, int needed, size_t size)
{
	if (needed <= *capacity)
		return memory;
	*capacity = needed > 2 * *capacity ? needed : 2 * *capacity;
	return memory_resize(memory, (size_t)*capacity, size);
}
