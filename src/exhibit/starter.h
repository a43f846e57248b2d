/* Generates the starter exhibit.ini for `vitrine new`: a section for each activity and object, with
 * each key explained. Until it is edited, it changes nothing about the exhibit but
 * for the words that are suggested. */
#pragma once

#include "exhibit/exhibit.h"

/* `suggestions` is from exhibit_suggest_words, or NULL. The result is the caller's, to g_free. */
char *starter_text(const struct exhibit *exhibit, const GArray *suggestions);
