/* One folder of a source and all that it holds, listed once and then read. */
#pragma once

#include "update/source.h"

struct tree_entry {
	char *path; /* within the tree */
	bool is_folder;
	int64_t bytes;
	struct timespec changed;
};

struct tree {
	char *folder; /* a path whose last step is what a copy is called */
	struct source *source;
	char *top;       /* within the source */
	char **left_out; /* names in `top` */
	GArray *entries; /* without junk, and each folder before what it holds */
	int64_t bytes;   /* about what a copy takes on disk */
	char stamp[65];  /* a digest of every name, size and time */
};

/* Refuses a folder with a link or a special file in it. Nothing needs finishing after a failure,
 * though it may be finished. */
bool tree_init(struct tree *tree, const char *folder, struct error *error);

/* The same for the folder `top` of a source, under another name, and less the names in `left_out`
 * unless that is NULL. */
bool tree_init_within(struct tree *tree, struct source *source, const char *top, const char *name,
		      char **left_out, struct error *error);

void tree_finish(struct tree *tree); /* accepts a zeroed one */

/* Opens and lists the source again. */
bool tree_is_unchanged(const struct tree *tree);

static inline const struct tree_entry *tree_entry(const struct tree *tree, guint index)
{
	return &g_array_index(tree->entries, struct tree_entry, index);
}

/* A file to read and close by the source's type. NULL and errno on failure. */
void *tree_open(const struct tree *tree, const char *path);
