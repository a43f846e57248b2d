/* Whether every visitor can read the exhibit: translations, glyphs, contrast and fit. */
#include "check/checker.h"

#include "exhibit/names.h"
#include "exhibit/translations.h"
#include "kiosk/kiosk.h"
#include "media/synthesiser.h"

#include <string.h>

/* The least contrast for graphics, from WCAG 2.2, 1.4.11. */
static const double mark_contrast = 3;

/* Formats a key's location, such as `exhibit.ini:14: [wood/fox] text[fr]`. */
static char *place_of(const struct settings *settings, const char *key, const char *language,
		      const struct exhibit *exhibit)
{
	bool is_first = !language || strcmp(language, exhibit->languages[0]) == 0;
	g_autofree char *at =
		settings_has(settings, key)
			? g_strdup_printf(INI_NAME ":%d: ",
					  settings_source(settings, key, language).line)
			: g_strdup("");

	return g_strdup_printf("%s[%s] %s%s%s%s", at, settings_subject(settings), key,
			       is_first ? "" : "[", is_first ? "" : language, is_first ? "" : "]");
}

/* A key in this language, with the screenshot that shows its section. */
static struct location location_of(const struct checker *checker, const struct settings *settings,
				   const struct activity *activity, const char *key,
				   const char *language)
{
	const char *slash = activity ? strchr(settings_subject(settings), '/') : NULL;
	struct screenshot_caption caption = {
		.activity = activity, .title = slash ? slash + 1 : NULL, .language = language};
	struct location location = {
		.activity = activity,
		.screenshot =
			checker->screenshots ? screenshots_find(checker->screenshots, &caption) : 0,
		.source = settings_source(settings, key, language),
	};

	location.source.language = language;
	return location;
}

static bool is_picture(const struct settings *settings, const struct key *key, const char *language)
{
	return key->may_name_picture && settings_text_picture(settings, key->name, language);
}

static void check_translations(struct checker *checker, const struct settings *settings,
			       const struct key *key, const struct activity *activity)
{
	const struct exhibit *exhibit = checker->exhibit;
	g_autoptr(GString) missing = g_string_new(NULL);
	g_autoptr(GString) lines = g_string_new(NULL);
	struct location location = {0};

	for (int i = 0; i < exhibit->language_count; i++) {
		const char *language = exhibit->languages[i];

		if (!translation_is_missing(exhibit, settings, key, i))
			continue;
		if (!missing->len)
			location = location_of(checker, settings, activity, key->name, language);
		g_string_append_printf(missing, "%s%s", missing->len ? ", " : "", language);
		g_string_append_printf(lines, "%s%s[%s]", lines->len ? " and " : "", key->name,
				       language);
	}

	g_autofree char *place = place_of(settings, key->name, NULL, exhibit);

	if (missing->len)
		checker_report(checker, SEVERITY_ADVICE, location,
			       "%s: no translation into %s: add %s", place, missing->str,
			       lines->str);
}

void check_report_glyph(struct checker *checker, const char *place, uint32_t character,
			struct location location)
{
	char letter[8] = "";
	const char *package = font_package_for(character);
	g_autofree char *remedy =
		package ? g_strdup_printf("install the package %s here and on the kiosk, ", package)
			: g_strdup("");

	g_unichar_to_utf8(character, letter);
	checker_report(
		checker, SEVERITY_ERROR, location,
		"%s: missing glyph: no font here has \"%s\" (U+%04X), so visitors would see a box: %sremove it, or name a font file that has it with \"font\" in [exhibit]",
		place, g_unichar_isprint(character) ? letter : "?", character, remedy);
}

static void check_glyphs(struct checker *checker, const struct settings *settings,
			 const struct key *row, struct fonts *fonts,
			 const struct activity *activity)
{
	const struct exhibit *exhibit = checker->exhibit;
	const char *key = row->name;

	for (int i = 0; i < exhibit->language_count; i++) {
		const char *language = exhibit->languages[i];
		const char *words = i ? settings_translation(settings, key, language)
				      : settings_text(settings, key, language);

		if (!words || is_picture(settings, row, language))
			continue;

		struct passage passage = passage_create(
			fonts, words, &(struct font_spec){.language = language, .capital = 20},
			2000);
		g_autofree char *place = place_of(settings, key, language, exhibit);

		if (passage.missing)
			check_report_glyph(checker, place, passage.missing,
					   location_of(checker, settings, activity, key, language));
		passage_finish(&passage);
	}
}

/* Those may have sidecars for other languages, so check_subtitles judges them. */
static bool names_subtitles(const struct settings *settings, const struct key *key)
{
	return key->kind == VALUE_SUBTITLES ||
	       (key->may_name_subtitles && !settings_text(settings, key->name, NULL));
}

static void check_section(struct checker *checker, const struct settings *settings,
			  const struct activity *activity, void *fonts)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		if (key->kind == VALUE_TEXT)
			check_glyphs(checker, settings, key, fonts, activity);
		if (key_takes_language(key) && !names_subtitles(settings, key) &&
		    key->kind != VALUE_FONT && settings != checker->exhibit->labels)
			check_translations(checker, settings, key, activity);
	}
}

static void check_labels(struct checker *checker, const char *language)
{
	const char *const *labels = kiosk_schema()->labels;
	const char *example = NULL;
	int missing = 0;

	for (int i = 0; labels[i]; i++)
		if (!label_is_for_staff(labels[i]) && !label_built_in(labels[i], language) &&
		    !settings_translation(checker->exhibit->labels, labels[i], language) &&
		    !missing++)
			example = labels[i];
	if (missing)
		checker_report(
			checker, SEVERITY_ADVICE,
			location_of(checker, checker->exhibit->labels, NULL, example, language),
			INI_NAME
			": %d of the built-in labels have no translation into %s: add them to [exhibit/labels], starting with %s[%s] (the file that \"vitrine new\" writes ends with a list)",
			missing, language, example, language);
}

