/* What a curator does to the draft. Each names its step, and leaves any refusal for change_commit.
 * pages/draft.d.ts says what they do. Sections and names come from a browser, and may be NULL. */
#pragma once

#include "studio/draft/change.h"

/* edit.c */

struct value_edit {
	const char *section, *key, *language;
	const char *value, *was;
};

struct edit_outcome {
	char *problem; /* why the kiosk will ignore the value, or NULL */
	char *rival;   /* after a conflict, the value that is there */
};

/* The outcome's strings are the caller's. With a `tab`, the step may join a run of keystrokes. */
struct edit_outcome operation_edit(struct change *change, struct value_edit edit, const char *tab);

/* `words` is CONTENTS_WORDS. What has been set meanwhile stays. */
void operation_accept_words(struct change *change, const char *section, GVariant *words);

/* add.c */

struct addition {
	const char *type, *parent, *kind, *name;
	GHashTable *values; /* by key */
};

void operation_add(struct change *change, const struct addition *addition);

/* rename.c */
void operation_rename(struct change *change, const char *section, const char *name);
void operation_rename_file(struct change *change, const char *path, const char *name);
void operation_change_kind(struct change *change, const char *section, const char *kind);

/* reorder.c. The list ends with NULL. */
void operation_move(struct change *change, const char *const *sections, const char *parent,
		    const char *before);

/* delete.c. Both lists end with NULL. */
void operation_delete(struct change *change, const char *const *sections, const char *const *paths);
