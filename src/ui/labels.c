#include "ui/labels.h"

#include "media/language.h"

#include <assert.h>
#include <glib.h>

const char *label_words(const char *name)
{
	return name + strlen(name) + 1;
}

const char *label_after(const char *name)
{
	return label_words(label_words(name));
}

static const char *translation_find(const struct translation *translation, const char *name)
{
	for (const char *label = translation->labels; *label; label = label_after(label))
		if (strcmp(label, name) == 0)
			return label_words(label);
	return NULL;
}

/* The longest code that fits has the closest wording. */
static const char *closest_words(const char *name, const char *language)
{
	const char *best = NULL;
	size_t best_length = 0;

	for (const struct translation *each = translations; each->language; each++) {
		bool is_closer = language_is(language, each->language) &&
				 strlen(each->language) > best_length;
		const char *words = is_closer ? translation_find(each, name) : NULL;

		if (words) {
			best = words;
			best_length = strlen(each->language);
		}
	}
	return best;
}

const char *label_built_in(const char *name, const char *language)
{
	const char *words = closest_words(name, language);

	return words ? words : closest_words(name, language_written_as(language));
}

const char *exhibit_label(const struct exhibit *exhibit, const char *name, const char *language)
{
	const char *const languages[] = {language, exhibit->languages[0]};
	const char *words = NULL;

	for (int i = 0; i < 2 && !words; i++) {
		words = settings_translation(exhibit->labels, name, languages[i]);
		words = words ? words : label_built_in(name, languages[i]);
	}
	words = words ? words : label_built_in(name, "en");
	assert(words && "a label must be in labels.pot");
	return words;
}

const char *ui_label_in(const struct ui *ui, const char *name, const char *language)
{
	return exhibit_label(ui->exhibit, name, language);
}

const char *ui_label(const struct ui *ui, const char *name)
{
	return ui_label_in(ui, name, ui->language);
}

char *label_fill(const char *words, const char *first, const char *second)
{
	GString *text = g_string_new(words);

	if (second)
		g_string_replace(text, "{2}", second, 0);
	g_string_replace(text, "{1}", first, 0);
	return g_string_free(text, FALSE);
}

char *label_fill_numbers(const char *words, int64_t first, int64_t second)
{
	g_autofree char *one = g_strdup_printf("%" G_GINT64_FORMAT, first);
	g_autofree char *two = g_strdup_printf("%" G_GINT64_FORMAT, second);

	return label_fill(words, one, two);
}
