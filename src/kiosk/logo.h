/* The exhibit's logo. */
#pragma once

#include "exhibit/exhibit.h"

/* The part of `room` that it fills; 0 by 0 if the exhibit has none. */
struct size logo_size(const struct exhibit *exhibit, struct size room);

/* At most `size`, without the file's empty edges, and on a plate if it would be lost on `ground`.
 * Slow, so for a worker thread. */
bool logo_draw(const struct exhibit *exhibit, struct size size, uint32_t ground,
	       struct bitmap *logo, struct error *error);
