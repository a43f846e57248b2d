#include "exhibit/settings_file.h"

#include "exhibit/names.h"
#include "exhibit/values.h"

struct settings_file {
	struct ledger ledger;
	struct vocabulary vocabulary;
	const struct section_keys *sections;
	GPtrArray *settings; /* one for each of `sections` */
};

static struct settings *find_section(const struct settings_file *file, const char *name)
{
	for (int i = 0; file->sections[i].name; i++)
		if (g_ascii_strcasecmp(file->sections[i].name, name) == 0)
			return file->settings->pdata[i];
	return NULL;
}

static void refuse_section(struct settings_file *file, const struct ini_section *section)
{
	struct nearest nearest = {.wanted = section->name};

	for (const struct section_keys *row = file->sections; row->name; row++)
		nearest_offer(&nearest, row->name);

	g_autofree char *hint = nearest_hint(&nearest);
	g_autofree char *heading = name_excerpt(section->name);

	ledger_problem(&file->ledger, "%s:%d: [%s]: unknown section%s", file->vocabulary.file,
		       section->line, heading, hint);
}

struct settings_file *settings_file_read(const char *path, const struct section_keys *sections)
{
	static const char *const no_languages[] = {NULL};
	struct settings_file *file = g_new0(struct settings_file, 1);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	struct ini_section *section;

	ledger_init(&file->ledger);
	path = ledger_keep(&file->ledger, g_strdup(path));
	file->vocabulary = (struct vocabulary){&file->ledger, path, no_languages};
	file->sections = sections;
	file->settings = g_ptr_array_new();
	for (const struct section_keys *row = sections; row->name; row++) {
		keys_list(row->keys, keys);
		g_ptr_array_add(file->settings,
				settings_create(&file->vocabulary, row->keys, NULL, row->name));
	}
	ini_read(&(struct ini_source){path, path, sections->name, (const char **)keys->pdata},
		 &file->ledger, &section);
	for (; section; section = section->next) {
		struct settings *settings = find_section(file, section->name);

		if (settings)
			settings_fill(settings, section, NULL);
		else
			refuse_section(file, section);
	}
	ledger_sort_messages(&file->ledger);
	return file;
}

void settings_file_destroy(struct settings_file *file)
{
	if (!file)
		return;

	g_ptr_array_unref(file->settings);
	ledger_finish(&file->ledger);
	g_free(file);
}

const struct settings *settings_file_section(const struct settings_file *file, const char *name)
{
	return find_section(file, name);
}

const char *const *settings_file_problems(const struct settings_file *file)
{
	return (const char *const *)file->ledger.problems->pdata;
}
