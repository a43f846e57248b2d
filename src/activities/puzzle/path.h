/* A solution: the cells that the gap visits, one step at a time. A zeroed path is empty. */
#pragma once

#include <stdint.h>

struct path {
	uint16_t *cells;
	int length, capacity;
};

/* Adds `count` steps, for the caller to fill in, and returns the first. */
uint16_t *path_extend(struct path *path, int count);

/* Leaves it empty. */
void path_finish(struct path *path);
