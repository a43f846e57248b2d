/* Keeps what mentions a file or a part in step with it. Call these before any heading is renamed.
 */
#pragma once

#include "studio/draft/shared.h"

/* Once the change has its moves: moves the subtitles and source files that go by the same names,
 * and rewrites or removes every key that names any of them. */
void mentions_follow_files(struct change *change, const struct survey *seen);

/* For parts that leave their activity, from whose folder their paths may start. Call it first. */
void mentions_write_paths_in_full(struct change *change, const struct survey *seen,
				  GHashTable *leaving);

/* `renamed` has the new name of each part, or NULL for one that is deleted. */
void mentions_follow_names(struct change *change, const struct survey *seen, GHashTable *renamed);

/* A name as a key takes it, to g_free. */
char *mentions_quote(const char *name);
