/* The syntax of an ini file, as people type and save it. It knows nothing of what keys mean. */
#pragma once

#include "exhibit/ledger.h"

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

struct ini_source {
	const char *path;
	const char *shown;         /* its name in messages */
	const char *first_section; /* for keys above any heading */
	/* Ends with NULL. An indented line that starts with one of these and "=" is a new entry. */
	const char *const *keys;
};

/* The sections, like the mistakes, go into `ledger`. A bad line is listed and left out. Returns
 * false if none of the file can be read; a missing file is only empty. */
bool ini_read(const struct ini_source *source, struct ledger *ledger,
	      struct ini_section **sections);
