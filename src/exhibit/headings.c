/* What must be known of exhibit.ini before the folder can be read. */
#include "exhibit/opening.h"

#include "base/memory.h"
#include "exhibit/keys.h"
#include "exhibit/names.h"

#include <stdlib.h>
#include <string.h>

const struct ini_entry *section_find(const struct ini_section *section, const char *key)
{
	const struct ini_entry *entry = section->entries;

	while (entry && (entry->language || !*entry->value || strcmp(entry->key, key) != 0))
		entry = entry->next;
	return entry;
}

static void make_tables(struct opening *opening)
{
	const struct exhibit_schema *schema = opening->schema;
	guint kind_count = g_strv_length((char **)schema->kinds);
	guint label_count = g_strv_length((char **)schema->labels);
	const char **types = ledger_create(opening->ledger, kind_count + 1, sizeof *types);
	struct key *labels = ledger_create(opening->ledger, label_count + 1, sizeof *labels);
	GArray *common = g_array_new(TRUE, TRUE, sizeof(struct key));

	for (const struct key *key = activity_keys; key->name; key++)
		g_array_append_val(common, *key);
	g_array_index(common, struct key, 0).choices = types;
	opening->activity_keys = ledger_keep(opening->ledger, g_array_free(common, FALSE));
	for (guint i = 0; i < label_count; i++)
		labels[i] = (struct key){.name = schema->labels[i],
					 .kind = VALUE_TEXT,
					 .example = schema->english ? schema->english[i] : NULL};
	opening->label_keys = labels;

	g_ptr_array_add(opening->tables, (void *)exhibit_keys);
	g_ptr_array_add(opening->tables, (void *)activity_keys);
	g_ptr_array_add(opening->tables, (void *)object_keys);
	for (guint i = 0; i < kind_count; i++) {
		types[i] = schema->kinds[i]->name;
		g_ptr_array_add(opening->tables, (void *)schema->kinds[i]->keys);
		g_ptr_array_add(opening->tables, (void *)schema->kinds[i]->object_keys);
	}
	keys_list(opening->label_keys, opening->keys);
	for (guint i = 0; i < opening->tables->len; i++)
		keys_list(opening->tables->pdata[i], opening->keys);
}

static void add_heading(struct opening *opening, const struct ini_section *section)
{
	char *activity = ledger_keep(opening->ledger, g_strdup(section->name));
	char *slash = strchr(activity, '/');
	struct heading heading = {.section = section};

	if (slash) {
		*slash = '\0';
		heading.object = *g_strstrip(slash + 1) ? slash + 1 : NULL;
	}
	heading.activity = g_strstrip(activity);
	heading.is_exhibit = g_ascii_strcasecmp(activity, "exhibit") == 0;
	g_array_append_val(opening->headings, heading);
}

static bool read_sections(struct opening *opening)
{
	struct entry *file = entry_find(opening->root, NULL, INI_NAME, opening->ledger, NULL);
	struct ini_section *section;

	if (!file)
		return true;
	opening->exhibit->has_ini = file->accounted = true;
	if (!ini_read(&(struct ini_source){file->path, INI_NAME, "exhibit",
					   (const char **)opening->keys->pdata},
		      opening->ledger, &section))
		return false;
	for (; section; section = section->next)
		add_heading(opening, section);
	return true;
}

static const struct ini_entry *find_exhibit_key(const struct opening *opening, const char *key)
{
	const struct ini_entry *entry = NULL;

	for (guint i = 0; i < opening->headings->len && !entry; i++) {
		const struct heading *heading =
			&g_array_index(opening->headings, struct heading, i);

		if (heading->is_exhibit && !heading->object)
			entry = section_find(heading->section, key);
	}
	return entry;
}

/* What looks like a mistake here may be right in a later format, so nothing else is reported. */
static bool check_format(struct opening *opening)
{
	const struct ini_entry *entry = find_exhibit_key(opening, "format");
	g_autofree char *text = entry ? value_unquote(entry->value) : NULL;

	if (!entry || strtol(text, NULL, 10) <= EXHIBIT_FORMAT)
		return true;

	g_autofree char *quoted = entry_quote(entry->key, NULL, entry->value);

	g_ptr_array_set_size(opening->ledger->problems, 0);
	ledger_problem(opening->ledger,
		       INI_NAME
		       ":%d: %s: this exhibit is for a newer Vitrine, and version " VITRINE_VERSION
		       " reads format %d: update Vitrine",
		       entry->line, quoted, EXHIBIT_FORMAT);
	return false;
}

/* No language has these codes, so text marked with one gets the wrong fonts and no name. */
static void advise_country_code(struct opening *opening, int line, const char *code)
{
	static const char *const pairs[][2] = {
		{"jp", "ja"}, {"cn", "zh"}, {"gr", "el"}, {"dk", "da"}, {"cz", "cs"},
		{"ua", "uk"}, {"vn", "vi"}, {"il", "he"}, {"gb", "en"}, {"us", "en"}};

	for (int i = 0; i < COUNT_OF(pairs); i++)
		if (g_strcmp0(code, pairs[i][0]) == 0)
			ledger_advise(
				opening->ledger,
				INI_NAME
				":%d: languages: \"%s\" is a country: write its language, \"%s\", here and in brackets",
				line, code, pairs[i][1]);
}

static void add_language(struct opening *opening, const struct ini_entry *entry,
			 const char *written, GPtrArray *languages)
{
	char *code = ledger_keep(opening->ledger, language_code(written));
	g_autofree char *shown = name_excerpt(written);

	advise_country_code(opening, entry->line, code);
	if (!code)
		ledger_problem(
			opening->ledger,
			INI_NAME
			":%d: languages: \"%s\" is no language code: expected codes like en, fr or pt-BR",
			entry->line, shown);
	else if (languages->len == MAX_LANGUAGES)
		ledger_problem(opening->ledger,
			       INI_NAME ":%d: languages: \"%s\" is past the limit of %d",
			       entry->line, shown, MAX_LANGUAGES);
	else if (!g_ptr_array_find_with_equal_func(languages, code, g_str_equal, NULL))
		g_ptr_array_add(languages, code);
}

static void read_languages(struct opening *opening)
{
	const struct ini_entry *entry = find_exhibit_key(opening, "languages");
	GPtrArray *languages = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	g_auto(GStrv) words = value_split(entry ? entry->value : "", ",; \t\n\"'");

	for (char **word = words; entry && *word; word++)
		if (**word)
			add_language(opening, entry, *word, languages);
	if (!languages->len)
		g_ptr_array_add(languages,
				(char *)keys_find(exhibit_keys, "languages")->default_value);
	opening->exhibit->language_count = (int)languages->len;
	opening->exhibit->languages =
		ledger_keep(opening->ledger, g_ptr_array_free(languages, FALSE));
	opening->vocabulary->languages = opening->exhibit->languages;
}

bool opening_read_ini(struct opening *opening)
{
	make_tables(opening);

	bool usable = read_sections(opening) && check_format(opening);

	if (!usable)
		g_array_set_size(opening->headings, 0);
	read_languages(opening);
	return usable;
}
