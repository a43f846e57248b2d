/* What an import is asked to do, and what it did. */
#pragma once

#include "sheet/inventory.h"

struct import_request {
	const char *path;
	const char
		*into; /* the activity that a table of objects is for; NULL for a sheet of texts */
	bool skips_unmatched; /* a row that matches nothing is then only advice */
};

struct import_outcome {
	int added, replaced; /* values */
	int new_objects;     /* questions and places */
	bool is_new_activity;
	GString *old_texts; /* the caller's, or NULL; gets a line for each value that is replaced */
	GPtrArray *languages; /* the caller's; gets each code that is new to the list, to g_free */
	int unmatched;        /* rows */
};
