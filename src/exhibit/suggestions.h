/* Titles, stories and credits that pictures' own files offer for what exhibit.ini leaves out. The
 * kiosk never shows them by itself: a tool writes them into exhibit.ini, where a curator sees them.
 */
#pragma once

#include "exhibit/exhibit.h"

/* It borrows from the exhibit. */
struct suggestion {
	const char *section, *key;
	char *language; /* NULL for the exhibit's first; any other need not be one of its own */
	char *words;    /* as ini_clean_value gives them */
};

/* A new array of struct suggestion, with each section's together. Reads every picture that stands
 * for a section. NULL if no picture's words can be read on this machine. */
GArray *exhibit_suggest_words(const struct exhibit *exhibit, struct error *error);
