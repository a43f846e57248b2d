/* Built-in words, by the names under which [exhibit/labels] overrides them. The build makes the
 * table from assets/languages, where labels.pot has the English and each language is one file. */
#pragma once

#include "ui/ui.h"

/* One string a language, so that the loader has nothing to relocate and a language that nobody
 * reads is never paged in. */
struct translation {
	const char *language;
	const char *labels; /* a name, its words and so on, each with its NUL; then an empty name */
};

/* English comes first. Ends with a row of NULLs. */
extern const struct translation translations[];

/* From a name in `labels`. */
const char *label_words(const char *name);
const char *label_after(const char *name);

/* The curator's wording if there is one, else the built-in one, in this language. */
const char *ui_label(const struct ui *ui, const char *name);
const char *ui_label_in(const struct ui *ui, const char *name, const char *language);
const char *exhibit_label(const struct exhibit *exhibit, const char *name, const char *language);

/* NULL if it does not come in this language. "fr-ca" has French's words, unless it has its own. */
const char *label_built_in(const char *name, const char *language);

/* Around a line of English, so that it keeps its direction among lines of Arabic or Hebrew. */
#define ISOLATED(text) "\xe2\x81\xa8" text "\xe2\x81\xa9"

/* With these in place of {1} and {2}. `second` may be NULL. Release with g_free. */
char *label_fill(const char *words, const char *first, const char *second);
char *label_fill_numbers(const char *words, int64_t first, int64_t second);
