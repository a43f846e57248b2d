/* A section's entries become checked settings, or mistakes. */
#include "exhibit/values.h"

#include "base/memory.h"
#include "exhibit/names.h"

#include <string.h>

const struct key *keys_find(const struct key *table, const char *name)
{
	for (const struct key *key = table; key && key->name; key++)
		if (strcmp(key->name, name) == 0)
			return key;
	return NULL;
}

void keys_list(const struct key *table, GPtrArray *names)
{
	for (const struct key *key = table; key && key->name; key++)
		g_ptr_array_add(names, (char *)key->name);
}

struct settings *settings_create(const struct vocabulary *vocabulary, const struct key *common,
				 const struct key *own, const char *subject)
{
	struct settings *settings = ledger_create(vocabulary->ledger, 1, sizeof *settings);

	*settings = (struct settings){vocabulary, {common, own}, subject, .title = subject};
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

/* What other programs call our keys. */
static const char *usual_key(const char *name)
{
	static const char *const pairs[][2] = {
		{"name", "title"},       {"description", "text"}, {"story", "text"},
		{"author", "credit"},    {"artist", "credit"},    {"copyright", "credit"},
		{"audio", "sound"},      {"image", "photo"},      {"picture", "photo"},
		{"subtitle", "caption"}, {"thumbnail", "poster"},
	};

	for (int i = 0; i < COUNT_OF(pairs); i++)
		if (strcmp(name, pairs[i][0]) == 0)
			return pairs[i][1];
	return name;
}

static bool find_key(const struct settings *settings, const struct ini_section *section,
		     const char *name, struct value *value, struct error *error)
{
	struct nearest nearest = {.wanted = usual_key(name)};

	value->key = settings_find_key(settings, name);
	if (value->key)
		return true;
	for (int i = 0; i < 2 && !ledger_is_full(settings->vocabulary->ledger); i++)
		for (const struct key *key = settings->tables[i]; key && key->name; key++)
			nearest_offer(&nearest, key->name);

	g_autofree char *translated = with_brackets(name, nearest.found);
	g_autofree char *hint =
		nearest_hint(translated ? &(struct nearest){name, translated} : &nearest);
	g_autofree char *heading = name_excerpt(section->name);

	return error_set(error, "unknown key in [%s]%s", heading, hint);
}

/* A curator may take a language off the list and keep its texts, so that is no mistake. */
static void advise_unlisted(const struct vocabulary *vocabulary, const struct ini_entry *entry,
			    const char *code)
{
	g_autofree char *mention = g_strdup_printf("\"%s\" is not in the list", code);
	struct nearest nearest = {.wanted = code};
	GPtrArray *advice = vocabulary->ledger->advice;

	for (guint i = 0; i < advice->len; i++)
		if (strstr(advice->pdata[i], mention))
			return;
	for (const char *const *language = vocabulary->languages; *language; language++)
		nearest_offer(&nearest, *language);

	g_autofree char *hint = nearest_hint(&nearest);

	ledger_advise(vocabulary->ledger,
		      "%s:%d: %s[%s] is never shown, as %s: add it to \"languages\" in [exhibit]%s",
		      vocabulary->file, entry->line, entry->key, code, mention, hint);
}

/* Leaves the value's language NULL if it is not one of the exhibit's. */
static bool find_language(const struct vocabulary *vocabulary, const struct ini_entry *entry,
			  struct value *value, struct error *error)
{
	g_autofree char *code = language_code(entry->language);

	if (!vocabulary->languages[0] ||
	    (value->key->kind != VALUE_TEXT && value->key->kind != VALUE_SOUND))
		return error_set(error,
				 "this key is the same in every language: remove the brackets");
	if (!code)
		return error_set(error, "expected a language code in the brackets, like [fr]");
	for (const char *const *language = vocabulary->languages; *language; language++)
		if (strcmp(*language, code) == 0)
			value->language = *language;
	if (!value->language)
		advise_unlisted(vocabulary, entry, code);
	return true;
}

static const struct value *find_earlier(const struct settings *settings, const struct value *value)
{
	const struct value *earlier = settings->values;

	while (earlier && (earlier->key != value->key || earlier->language != value->language))
		earlier = earlier->next;
	return earlier;
}

/* They may be meant, so they stay; but some people quote every value in an ini file. */
static void advise_quotes(const struct vocabulary *vocabulary, const struct value *value)
{
	const char *second = value->text[0] == '"' ? strchr(value->text + 1, '"') : NULL;

	if (value->key->kind == VALUE_TEXT && second && !second[1])
		ledger_advise(
			vocabulary->ledger,
			"%s:%d: %s: the quotation marks will be shown: remove them, unless you mean them",
			vocabulary->file, value->line, value->key->name);
}

static bool parse(struct value *value, struct ledger *ledger, const struct file_finder *finder,
		  struct error *error)
{
	if (key_names_file(value->key) ? finder->find(finder->data, value, error)
				       : value_parse(value, ledger, error))
		return true;
	if (strstr(value->text, " ;") || strstr(value->text, " #"))
		g_strlcat(error->message, " (a comment needs a line of its own)",
			  sizeof error->message);
	return false;
}

static bool add_entry(struct settings *settings, const struct ini_section *section,
		      const struct ini_entry *entry, const struct file_finder *finder,
		      struct error *error)
{
	struct ledger *ledger = settings->vocabulary->ledger;
	struct value value = {.text = entry->value, .line = entry->line, .next = settings->values};

	if (!find_key(settings, section, entry->key, &value, error))
		return false;
	if (entry->language && !find_language(settings->vocabulary, entry, &value, error))
		return false;
	if (!*value.text || (entry->language && !value.language))
		return true;

	const struct value *earlier = find_earlier(settings, &value);

	if (earlier)
		return strcmp(earlier->text, value.text) == 0 ||
		       error_set(error, "line %d sets this already: remove one of the two",
				 earlier->line);
	if (!parse(&value, ledger, finder, error))
		return false;
	advise_quotes(settings->vocabulary, &value);
	settings->values = ledger_keep(ledger, g_memdup2(&value, sizeof value));
	return true;
}

void settings_fill(struct settings *settings, const struct ini_section *section,
		   const struct file_finder *finder)
{
	const struct vocabulary *vocabulary = settings->vocabulary;
	struct error error;

	for (const struct ini_entry *entry = section->entries; entry; entry = entry->next) {
		if (add_entry(settings, section, entry, finder, &error))
			continue;

		g_autofree char *quoted = entry_quote(entry->key, entry->language, entry->value);

		ledger_problem(vocabulary->ledger, "%s:%d: %s: %s", vocabulary->file, entry->line,
			       quoted, error.message);
	}
}
