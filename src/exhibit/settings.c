#include "exhibit/settings.h"

#include "exhibit/names.h"
#include "exhibit/values.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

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

	if (!value && g_strcmp0(language, settings->vocabulary->languages[0]) == 0)
		return find(settings, key, NULL);
	return value;
}

static const struct value *find_or_first(const struct settings *settings, const char *key,
					 const char *language)
{
	const struct value *value = language ? find_translation(settings, key, language) : NULL;

	return value ? value : find_translation(settings, key, settings->vocabulary->languages[0]);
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

const struct key *settings_find_key(const struct settings *settings, const char *name)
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
	return settings_shared_number(settings, settings_find_key(settings, key));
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
	return value_or_default(settings, settings_find_key(settings, key)).colour;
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

const char *settings_string(const struct settings *settings, const char *key)
{
	return value_or_default(settings, settings_find_key(settings, key)).string;
}

const char *settings_text(const struct settings *settings, const char *key, const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	if (value)
		return value->text;
	return strcmp(key, "title") == 0 ? settings->title : NULL;
}

const struct sound_file *settings_sound(const struct settings *settings, const char *key,
					const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	return value ? value->recording : NULL;
}

const char *settings_translation(const struct settings *settings, const char *key,
				 const char *language)
{
	const struct value *value = find_translation(settings, key, language);

	return value ? value->text : NULL;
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

const struct asset *settings_next_picture(const struct settings *settings, int *cursor)
{
	for (const struct key *key; (key = settings_key(settings, (*cursor)++));)
		if (key->kind == VALUE_PICTURE && settings_picture(settings, key->name))
			return settings_picture(settings, key->name);
	return NULL;
}

int settings_line(const struct settings *settings, const char *key, const char *language)
{
	const struct value *value = find_or_first(settings, key, language);

	if (!value)
		value = find_any(settings, key);
	return value ? value->line : 0;
}

char *entry_quote(const char *key, const char *language, const char *value)
{
	g_autofree char *whole = language ? g_strdup_printf("%s[%s] = %s", key, language, value)
					  : g_strdup_printf("%s = %s", key, value);

	return name_excerpt(g_strdelimit(whole, "\n", ' '));
}

bool settings_reject(const struct settings *settings, const char *key, struct error *error,
		     const char *format, ...)
{
	const struct value *value = find_any(settings, key);
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(error->message, sizeof error->message, format, arguments);
	va_end(arguments);
	error->source = (struct source_location){0};
	if (!value)
		return error_prefix(error, "%s: [%s]", settings->vocabulary->file,
				    settings->subject);

	g_autofree char *quoted = entry_quote(key, value->language, value->text);

	return error_prefix(error, "%s:%d: %s", settings->vocabulary->file, value->line, quoted);
}
