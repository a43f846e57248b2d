/* Languages by name: their own, the English one, and those in the exhibit's languages. */
#pragma once

#include "exhibit/exhibit.h"

#include <glib.h>

/* Fills a table of strings that frees its keys. Each folded name gives a code, or NULL where it
 * could mean several. The exhibit's languages come before all others. */
void language_names_fill(GHashTable *names, const struct exhibit *exhibit);
