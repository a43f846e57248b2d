/* Files that are not ours, in a folder or a zip file. They may be on a stick that is pulled at any
 * moment. No link is followed, and nothing but a plain file is opened. Paths are from the source's
 * top, which is "". */
#pragma once

#include "base/error.h"

#include <glib.h>
#include <sys/types.h>

enum { SOURCE_MAX_DEPTH = 16 };

struct source_item {
	char *name;
	enum { ITEM_FILE, ITEM_FOLDER, ITEM_SPECIAL, ITEM_UNREADABLE } kind;
	int failure; /* the errno of an unreadable one */
	int64_t bytes;
	struct timespec changed;
};

struct source {
	const struct source_type *type;
	char *path;
	char *guessed_name; /* if the encoding of its names had to be guessed, one of them */
};

/* Where no `error` is taken, a failure sets errno: EBADMSG if a zip file is damaged, and E2BIG if
 * there are too many files. */
struct source_type {
	size_t size; /* of a struct that starts with a struct source */
	bool (*init)(struct source *source, struct error *error);
	void (*finish)(struct source *source); /* after a failed init too */
	bool (*list)(struct source *source, const char *folder, GArray *items);
	void *(*open)(struct source *source, const char *path);
	ssize_t (*read)(void *file, void *bytes, size_t length);
	void (*close)(void *file);
};

extern const struct source_type folder_source, zipped_source;

/* For a type whose open file is a descriptor in memory from g_malloc, as folder_source's is. */
ssize_t source_read_descriptor(void *file, void *bytes, size_t length);
void source_close_descriptor(void *file);

/* The message does not name the source. Counted by reference, and for one thread at a time. */
struct source *source_open(const struct source_type *type, const char *path, struct error *error);
struct source *source_ref(struct source *source);
void source_unref(struct source *source); /* accepts NULL */

/* A folder's items by name, without junk, keys and reports. NULL and errno on failure. */
GArray *source_list(struct source *source, const char *folder);

static inline const struct source_item *item_at(const GArray *items, guint index)
{
	return &g_array_index(items, struct source_item, index);
}

/* The start of a file; empty if it cannot be read. */
GString *source_peek(struct source *source, const char *path, size_t most);

/* Describes errno, after a failure to read, and yields false. */
bool blame_unread(struct error *error);

/* A descriptor to read a plain file, as from openat; -1 and errno on failure. It follows no link
 * in the last step of the path. */
int open_plain(int folder, const char *name);
