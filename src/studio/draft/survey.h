/* What the folder held at one revision, as the kiosk's own reader sees it: exhibit/contents.h,
 * unpacked. It is made in a child process, since a reader opens the curator's files. It never
 * changes, so any thread that has a reference may read it. */
#pragma once

#include "exhibit/contents.h"

/* In these, a path is as on the disk, and what is absent is NULL. */

struct part {
	enum part_type type;
	unsigned flags; /* enum part_flag */
	const struct part *parent, *first_child, *next;
	const struct part *activity; /* itself, or the one that it is in */
	const char *section, *name, *title;
	const struct activity_kind *kind; /* of that activity */
	const char *picture;
	struct size size;
	const char **gaps;
	const struct surveyed_file *file; /* the first that is its own */
};

struct surveyed_file {
	const char *path;
	enum file_type type;
	int64_t bytes;
	bool is_used;
	bool is_named; /* by a key */
	const struct part *owner;
	int rank; /* among its activity's pieces, or -1 */
};

struct file_reference {
	const struct part *part;
	const char *heading; /* folded */
	const char *key, *language;
	const char *path;
};

typedef struct survey {
	int64_t revision;
	const char *name; /* the folder's */
	const char **languages;
	struct part *parts; /* the exhibit, the labels, and then each after its parent */
	struct surveyed_file *files;
	struct file_reference *references;
	int part_count, file_count, reference_count;
	struct findings findings;
	char *problem; /* why the reader failed; the survey then has no activities */

	GVariant *contents;
	GHashTable *by_heading, *by_path;
	struct arena arena;
} folder_survey;

/* `ini` is the text of exhibit.ini. Never NULL. */
struct survey *survey_take(const char *folder, const char *ini, int64_t revision);
struct survey *survey_ref(struct survey *survey);
void survey_unref(struct survey *survey); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(folder_survey, survey_unref)

/* By its section, or any heading that exhibit.ini has for it. */
const struct part *survey_find(const struct survey *survey, const char *section);
const struct part *survey_find_folded(const struct survey *survey, const char *folded);

/* By its path, as on the disk or as a browser was given it; or else in any letter case. */
const struct surveyed_file *survey_find_file(const struct survey *survey, const char *path);

/* Whether the two would show alike: their parts and files, and their findings. */
bool surveys_have_same_outline(const struct survey *a, const struct survey *b);
bool surveys_have_same_findings(const struct survey *a, const struct survey *b);

/* The words that pictures offer for a section and those within it, as CONTENTS_WORDS; or NULL. */
GVariant *survey_words(const char *folder, const char *ini, const char *section,
		       struct error *error);

/* Whether `part` is `holder`, or lies within it. */
bool part_is_within(const struct part *part, const struct part *holder);

/* The same, for a set of holders. `part` may be NULL. */
bool part_is_among(const struct part *part, GHashTable *holders);

/* NULL if there is no such kind. */
const struct activity_kind *kind_named(const char *name);
