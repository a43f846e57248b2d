/* Built-in words, by the names under which [exhibit/labels] overrides them. The build makes the
 * table from assets/languages, where labels.pot has the English and each language is one file. */
#pragma once

#include "ui/ui.h"

struct label {
	const char *language, *name, *words;
};

/* English comes first. Ends with a row of NULLs. */
extern const struct label built_in_labels[];

/* The curator's wording if there is one, else the built-in one, in this language. */
const char *ui_label(const struct ui *ui, const char *name);
const char *ui_label_in(const struct ui *ui, const char *name, const char *language);

/* NULL if it does not come in this language. "fr-ca" has French's words, unless it has its own. */
const char *label_built_in(const char *name, const char *language);
