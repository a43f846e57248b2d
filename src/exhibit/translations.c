#include "exhibit/translations.h"

#include <glib.h>
#include <string.h>

/* An answer that is a picture or only figures serves every language. */
static bool is_wordless(const struct settings *settings, const struct key *key,
			const char *language)
{
	if (!key->may_name_picture)
		return false;

	const char *text = settings_text(settings, key->name, language);

	return settings_text_picture(settings, key->name, language) ||
	       (text && !text[strspn(text, "0123456789")]);
}

/* Dates such as "1914-18" and "c. 1890" read well enough in any language. */
static bool is_plain_date(const struct settings *settings, const struct key *key)
{
	const char *text =
		strcmp(key->name, "date") == 0 ? settings_text(settings, "date", NULL) : NULL;

	return text && g_regex_match_simple("^(ca?\\.?)?\\PL*$", text, 0, 0);
}

/* A credit may be only a name, and a sound or a film may have no words, so one can serve every
 * language. */
static bool may_suit_all(const struct key *key)
{
	return key->kind == VALUE_SOUND || key->kind == VALUE_FILM ||
	       strcmp(key->name, "credit") == 0;
}

bool translation_is_missing(const struct exhibit *exhibit, const struct settings *settings,
			    const struct key *key, int language)
{
	const char *code = exhibit->languages[language];
	int present = 0;

	/* In the first language, the file's name is the title. */
	if (settings_translation(settings, key->name, code) ||
	    (language == 0 && strcmp(key->name, "title") == 0))
		return false;
	for (int i = 0; i < exhibit->language_count; i++)
		present += settings_translation(settings, key->name, exhibit->languages[i]) != NULL;
	if (!present || (present == 1 && may_suit_all(key) &&
			 settings_translation(settings, key->name, exhibit->languages[0])))
		return false;
	return !is_wordless(settings, key, code) && !is_plain_date(settings, key);
}
