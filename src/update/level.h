/* One folder of a source, sorted into what could be an exhibit or a part of one. */
#pragma once

#include "update/source.h"

/* The name that settles a doubt, and that an exhibit without a folder gets. */
#define PROPER_NAME "exhibit"

/* The lists point into `items`, and leave out makers' files and names that start with "_". */
struct level {
	struct source *source;
	char *path;
	GArray *items;
	const struct source_item *ini; /* or NULL */
	GPtrArray *pictures;           /* layered files too, in natural order */
	GPtrArray *folders;            /* those with pictures or archives somewhere in them */
	GPtrArray *archives;           /* less the zip files that hold neither */
	/* Films and recordings, and what holds only those, are in the lists only if nothing else
	 * is. */
	bool has_films;      /* that are not in the lists */
	bool has_background; /* a film of that name */
};

/* False and errno if it cannot be listed. It is empty then, and is finished either way. */
bool level_init(struct level *level, struct source *source, const char *path);
bool level_enter(struct level *level, const struct level *outer, const struct source_item *folder);
void level_finish(struct level *level);

/* Within the source. The caller's to g_free. */
char *level_path(const struct level *level, const struct source_item *item);

/* One of its items, as a source of its own. The message does not name it. */
struct source *level_open_zip(const struct level *level, const struct source_item *zip,
			      struct error *error);

/* Its folder of that name, or NULL. */
const struct source_item *level_find_proper(const struct level *level);

bool level_holds_ini(const struct level *level, const struct source_item *folder);
