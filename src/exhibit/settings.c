#include "exhibit/settings.h"

#include "base/memory.h"
#include "exhibit/ini.h"
#include "exhibit/names.h"
#include "exhibit/values.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

struct settings {
	const struct ini_file *ini;
	const struct key *tables[2]; /* the second may be NULL */
	const char *subject;
	const char *title; /* where no key gives one */
	int line;          /* of its first heading, or 0 */
	struct value *values;
	struct value *rejected;
};

static const struct value *find(const struct settings *settings, const char *key,
				const char *language)
{
	const struct value *value = settings->values;

	while (value &&
	       (strcmp(value->key->name, key) != 0 || g_strcmp0(value->language, language) != 0))
		value = value->next;
	return value;
}

static const struct value *find_translation(const struct settings *settings, const char *key,
					    const char *language)
{
	const struct value *value = find(settings, key, language);

	if (!value && g_strcmp0(language, settings->ini->languages[0]) == 0)
		return find(settings, key, NULL);
	return value;
}

static const struct value *find_or_first(const struct settings *settings, const char *key,
					 const char *language)
{
	const struct value *value = language ? find_translation(settings, key, language) : NULL;

	return value ? value : find_translation(settings, key, settings->ini->languages[0]);
}

/* In any language, the first by preference. */
static const struct value *find_any(const struct settings *settings, const char *key)
{
	const struct value *value = find_or_first(settings, key, NULL);

	for (const struct value *other = settings->values; other && !value; other = other->next)
		if (strcmp(other->key->name, key) == 0)
			value = other;
	return value;
}

bool settings_has(const struct settings *settings, const char *key)
{
	return find_any(settings, key);
}

bool settings_was_rejected(const struct settings *settings, const char *key)
{
	const struct value *value = settings->rejected;

	while (value && strcmp(value->key->name, key) != 0)
		value = value->next;
	return value;
}

static struct value value_or_default(const struct settings *settings, const struct key *row)
{
	assert(row);

	const struct value *set = find(settings, row->name, NULL);
	struct value value = {.key = row, .text = row->default_value};

	if (set)
		return *set;
	if (row->kind == VALUE_STRING)
		value.string = row->default_value;
	else if (row->default_value && !value_parse(&value, NULL, &(struct error){0}))
		g_error("the default of \"%s\" is no value for it", row->name);
	return value;
}

static const struct key *find_row(const struct settings *settings, const char *name)
{
	const struct key *common = keys_find(settings->tables[0], name);

	return common ? common : keys_find(settings->tables[1], name);
}

double settings_shared_number(const struct settings *settings, const struct key *row)
{
	return value_or_default(settings, row).number;
}

double settings_decimal(const struct settings *settings, const char *key)
{
	return settings_shared_number(settings, find_row(settings, key));
}

int settings_number(const struct settings *settings, const char *key)
{
	return (int)settings_decimal(settings, key);
}

bool settings_flag(const struct settings *settings, const char *key)
{
	return settings_number(settings, key);
}

int settings_choice(const struct settings *settings, const char *key)
{
	return settings_number(settings, key);
}

uint32_t settings_colour(const struct settings *settings, const char *key)
{
	return value_or_default(settings, find_row(settings, key)).colour;
}

const char *const *settings_names(const struct settings *settings, const char *key)
{
	const struct value *value = find(settings, key, NULL);

	return value ? value->names : NULL;
}

const struct asset *settings_picture(const struct settings *settings, const char *key)
{
	const struct value *value = find(settings, key, NULL);

	return value ? value->picture : NULL;
}

struct picture_points settings_points(const struct settings *settings, const char *key)
{
	const struct value *value = find(settings, key, NULL);

	return value ? value->points : (struct picture_points){0};
}

const struct asset *settings_text_picture(const struct settings *settings, const char *key,
					  const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	return value ? value->picture : NULL;
}

const char *settings_string(const struct settings *settings, const char *key)
{
	return value_or_default(settings, find_row(settings, key)).string;
}

const char *settings_text(const struct settings *settings, const char *key, const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	if (value)
		return value->key->may_name_subtitles && value->subtitles ? NULL : value->text;
	return strcmp(key, "title") == 0 ? settings->title : NULL;
}

const struct sound_file *settings_sound(const struct settings *settings, const char *key,
					const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	return value ? value->recording : NULL;
}

