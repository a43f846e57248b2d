#include "activities/puzzle/path.h"

#include "base/memory.h"

#include <stdlib.h>

uint16_t *path_extend(struct path *path, int count)
{
	path->length += count;
	path->cells =
		memory_reserve(path->cells, &path->capacity, path->length + 1, sizeof *path->cells);
	return path->cells + path->length - count;
}

void path_finish(struct path *path)
{
	free(path->cells);
	*path = (struct path){0};
}
