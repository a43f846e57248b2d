/* Keeps the menu's order through other changes. */
#pragma once

#include "studio/draft/shared.h"

/* The prefix, to g_free, that puts a new folder last on a page of the menu. What is on that page
 * gets numbers, unless all of it has them. */
char *reorder_prefix_for_last(struct change *change, const struct survey *seen,
			      const struct part *page);

/* An activity that is only a section, and has no number, stands by the sections around it. This
 * gives its neighbours headings, for when the parts in `leaving` have lost theirs. */
void reorder_pin_sections(struct change *change, const struct survey *seen, GHashTable *leaving);
