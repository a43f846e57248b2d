#include "ui/description.h"

#include "ui/labels.h"

/* Nobody reads out more letters than this in a second. A few words may be said at any pace. */
enum { FASTEST_PACE = 40, FEW_LETTERS = 80 };

static void phrase_finish(void *phrase)
{
	g_free(((struct phrase *)phrase)->words);
}

void description_init(struct description *description, const struct ui *ui)
{
	*description = (struct description){
		.ui = ui, .phrases = g_array_new(FALSE, FALSE, sizeof(struct phrase))};
	g_array_set_clear_func(description->phrases, phrase_finish);
}

void description_finish(struct description *description)
{
	g_clear_pointer(&description->phrases, g_array_unref);
}

bool description_has(const struct description *description, const struct phrase *phrase)
{
	for (guint i = 0; description->phrases && i < description->phrases->len; i++) {
		const struct phrase *own = &g_array_index(description->phrases, struct phrase, i);

		if (own->serial == phrase->serial && strcmp(own->words, phrase->words) == 0)
			return true;
	}
	return false;
}

static void add(struct description *description, const char *words, struct phrase phrase)
{
	if (!words || !*words)
		return;
	phrase.words = (char *)words;
	phrase.serial = description->serial;
	if (!phrase.serial && description_has(description, &phrase))
		return;
	phrase.words = g_strdup(words);
	g_array_append_val(description->phrases, phrase);
}

void description_add_in(struct description *description, const char *words, const char *language)
{
	add(description, words,
	    (struct phrase){.language = language ? language : description->ui->language});
}

void description_add(struct description *description, const char *words)
{
	description_add_in(description, words, NULL);
}

void description_add_label(struct description *description, const char *name)
{
	if (name)
		description_add(description, ui_label(description->ui, name));
}

void description_add_number(struct description *description, const char *name, int number)
{
	g_autofree char *words =
		label_fill_numbers(name ? ui_label(description->ui, name) : "{1}", number, 0);

	description_add(description, words);
}

void description_add_count(struct description *description, int number, int total)
{
	g_autofree char *words =
		label_fill_numbers(ui_label(description->ui, "out-of"), number, total);

	description_add(description, words);
}

static const char *language_of(const struct ui *ui, const struct settings *settings,
			       const char *words)
{
	const char *first = ui->exhibit->languages[0];
	const struct key *key;

	for (int i = 0; words && (key = settings_key(settings, i)); i++)
		if (key->kind == VALUE_TEXT && settings_text(settings, key->name, first) == words &&
		    !settings_translation(settings, key->name, ui->language))
			return first;
	return ui->language;
}

void description_add_from(struct description *description, const struct settings *settings,
			  const char *words)
{
	description_add_in(description, words,
			   settings ? language_of(description->ui, settings, words) : NULL);
}

void description_add_key(struct description *description, const struct settings *settings,
			 const char *key)
{
	description_add_from(description, settings, ui_text(description->ui, settings, key));
}

/* A gull's cry is no reading of its story, and nor is a recording in another language. */
static bool is_recorded(const struct ui *ui, const struct settings *settings, const char *words)
{
	const struct sound_file *sound = settings_sound(settings, "sound", ui->language);
	const char *spoken = settings_translation(settings, "sound", ui->language)
				     ? ui->language
				     : ui->exhibit->languages[0];

	return sound && words && strcmp(spoken, language_of(ui, settings, words)) == 0 &&
	       seconds(g_utf8_strlen(words, -1) - FEW_LETTERS) / FASTEST_PACE <= sound->length;
}

void description_add_story(struct description *description, const struct settings *settings,
			   const char *title, const char *text)
{
	const char *most = text ? text : title;

	if (is_recorded(description->ui, settings, most)) {
		add(description, most,
		    (struct phrase){.language = description->ui->language, .recorded = settings});
		return;
	}
	description_add_from(description, settings, title);
	description_add_from(description, settings, text);
}

void description_join(struct description *description)
{
	GArray *phrases = description->phrases;

	while (phrases->len > 1) {
		struct phrase *first = &g_array_index(phrases, struct phrase, 0);
		char *both = g_strjoin(", ", first[0].words, first[1].words, NULL);

		g_free(first->words);
		first->words = both;
		g_array_remove_index(phrases, 1);
	}
}
