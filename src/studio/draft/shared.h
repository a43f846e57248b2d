/* The insides of a draft and of a change, which the files of this folder share. */
#pragma once

#include "studio/draft/change.h"
#include "studio/draft/document.h"
#include "studio/draft/history.h"
#include "studio/draft/survey.h"

/* The screen that findings are for; all zero for check's own. */
struct checked_screen {
	struct size size;
	double diagonal;
	bool is_table;
};

static inline bool checked_screens_equal(struct checked_screen a, struct checked_screen b)
{
	return size_equal(a.size, b.size) && a.diagonal == b.diagonal && a.is_table == b.is_table;
}

struct draft {
	char *folder;
	int top; /* that folder, open and locked against other studios */
	GThread *watcher, *checker;
	GMutex survey_lock; /* so that requests share one survey; taken before `lock` */
	GMutex words_lock;  /* so that only one child reads pictures' words */

	GMutex lock; /* of all that follows, and of the folder */
	GCond changed;
	bool is_closing;
	struct saved_ini ini;
	struct ini_document *document; /* of that text */
	struct step_history *history;
	uint64_t fingerprint;  /* of the other files */
	struct survey *survey; /* the latest, or NULL */

	int64_t serial, revision, outline_revision, findings_revision;
	int64_t shape_revision; /* the last that may have changed which parts there are */
	int64_t moves_revision; /* the last in which the studio moved files */
	moment changed_at;
	moment watched_until; /* a page is open until about then */

	draft_listener *listener;
	void *listener_data;

	struct checked_screen screen;
	int check_pauses;
	int64_t checked_revision;
	struct findings checked; /* what the last full check found beyond its survey */
};

#define DRAFT_LOCKED(draft) \
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&(draft)->lock)

/* state.c. These need the lock. */

enum draft_extent {
	EXTENT_VALUES, /* the parts and their files are as they were */
	EXTENT_SHAPE,
	EXTENT_FILES,
};

/* Wakes those that wait for another serial. */
void draft_announce(struct draft *draft);
void draft_tell_listener(struct draft *draft, const char *ini, enum draft_extent extent);
/* Starts a revision. Takes over `document`, or with NULL parses the text that is saved. */
void draft_advance(struct draft *draft, struct ini_document *document, enum draft_extent extent);
/* These notice what other programs have done. */
void draft_look_at_ini(struct draft *draft);
void draft_look_at_files(struct draft *draft);
void draft_note_fingerprint(struct draft *draft, uint64_t fingerprint);
/* Makes `survey` no older than that revision. */
void draft_survey_now(struct draft *draft, int64_t revision);

/* The same, but it is called without the lock, and lets edits go on meanwhile. With `is_exact`, the
 * survey is as new as the call; without, it only has the same parts. Unref the result. */
struct survey *draft_survey(struct draft *draft, bool is_exact);

/* watcher.c and checker.c: the two threads. */
void *draft_watch(void *data);
void *draft_check(void *data);

/* change.c */

struct change {
	struct draft *draft;
	char *request;
	struct draft_step *step;
	struct ini_document *document;
	bool is_repeat, has_failed;
	struct refusal refusal;
	enum draft_extent extent;
	bool has_looked;     /* at the files */
	GHashTable *claimed; /* the folded paths that it adds, and the names that those have */
};

/* Whether there is no point in going on. */
static inline bool change_is_over(const struct change *change)
{
	return change->is_repeat || change->has_failed;
}

void change_refuse(struct change *change, enum refusal_cause cause, const char *format, ...)
	PRINTF_LIKE(3, 4);
void change_set_label(struct change *change, const char *format, ...) PRINTF_LIKE(2, 3);
void change_set_subjects(struct change *change, const char *before, const char *after);

/* Of the draft before the change. The first is exact; the second only has the same parts. */
const struct survey *change_survey(struct change *change);
const struct survey *change_outline(struct change *change);

/* NULL, with a refusal, if there is none. The name may be NULL. */
const struct part *change_find(struct change *change, const struct survey *survey,
			       const char *section);
const struct surveyed_file *change_find_file(struct change *change, const struct survey *survey,
					     const char *path);

/* Either path may be NULL; with no `from` it makes an empty folder. */
void change_move(struct change *change, const char *from, const char *to);

/* Undoes or redoes a step. `id` is the one that the caller expects to be next, or 0. */
struct turn_request {
	enum change_side side;
	int64_t id;
	bool skips;
	bool is_blocked; /* is set if it would undo another program's work */
};

bool change_turn(struct change *change, struct turn_request *turn, struct refusal *refusal);
bool change_forget_history(struct change *change, struct refusal *refusal);

/* What the pages should show once it is committed, or "". */
const char *change_subject(const struct change *change);

/* blocks.c: a section's blocks in a document. */

/* The next one from `index` on, or -1. `section` need not be a part of the survey. */
struct section_key {
	const struct survey *survey;
	const struct part *part; /* or NULL */
	const char *heading;
};

int blocks_next(const struct ini_document *document, struct section_key section, int index);

static inline struct section_key section_of(const struct survey *survey, const struct part *part)
{
	return (struct section_key){survey, part, part->section};
}

/* `language` is as key_language gives it. The value is "" if none is set, and to g_free. */
char *blocks_get(const struct ini_document *document, struct section_key section, const char *key,
		 const char *language);

/* These two add the heading if need be, where it disturbs the menu least. NULL or "" removes. */
void blocks_set(struct change *change, struct section_key section, const char *key,
		const char *language, const char *value);
int blocks_ensure(struct change *change, struct section_key section);

/* One line of one block, with its language as it is written. */
void block_set(struct change *change, int index, const char *key, const char *language,
	       const char *value);

/* The part that a block was for before the change, unless it has been renamed; or NULL. */
const struct part *block_part(const struct change *change, const struct survey *survey, int index);
