/* Puts a kiosk's counts on USB sticks. */
#pragma once

#include "base/error.h"

#include <glib.h>

enum { COUNTS_LABEL_MAX_BYTES = 100 };

/* The part of the file's name that tells which kiosk and day it is of: letters, digits and hyphens.
 * `day` may be NULL. The caller's to g_free. */
char *counts_label(const char *kiosk, const char *day);
bool counts_label_is_valid(const char *label);

/* Writes vitrine-counts-LABEL.csv on each stick that is mounted within `sticks`, and waits for the
 * stick. A file of that name with other contents is kept, and the new one gets a number. One that
 * is read-only is made writable meanwhile if `unlocks`, which only root can do.
 * Returns what to tell staff, which is the caller's to g_free, or NULL and an error. */
char *counts_copy(const char *sticks, const char *label, const GString *csv, bool unlocks,
		  struct error *error);
