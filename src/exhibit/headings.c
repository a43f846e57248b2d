/* The first pass over exhibit.ini: its headings, format version and languages, which are needed
 * before the folder can be read. */
#include "exhibit/loader.h"

#include "base/memory.h"
#include "exhibit/names.h"
#include "exhibit/values.h"

#include <stdlib.h>
#include <string.h>

const struct ini_entry *section_find(const struct ini_section *section, const char *key)
{
	const struct ini_entry *entry = section->entries;

	while (entry && (entry->language || !*entry->value || strcmp(entry->key, key) != 0))
		entry = entry->next;
	return entry;
}

const struct key *loader_find_key(const struct exhibit_loader *loader, const char *name)
{
	const struct key *key = NULL;

	for (const struct key_table *table = loader->tables; table->keys && !key; table++)
		if (table->section != SECTION_LABELS)
			key = keys_find(table->keys, name);
	return key;
}

static void add_heading(struct exhibit_loader *loader, const struct ini_section *section)
{
	char *activity = arena_keep_text(loader->arena, g_strdup(section->name));
	char *slash = strchr(activity, '/');
	struct heading heading = {.section = section};

	if (slash) {
		*slash = '\0';
		heading.object = *g_strstrip(slash + 1) ? slash + 1 : NULL;
	}
	heading.activity = g_strstrip(activity);
	heading.is_exhibit = g_ascii_strcasecmp(activity, "exhibit") == 0;
	g_array_append_val(loader->headings, heading);
}

static bool read_sections(struct exhibit_loader *loader)
{
	struct entry *file = entry_find(loader->root, NULL, INI_NAME, NULL);
	struct ini_section *section;

	loader->exhibit->has_ini = file || loader->ini->draft;
	if (!loader->exhibit->has_ini)
		return true;
	if (file) {
		file->accounted_for = true;
		loader->exhibit->ini_path = file->path;
		loader->ini->name = file->relative;
	}
	if (!ini_read(loader->ini, loader->exhibit->ini_path, "exhibit",
		      (const char **)loader->keys->pdata, &section))
		return false;
	for (; section; section = section->next)
		add_heading(loader, section);
	return true;
}

static const struct ini_entry *find_exhibit_key(const struct exhibit_loader *loader,
						const char *key)
{
	const struct ini_entry *entry = NULL;

	for (guint i = 0; i < loader->headings->len && !entry; i++) {
		const struct heading *heading = loader_heading(loader, i);

		if (heading->is_exhibit && !heading->object)
			entry = section_find(heading->section, key);
	}
	return entry;
}

static struct source_location source_of(const struct ini_entry *entry)
{
	return (struct source_location){
		.line = entry->line, .section = "exhibit", .key = entry->key};
}

/* What looks like a mistake here may be right in a later format, so nothing else is reported. */
static bool check_format(struct exhibit_loader *loader)
{
	const struct ini_entry *entry = find_exhibit_key(loader, "format");
	g_autofree char *text = entry ? value_unquote(entry->value) : NULL;

	if (!entry || strtol(text, NULL, 10) <= EXHIBIT_FORMAT)
		return true;

	g_autofree char *quoted = quote_setting(entry->key, NULL, entry->value);

	findings_finish(loader->findings);
	findings_init(loader->findings, MAX_READING_FINDINGS);
	ini_report(loader->ini, SEVERITY_ERROR, source_of(entry),
		   "%s: this exhibit is for a newer Vitrine, and version " VITRINE_VERSION
		   " reads format %d: update Vitrine",
		   quoted, EXHIBIT_FORMAT);
	return false;
}

/* These country codes are often typed for a language. Text marked with one would get the wrong
 * fonts, and the language would have no name. */
static void advise_country_code(struct exhibit_loader *loader, const struct ini_entry *entry,
				const char *code)
{
	static const char *const pairs[][2] = {
		{"jp", "ja"}, {"cn", "zh"}, {"gr", "el"}, {"dk", "da"}, {"cz", "cs"},
		{"ua", "uk"}, {"vn", "vi"}, {"il", "he"}, {"gb", "en"}, {"us", "en"}};

	for (int i = 0; i < COUNT_OF(pairs); i++)
		if (g_strcmp0(code, pairs[i][0]) == 0)
			ini_report(
				loader->ini, SEVERITY_ADVICE, source_of(entry),
				"languages: \"%s\" is a country: write its language, \"%s\", here and in brackets",
				code, pairs[i][1]);
}

static void add_language(struct exhibit_loader *loader, const struct ini_entry *entry,
			 const char *written, GPtrArray *languages)
{
	char *code = arena_keep(loader->arena, language_code(written));
	g_autofree char *shown = name_excerpt(written);

	advise_country_code(loader, entry, code);
	if (!code)
		ini_report(
			loader->ini, SEVERITY_ERROR, source_of(entry),
			"languages: \"%s\" is no language code: expected codes like en, fr or pt-BR",
			shown);
	else if (languages->len == MAX_LANGUAGES)
		ini_report(loader->ini, SEVERITY_ERROR, source_of(entry),
			   "languages: \"%s\" is past the limit of %d", shown, MAX_LANGUAGES);
	else if (!g_ptr_array_find_with_equal_func(languages, code, g_str_equal, NULL))
		g_ptr_array_add(languages, code);
}

static void read_languages(struct exhibit_loader *loader)
{
	const struct ini_entry *entry = find_exhibit_key(loader, "languages");
	GPtrArray *languages = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	g_auto(GStrv) words = value_split(entry ? entry->value : "", ",; \t\n\"'");

	for (char **word = words; entry && *word; word++)
		if (**word)
			add_language(loader, entry, *word, languages);
	if (!languages->len)
		g_ptr_array_add(languages,
				(char *)loader_find_key(loader, "languages")->default_value);
	loader->exhibit->language_count = (int)languages->len;
	loader->exhibit->languages = arena_keep(loader->arena, g_ptr_array_free(languages, FALSE));
	loader->ini->languages = loader->exhibit->languages;
}

bool loader_read_ini(struct exhibit_loader *loader)
{
	for (const struct key_table *table = loader->tables; table->keys; table++)
		keys_list(table->keys, loader->keys);

	bool usable = read_sections(loader) && check_format(loader);

	if (!usable)
		g_array_set_size(loader->headings, 0);
	read_languages(loader);
	return usable;
}
