/* A whole ini file with fixed sections, such as kiosk.ini, read as forgivingly as exhibit.ini. */
#pragma once

#include "exhibit/findings.h"
#include "exhibit/settings.h"

/* A table of sections ends with a row whose name is NULL. Keys above the first heading belong to
 * the first row. No key may name a file or take a language. */
struct section_keys {
	const char *name;
	const struct key *keys;
};

/* Never fails: a missing file sets nothing, and a line with a mistake is left out and listed.
 * `sections` must outlive the result. */
struct settings_file *settings_file_read(const char *path, const struct section_keys *sections);
void settings_file_destroy(struct settings_file *file); /* accepts NULL */

/* Never NULL for a section in the table. */
const struct settings *settings_file_section(const struct settings_file *file, const char *name);

const struct findings *settings_file_findings(const struct settings_file *file);

/* The errors' messages, as "PATH:14: ...". Ends with NULL. */
const char *const *settings_file_problems(const struct settings_file *file);