static void check_voices(struct checker *checker)
{
	const struct exhibit *exhibit = checker->exhibit;
	struct synthesiser synthesiser = {0};
	struct error error;

	for (int i = 0; i < exhibit->language_count; i++) {
		const char *language = exhibit->languages[i];
		struct location location =
			location_of(checker, exhibit->settings, NULL, "languages", language);
		bool has_voice;

		if (!synthesiser_has_voice(&synthesiser, language, &has_voice, &error)) {
			checker_report(checker, SEVERITY_ADVICE, location,
				       "Read aloud would be silent: %s", error.message);
			break;
		}
		if (!has_voice)
			checker_report(
				checker, SEVERITY_ADVICE, location,
				INI_NAME
				": Read aloud has no voice for %s, and would use an English one: give each story a recording, with sound[%s]",
				language, language);
	}
	synthesiser_finish(&synthesiser);
}

/* Rounded down, so that 4.49 is never shown as the 4.5 that it misses. */
static double ratio_of(uint32_t a, uint32_t b)
{
	return floor(colour_contrast(a, b) * 10) / 10;
}

static void check_contrast(struct checker *checker)
{
	const struct settings *settings = checker->exhibit->settings;
	struct theme theme = theme_of(checker->exhibit);
	uint32_t ink =
		settings_has(settings, "ink") ? settings_colour(settings, "ink") : theme.on_panel;
	struct location location =
		location_of(checker, settings, NULL, NULL, checker->exhibit->languages[0]);
	struct error error;

	if (ratio_of(ink, theme.panel) < TEXT_CONTRAST) {
		settings_reject(
			settings, "ink", &error,
			"weak contrast with the panel, %.1f:1 where text needs %.1f:1, so #%06x is used instead: choose a darker or a lighter ink",
			ratio_of(ink, theme.panel), TEXT_CONTRAST, theme.on_panel & 0xffffff);
		location.source = error.source;
		checker_report(checker, SEVERITY_ADVICE, location, "%s", error.message);
	}
	if (ratio_of(theme.accent, theme.background) < mark_contrast) {
		settings_reject(
			settings, settings_has(settings, "accent") ? "accent" : "background",
			&error,
			"weak contrast between accent and background, %.1f:1 where highlights need %.0f:1: make \"accent\" darker or lighter",
			ratio_of(theme.accent, theme.background), mark_contrast);
		location.source = error.source;
		checker_report(checker, SEVERITY_ADVICE, location, "%s", error.message);
	}
}

void check_texts(struct checker *checker, struct fonts *fonts)
{
	checker_each_settings(checker, check_section, fonts);
	for (int i = 0; i < checker->exhibit->language_count; i++)
		check_labels(checker, checker->exhibit->languages[i]);
	check_voices(checker);
	check_contrast(checker);
	check_subtitles(checker, fonts);
}

/* A search for the key that some text on the screen came from. */
struct text_search {
	const struct text_fault *fault;
	const struct activity *activity; /* that was open, or NULL */
	char *place;
	struct source_location source;
};

static void search_section(struct checker *checker, const struct settings *settings,
			   const struct activity *activity, void *data)
{
	struct text_search *search = data;
	const struct exhibit *exhibit = checker->exhibit;
	const char *language = search->fault->language;
	const struct key *key;

	if (activity && search->activity && activity != search->activity)
		return;
	for (int i = 0; !search->place && (key = settings_key(settings, i)); i++) {
		if (key->kind != VALUE_TEXT ||
		    g_strcmp0(settings_text(settings, key->name, language), search->fault->words) !=
			    0)
			continue;

		const char *own =
			settings_translation(settings, key->name, language) ? language : NULL;

		search->place = place_of(settings, key->name, own, exhibit);
		search->source = settings_source(settings, key->name, own);
		search->source.language = own ? own : exhibit->languages[0];
	}
}

static char *describe_built_in(const struct text_fault *fault)
{
	g_autofree char *words = name_excerpt(fault->words);

	return g_strdup_printf("the label \"%s\" (%s)", words, fault->language);
}

static char *describe_outcome(const struct text_fault *fault)
{
	if (fault->broke_word)
		return g_strdup("a word is broken");
	return fault->pages ? g_strdup_printf("it takes %d pages", fault->pages)
			    : g_strdup_printf("it shrinks to %d%% of its size", fault->percent);
}

void check_text_fault(struct checker *checker, const struct text_fault *fault, bool large_text,
		      struct location location)
{
	struct text_search search = {
		.fault = fault,
		.activity = location.activity,
		.source = {.section = "exhibit/labels", .language = fault->language}};

	checker_each_settings(checker, search_section, &search);
	location.source = search.source;

	g_autofree char *place = search.place ? search.place : describe_built_in(fault);
	g_autofree char *outcome = describe_outcome(fault);

	if (fault->kind == TEXT_MISSING_GLYPH)
		check_report_glyph(checker, place, fault->character, location);
	else
		checker_report(checker, SEVERITY_ADVICE, location,
			       "%s: the text does not fit%s, so %s: shorten it%s", place,
			       large_text ? " with larger text on" : "", outcome,
			       search.place ? "" : " in [exhibit/labels], or use a larger screen");
}
