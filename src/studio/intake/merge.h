/* Adds a whole exhibit to the draft as a sub-menu. Its files then clash with nothing, so only the
 * names of its activities need be made free. */
#pragma once

#include "studio/intake/placer.h"

/* Its sections come too, with their comments, but for [exhibit] and its labels. Returns the
 * sub-menu's path, which lasts as long as the placer. */
const char *merge_exhibit(struct placer *placer);

/* The files of a sub-menu of the arrival's, under `name`. Returns as above. */
const char *merge_menu(struct placer *placer, const struct surveyed_file *menu, const char *folder,
		       struct filename_parts name);