const struct asset *settings_film(const struct settings *settings, const char *language)
{
	const struct value *value = find_or_first(settings, "film", language);

	return value ? value->picture : NULL;
}

const struct asset *settings_illustration(const struct settings *settings, const char *language)
{
	const struct asset *photo = settings_picture(settings, "photo");

	return photo ? photo : settings_film(settings, language);
}

const struct subtitle_file *settings_subtitle_file(const struct settings *settings, const char *key,
						   const char *language)
{
	const struct value *value = find_translation(settings, key, language);

	return value ? value->subtitles : NULL;
}

const char *settings_font(const struct settings *settings, const char *key, const char *language)
{
	const struct value *value = find(settings, key, language);

	return value ? value->string : NULL;
}

const char *settings_translation(const struct settings *settings, const char *key,
				 const char *language)
{
	const struct value *value = find_translation(settings, key, language);

	return value ? value->text : NULL;
}

struct value *settings_values(const struct settings *settings)
{
	return settings->values;
}

struct arena *settings_arena(const struct settings *settings)
{
	return settings->ini->arena;
}

const char *settings_subject(const struct settings *settings)
{
	return settings->subject;
}

const struct key *settings_key(const struct settings *settings, int index)
{
	for (int i = 0; i < 2; i++)
		for (const struct key *key = settings->tables[i]; key && key->name; key++)
			if (index-- == 0)
				return key;
	return NULL;
}

struct source_location settings_source(const struct settings *settings, const char *key,
				       const char *language)
{
	const struct value *value = key ? find_or_first(settings, key, language) : NULL;

	if (key && !value)
		value = find_any(settings, key);
	return (struct source_location){.file = settings->line ? settings->ini->name : NULL,
					.line = value ? value->line : settings->line,
					.section = settings->subject,
					.key = key,
					.language = value ? value->language : NULL};
}

bool settings_reject(const struct settings *settings, const char *key, struct error *error,
		     const char *format, ...)
{
	const struct value *value = find_any(settings, key);
	va_list arguments;

	va_start(arguments, format);
	*error = (struct error){.source = settings_source(settings, key, NULL)};
	vsnprintf(error->message, sizeof error->message, format, arguments);
	va_end(arguments);
	if (!value)
		return error_prefix(error, "%s: [%s]", settings->ini->shown, settings->subject);

	g_autofree char *quoted = quote_setting(key, value->language, value->text);

	return error_prefix(error, "%s:%d: %s", settings->ini->shown, value->line, quoted);
}

struct settings *settings_create(const struct ini_file *ini, const struct key *common,
				 const struct key *own, const char *subject, const char *name)
{
	struct settings *settings = arena_allocate(ini->arena, 1, sizeof *settings);

	*settings = (struct settings){
		.ini = ini,
		.tables = {common, own},
		.subject = subject,
		.title = name ? arena_keep_text(ini->arena, name_as_title(name)) : NULL};
	return settings;
}

/* "title (fr)" and "title_fr" mean "title[fr]". NULL for any other name. */
static char *with_brackets(const char *name, const char *key)
{
	const char *rest = key && g_str_has_prefix(name, key) ? name + strlen(key) : "";
	g_autofree char *inside = g_strdup(rest + strspn(rest, " (_-."));
	g_autofree char *code = language_code(g_strstrip(g_strdelimit(inside, ")", ' ')));

	return code && !g_ascii_isalpha(*rest) ? g_strdup_printf("%s[%s]", key, code) : NULL;
}

static bool find_key(const struct settings *settings, const struct ini_section *section,
		     const char *name, struct value *value, struct error *error)
{
	struct nearest nearest = {.wanted = key_for_synonym(name)};

	value->key = find_row(settings, name);
	if (value->key)
		return true;
	for (int i = 0; i < 2 && !findings_are_full(settings->ini->findings); i++)
		for (const struct key *key = settings->tables[i]; key && key->name; key++)
			nearest_offer(&nearest, key->name);

	g_autofree char *translated = with_brackets(name, nearest.found);
	g_autofree char *hint = nearest_hint(
		translated ? &(struct nearest){.wanted = name, .found = translated} : &nearest);
	g_autofree char *heading = name_excerpt(section->name);

	return error_set(error, "unknown key in [%s]%s", heading, hint);
}

