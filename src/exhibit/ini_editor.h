/* Changes values in an ini file. Every other line keeps its bytes and its place, so comments, line
 * endings and a byte-order mark stay. Time and memory are linear in the file and the changes. */
#pragma once

#include "exhibit/ini.h"

/* It and its strings must outlive the editor. */
struct ini_dialect {
	const char *first_section; /* as for ini_read */
	const char *const *keys;   /* as for ini_read */
	const char *blank;         /* the text that a new file starts with */
};

/* Each part matches as the reader would match it: in any letter case, for one. */
struct ini_address {
	const char *section, *key;
	const char *language; /* NULL for a key with no brackets */
};

typedef struct ini_editor ini_editor;

/* A missing file is no failure, and nor is a line with a mistake. */
struct ini_editor *ini_editor_open(const char *path, const struct ini_dialect *dialect,
				   struct error *error);
struct ini_editor *ini_editor_create(const char *text, const struct ini_dialect *dialect);
void ini_editor_destroy(struct ini_editor *editor); /* accepts NULL */
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ini_editor, ini_editor_destroy)

/* The file as it was read, without the changes. */
const struct ini_section *ini_editor_sections(const struct ini_editor *editor);

/* The heading, as written, that this line of the file is under; NULL if there is none. */
const char *ini_editor_heading_at(const struct ini_editor *editor, int line);

/* With the changes so far. NULL if no line has that key. It lasts as long as the editor. */
const char *ini_editor_get(const struct ini_editor *editor, struct ini_address address);

/* `value` is any text, and reads back as ini_clean_value gives it; NULL removes the key. A new key
 * goes after its other languages, and a new [a/b] after the other sections of [a]. Returns whether
 * that is a change. */
bool ini_editor_set(struct ini_editor *editor, struct ini_address address, const char *value);

/* The whole file with the changes, to g_free. It is read back first, and is NULL if any value would
 * differ or pass a limit. */
char *ini_editor_text(const struct ini_editor *editor, struct error *error);

/* Atomic and durable. Follows a link, and keeps the file's mode and owner. Fails if the file that
 * was opened has changed since, so open it again to make more changes. */
bool ini_editor_save(const struct ini_editor *editor, const char *path, struct error *error);

/* What all spellings of a heading have in common. The result is the caller's, to g_free. */
char *ini_fold_heading(const char *heading);
