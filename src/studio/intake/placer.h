/* Moves an arrival's files into the draft under names that are free, and remembers where each went.
 */
#pragma once

#include "studio/draft/filenames.h"
#include "studio/draft/shared.h"
#include "studio/intake/plan.h"

/* Where files wait for a key to name them. */
#define SET_ASIDE_FOLDER "_files"

struct placer {
	struct change *change;
	const struct arrival_plan *plan;
	const struct survey *seen; /* the draft, before the change */
	bool replaces;             /* what has the same name makes way */

	const struct part *menu; /* for new activities */
	int last_number;         /* there; 0 if its activities are not numbered */

	GHashTable *paths;    /* in the draft, by those in the arrival */
	GHashTable *sections; /* likewise */
	GHashTable *replaced; /* the draft's files that have made way */
	GPtrArray *renamed;   /* the names that were given in place of taken ones */
};

/* `menu` is a section, or NULL for the first. A mistake is left for the commit to report, here and
 * below. */
void placer_init(struct placer *placer, struct change *change, const struct arrival_plan *plan,
		 const char *menu);
void placer_finish(struct placer *placer);

struct file_placing {
	const struct surveyed_file *file; /* NULL makes an empty folder */
	const char *folder;
	struct filename_parts name;
	/* What its section starts with: "" for an activity or a menu, and "album/" for an object.
	 * NULL for a file that is not played. */
	const char *family;
};

/* Its companions go too. Returns its path, which lasts as long as the placer. */
const char *placer_put(struct placer *placer, struct file_placing placement);

/* The folder of the chosen menu, and the prefix, to g_free, of what is to go last there. */
const char *placer_menu_folder(const struct placer *placer);
char *placer_next_prefix(struct placer *placer, const char *otherwise);

/* Where something of the arrival's now is, to g_free; NULL if it has been left out. */
char *placer_path(const struct placer *placer, const char *path);
char *placer_section(const struct placer *placer, const char *section);

/* Sets a value, unless the draft has one. */
void placer_offer(struct placer *placer, const char *section, const char *key, const char *language,
		  const char *value);
