/* Keeps a browser's copy of the screen up to date. What changes goes at once as JPEG, and what has
 * then come to rest goes again as PNG, so that a still screen is exact. */
#pragma once

#include "base/moment.h"
#include "raster/bitmap.h"

#include <glib.h>

struct patcher *patcher_create(struct size screen);
void patcher_destroy(struct patcher *patcher); /* accepts NULL */

/* This area has been drawn on, though it may be as it was. */
void patcher_damage(struct patcher *patcher, struct rect area);

/* These two append patches as link.h describes, and return whether there were any. */

/* Of the pixels that differ. Large patches are made `shrink` times smaller each way: 1, 2 or 4. */
bool patcher_add_changes(struct patcher *patcher, const struct bitmap *screen, int shrink,
			 moment now, GByteArray *message);

/* Of a part of what has rested, small enough that a touch never waits long behind it. */
bool patcher_add_exact(struct patcher *patcher, moment now, GByteArray *message);

/* When that next has something to add; NEVER if the copy is exact. */
moment patcher_next_rest(const struct patcher *patcher);
