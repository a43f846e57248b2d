/* Which pictures of a folder belong together. */
#pragma once

#include "exhibit/exhibit.h"

/* A picture twice, or two that `match` joins. The first is the one that names the other or, if
 * each does, the earlier in the folder. */
struct pair {
	const struct piece *pictures[2];
};

/* Of struct pair; the caller's. A picture whose `match` is a mistake pairs with itself, and the
 * mistake goes to `findings`, which may be NULL. */
GArray *pairing_find(const struct activity *activity, struct findings *findings);
