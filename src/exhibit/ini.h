/* The syntax of an ini file, as people type and save it. It knows nothing of what keys mean. */
#pragma once

#include "exhibit/arena.h"
#include "exhibit/findings.h"

enum { INI_MAX_MEGABYTES = 8, INI_MAX_VALUE_BYTES = 100000 };

struct ini_entry {
	const char *key;      /* folded */
	const char *language; /* what stood in brackets after the key, or NULL */
	const char *value;    /* composed, trimmed, and with its lines joined; may be empty */
	int line;
	struct ini_entry *next;
};

/* A heading that comes twice makes two sections. */
struct ini_section {
	const char *name;
	int line;
	struct ini_entry *entries;
	struct ini_section *next;
};

/* One file, and where all that is read from it goes. It lasts as long as its sections do. */
struct ini_file {
	const char *shown;            /* its name in messages */
	const char *name;             /* and in source locations */
	const char *const *languages; /* that its keys may be in; ends with NULL */
	struct arena *arena;
	struct findings *findings;
};

/* Keys above any heading belong to `first_section`. An indented line that starts with one of
 * `keys`, which ends with NULL, and "=" is a new entry. A bad line is reported and left out.
 * Returns false if none of the file can be read; a missing file is only empty. */
bool ini_read(const struct ini_file *ini, const char *path, const char *first_section,
	      const char *const *keys, struct ini_section **sections);

/* Adds a finding that starts with "FILE:LINE: ". `at` needs no file. */
void ini_report(const struct ini_file *ini, enum severity severity, struct source_location at,
		const char *format, ...) PRINTF_LIKE(4, 5);
