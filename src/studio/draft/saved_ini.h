/* exhibit.ini as it is on the disk. */
#pragma once

#include "studio/draft/refusal.h"

struct saved_ini {
	const char *folder; /* absolute, with no links */
	int top;            /* that folder, open */
	char *path;         /* from there: in its own letter case, and past any link */
	char *text;         /* empty if the file is missing or cannot be read */
	bool exists;
	char *problem; /* why it cannot be read, or NULL */
};

void saved_ini_finish(struct saved_ini *ini);

/* Returns whether it differs from when it was last read or written. */
bool saved_ini_read(struct saved_ini *ini);

/* Saving has two halves, so that all that needs room on the disk comes before anything changes. The
 * second fails if another program has written the file since it was read. With a NULL `text` they
 * remove the file. The folder is left for saved_ini_sync. */
bool saved_ini_prepare(const struct saved_ini *ini, const char *text, struct refusal *refusal);
bool saved_ini_replace(struct saved_ini *ini, const char *text, struct refusal *refusal);
bool saved_ini_sync(const struct saved_ini *ini);
