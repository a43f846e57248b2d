#include "ui/labels.h"

#include <assert.h>
#include <glib.h>

const char *label_built_in(const char *name, const char *language)
{
	const struct label *best = NULL;

	for (const struct label *label = built_in_labels; label->name; label++)
		if (strcmp(label->name, name) == 0 && g_str_has_prefix(language, label->language) &&
		    !g_ascii_isalpha(language[strlen(label->language)]) &&
		    (!best || strlen(label->language) > strlen(best->language)))
			best = label;
	return best ? best->words : NULL;
}

const char *ui_label_in(const struct ui *ui, const char *name, const char *language)
{
	const char *const languages[] = {language, ui->exhibit->languages[0]};
	const char *words = NULL;

	for (int i = 0; i < 2 && !words; i++) {
		words = settings_translation(ui->exhibit->labels, name, languages[i]);
		words = words ? words : label_built_in(name, languages[i]);
	}
	words = words ? words : label_built_in(name, "en");
	assert(words && "a label must be in labels.pot");
	return words;
}

const char *ui_label(const struct ui *ui, const char *name)
{
	return ui_label_in(ui, name, ui->language);
}
