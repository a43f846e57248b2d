/* The card's drive VITRINE, as a computer has left it. Lines for the screen go to `notices`. */
#pragma once

#include <glib.h>
#include <stdbool.h>

#define DRIVE_EXHIBIT "exhibit"

/* The text of kiosk.ini in UTF-8, with plain line ends, whichever name an editor has saved it
 * under. That is `*name`, or NULL. `unedited` is the path of the file as it was shipped. Both
 * results are the caller's to g_free. */
char *drive_read_settings(const char *drive, const char *unedited, char **name, GPtrArray *notices);

/* Names what looks meant for the kiosk but lies beside the exhibit's folder, and says whether
 * there was any. */
bool drive_find_strays(const char *drive, GPtrArray *notices);
