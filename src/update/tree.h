/* A folder that is not ours, listed once and then read. It may be on a stick that is pulled at any
 * moment. No link in it is followed, and nothing but a plain file is opened. */
#pragma once

#include "base/error.h"

#include <glib.h>

struct tree_entry {
	char *path; /* within the tree */
	bool is_folder;
	int64_t bytes;
};

struct tree {
	char *folder;
	int root;
	GArray *entries; /* without junk, and each folder before what it holds */
	int64_t bytes;   /* about what a copy takes on disk */
	char stamp[65];  /* a digest of every name, size and time */
};

/* Refuses a folder with a link or a special file in it. Nothing needs finishing after a failure,
 * though it may be finished. */
bool tree_init(struct tree *tree, const char *folder, struct error *error);
void tree_finish(struct tree *tree); /* accepts a zeroed one */

/* Lists the folder again. */
bool tree_is_unchanged(const struct tree *tree);

static inline const struct tree_entry *tree_entry(const struct tree *tree, guint index)
{
	return &g_array_index(tree->entries, struct tree_entry, index);
}

/* A descriptor to read a plain file, as from openat; -1 and errno on failure. The first follows
 * no link in the last step of the path, and the second none at all. */
int open_plain(int folder, const char *name);
int open_beneath(int folder, const char *path);

/* The sorted names in an open folder, without junk. NULL and errno on failure. */
GPtrArray *names_beneath(int folder);
