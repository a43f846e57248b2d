/* Parses ini syntax, tolerating the ways that people type and save it. It does not interpret
 * keys. */
#pragma once

#include "exhibit/arena.h"
#include "exhibit/findings.h"

enum { INI_MAX_MEGABYTES = 8, INI_MAX_VALUE_BYTES = 100000 };

struct ini_entry {
	const char *key;      /* normalised by name_fold */
	const char *language; /* what stood in brackets after the key, or NULL */
	const char *value;    /* NFC, trimmed, and with its lines joined; may be empty */
	int line, last_line;
	struct ini_entry *next;
};

/* A heading that comes twice makes two sections. */
struct ini_section {
	const char *name;
	int line;
	struct ini_entry *entries;
	struct ini_section *next;
};

/* One ini file, with the arena and findings that its results go to. Must outlive its sections. */
struct ini_file {
	const char *shown;            /* its name in messages */
	const char *name;             /* its name in source locations */
	const char *const *languages; /* that its keys may be in; ends with NULL */
	const char *draft;            /* if not NULL, this text is read in place of the file's */
	GHashTable *comments;         /* if not NULL, gets the number of each comment's line */
	struct arena *arena;
	struct findings *findings;
};

/* Keys above any heading belong to `first_section`. An indented line that starts with one of
 * `keys`, which ends with NULL, and "=" is a new entry. A bad line is reported and left out.
 * Returns false if none of the file can be read; a missing file is only empty. */
bool ini_read(const struct ini_file *ini, const char *path, const char *first_section,
	      const char *const *keys, struct ini_section **sections);

/* The file's bytes, to g_free; NULL if it is missing. Fails for what cannot be an ini file. */
bool ini_load(const char *path, char **text, struct error *error);

/* The length of the line that starts here, with its line ending. */
size_t ini_line_length(const char *line);

/* A text as a value holds it: NFC, with "\n" between lines, and no space at its ends or at the end
 * of a line. The result is the caller's, to g_free. */
char *ini_clean_value(const char *text);

/* Appends what follows a key's "=", to the end of its last line, so that it reads back as `value`,
 * which is clean. `indent` is that of the key. */
void ini_print_value(GString *text, const char *value, const char *indent, const char *line_end);

/* Adds a finding that starts with "FILE:LINE: ". `at` needs no file. */
void ini_report(const struct ini_file *ini, enum severity severity, struct source_location at,
		const char *format, ...) PRINTF_LIKE(4, 5);
