/* What the name of something on a stick says about it. */
#pragma once

#include <stdbool.h>

#define STICK_KEY_NAME "vitrine-key.txt"
#define REPORT_NAME "vitrine-report.txt"

enum filename_kind {
	FILENAME_OTHER,
	FILENAME_INI, /* exhibit.ini, or a slip for it */
	FILENAME_PICTURE,
	FILENAME_LAYERED,
	FILENAME_FILM, /* or a recording */
	FILENAME_ZIP,
	FILENAME_ARCHIVE, /* of a kind that is not unpacked */
	FILENAME_SHORTCUT,
	FILENAME_ICLOUD,   /* ".fox.png.icloud" holds the place of a file that is in the cloud */
	FILENAME_DOWNLOAD, /* an unfinished one */
};

enum filename_kind filename_kind(const char *name);

/* What a new stick comes with, and what a disk check leaves on one. */
bool filename_is_makers(const char *name);

/* STICK_KEY_NAME and REPORT_NAME, however they were retyped, copied or saved again. The
 * counts that the staff screen leaves on a stick are a report too. */
bool filename_is_key(const char *name);
bool filename_is_report(const char *name);

/* Whether it ends with the name of a game, before any picture's extension, or as a menu's page
 * does. */
bool filename_has_game(const char *name);

/* Whether one is the other with something added, as "coast (1)" and "coast.zip" are to "coast". */
bool filenames_are_twins(const char *a, const char *b);