/* A curator may take a language off the list and keep its texts, so that is no mistake. */
static void advise_unlisted(const struct ini_file *ini, struct source_location at, const char *code)
{
	g_autofree char *mention = g_strdup_printf("\"%s\" is not in the list", code);
	struct nearest nearest = {.wanted = code};

	for (guint i = 0; i < ini->findings->list->len; i++)
		if (strstr(findings_at(ini->findings, i)->message, mention))
			return;
	for (const char *const *language = ini->languages; *language; language++)
		nearest_offer(&nearest, *language);

	g_autofree char *hint = nearest_hint(&nearest);

	ini_report(ini, SEVERITY_ADVICE, at,
		   "%s[%s] is never shown, as %s: add it to \"languages\" in [exhibit]%s", at.key,
		   code, mention, hint);
}

/* Leaves the value's language NULL if it is not one of the exhibit's. */
static bool find_language(const struct ini_file *ini, struct source_location at,
			  struct value *value, struct error *error)
{
	g_autofree char *code = language_code(at.language);

	if (!ini->languages[0] || !key_takes_language(value->key))
		return error_set(error,
				 "this key is the same in every language: remove the brackets");
	if (!code)
		return error_set(error, "expected a language code in the brackets, like [fr]");
	for (const char *const *language = ini->languages; *language; language++)
		if (strcmp(*language, code) == 0)
			value->language = *language;
	if (!value->language)
		advise_unlisted(ini, at, code);
	return true;
}

static const struct value *find_earlier(const struct settings *settings, const struct value *value)
{
	const struct value *earlier = settings->values;

	while (earlier && (earlier->key != value->key || earlier->language != value->language))
		earlier = earlier->next;
	return earlier;
}

/* Some people quote every value in an ini file. The marks may be deliberate, so they are kept. */
static void advise_quotes(const struct ini_file *ini, struct source_location at,
			  const struct value *value)
{
	const char *second = value->text[0] == '"' ? strchr(value->text + 1, '"') : NULL;

	if (value->key->kind == VALUE_TEXT && !value->picture && second && !second[1])
		ini_report(
			ini, SEVERITY_ADVICE, at,
			"%s: the quotation marks will be shown: remove them, unless you mean them",
			at.key);
}

static bool parse(struct value *value, struct arena *arena, const struct file_finder *finder,
		  struct error *error)
{
	if (value_names_file(value->key, value->text) ? finder->find(finder->data, value, error)
						      : value_parse(value, arena, error))
		return true;
	if (strstr(value->text, " ;") || strstr(value->text, " #"))
		g_strlcat(error->message, " (a comment needs a line of its own)",
			  sizeof error->message);
	return false;
}

static struct source_location source_of(const struct settings *settings,
					const struct ini_entry *entry)
{
	return (struct source_location){.line = entry->line,
					.section = settings->subject,
					.key = entry->key,
					.language = entry->language};
}

static bool add_entry(struct settings *settings, const struct ini_section *section,
		      const struct ini_entry *entry, const struct file_finder *finder,
		      struct error *error)
{
	struct arena *arena = settings->ini->arena;
	struct value value = {.text = entry->value, .line = entry->line, .next = settings->values};

	if (!find_key(settings, section, entry->key, &value, error))
		return false;
	if (entry->language &&
	    !find_language(settings->ini, source_of(settings, entry), &value, error))
		return false;
	if (!*value.text || (entry->language && !value.language))
		return true;

	const struct value *earlier = find_earlier(settings, &value);

	if (earlier)
		return strcmp(earlier->text, value.text) == 0 ||
		       error_set(error, "line %d sets this already: remove one of the two",
				 earlier->line);
	if (!parse(&value, arena, finder, error)) {
		value.next = settings->rejected;
		settings->rejected = arena_keep(arena, g_memdup2(&value, sizeof value));
		return false;
	}
	advise_quotes(settings->ini, source_of(settings, entry), &value);
	settings->values = arena_keep(arena, g_memdup2(&value, sizeof value));
	return true;
}

void settings_fill(struct settings *settings, const struct ini_section *section,
		   const struct file_finder *finder)
{
	struct error error;

	if (!settings->line)
		settings->line = section->line;
	for (const struct ini_entry *entry = section->entries; entry; entry = entry->next) {
		if (add_entry(settings, section, entry, finder, &error))
			continue;

		g_autofree char *quoted = quote_setting(entry->key, entry->language, entry->value);

		ini_report(settings->ini, SEVERITY_ERROR, source_of(settings, entry), "%s: %s",
			   quoted, error.message);
	}
}
