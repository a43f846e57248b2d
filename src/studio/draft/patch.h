/* The lines in which two texts of an ini file differ. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Of a change. */
enum change_side { SIDE_BEFORE, SIDE_AFTER };

static inline enum change_side side_opposite(enum change_side side)
{
	return side == SIDE_BEFORE ? SIDE_AFTER : SIDE_BEFORE;
}

/* A checksum of each side, and then the hunks. A hunk has, for each side, its offset, the heading
 * above it and its lines; and then the line above it and the one below. */
#define PATCH "(tta((tayay)(tayay)ayay))"

/* A full reference. */
GVariant *patch_create(const char *before, const char *after);

/* Whether `text` is just what it was on that side. */
bool patch_fits(GVariant *patch, const char *text, enum change_side side);

/* Takes `text` to that side, and returns it to g_free. Other lines may have been edited since, and
 * keep their edits. NULL if the patch's own lines are no longer to be found. */
char *patch_apply(GVariant *patch, const char *text, enum change_side side);
