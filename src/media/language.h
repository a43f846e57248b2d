/* Language codes, which are in lower case and have hyphens: "pt-br". */
#pragma once

#include <stdbool.h>

/* Whether `language` is `wider` or a variety of it: "fr-ca" is "fr", but "fry" is not. */
bool language_is(const char *language, const char *wider);

/* The same, for any of a list with spaces between. */
bool language_is_among(const char *language, const char *list);

/* The code of its written standard, where that is no prefix of its own: "zh-hant" for "zh-tw", and
 * "nb" for "no". Otherwise `language` itself. */
const char *language_written_as(const char *language);

/* "pt_BR" is "pt-br". NULL if it is no language code. The result is the caller's, to g_free. */
char *language_code(const char *written);
