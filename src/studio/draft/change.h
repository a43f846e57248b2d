/* A change to the draft: files that come, go or move, and edits to exhibit.ini. It is made whole or
 * not at all, is durable once committed, and is one step to undo.
 *
 *	g_autoptr(draft_change) change = change_begin(draft, request, "Add 3 pictures");
 *	g_autofree char *path = change_free_path(change, "album.gallery/quay.jpg");
 *
 *	change_add(change, upload, path);
 *	return change_commit(change, refusal);
 *
 * The first mistake is kept for change_commit to report, and the calls after it do nothing. Paths
 * are from the top of the exhibit. None may be hidden, or lead through ".." or a link. */
#pragma once

#include "studio/draft/draft.h"

typedef struct change draft_change;

/* Holds the draft until change_end, so do slow work first, and call nothing in draft.h meanwhile
 * but draft_folder and the two for scratch folders. `request` is the browser's name for this
 * change, or NULL. */
struct change *change_begin(struct draft *draft, const char *request, const char *label);
void change_end(struct change *change); /* accepts NULL; without a commit, nothing is changed */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(draft_change, change_end)

/* Whether a change with this `request` has been made already. Committing it again does nothing. */
bool change_is_repeat(const struct change *change);

/* `wanted`, or else "quay 2.jpg" and so on, so that it shares its name with no file, activity or
 * object there, nor with one that this change adds. Characters that a name cannot hold are
 * replaced. The result is the caller's, to g_free. */
char *change_free_path(struct change *change, const char *wanted);

/* Moves a file or a whole folder from a scratch folder to `path`, which must be free or removed by
 * this change. Missing folders above it are made, and it is synced to the disk. If the commit
 * fails, it is still where it was. */
void change_add(struct change *change, const char *staged, const char *path);

/* Only the file or folder itself: no heading or key follows. */
void change_remove(struct change *change, const char *path);

/* Replaces the whole exhibit, exhibit.ini too, with what a scratch folder holds. It must be all
 * that this change does. */
void change_replace_all(struct change *change, const char *staged);

/* The text of exhibit.ini with the edits so far; "" if there is none. The caller's, to g_free. */
char *change_ini(struct change *change);
void change_set_ini(struct change *change, const char *text);

/* `section` need not exist yet. A NULL `language` is the first; a NULL `value` removes it. */
void change_set(struct change *change, const char *section, const char *key, const char *language,
		const char *value);

/* What the pages should show for this step. */
void change_set_subject(struct change *change, const char *section);

bool change_commit(struct change *change, struct refusal *refusal);
