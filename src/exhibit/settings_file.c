#include "exhibit/settings_file.h"

#include "exhibit/ini.h"
#include "exhibit/names.h"

struct settings_file {
	struct arena arena;
	struct findings findings;
	struct ini_file ini;
	const struct section_keys *sections;
	GPtrArray *settings; /* one for each of `sections` */
	const char *const *problems;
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

	ini_report(&file->ini, SEVERITY_ERROR,
		   (struct source_location){.line = section->line, .section = section->name},
		   "[%s]: unknown section%s", heading, hint);
}

struct settings_file *settings_file_read(const char *path, const struct section_keys *sections)
{
	static const char *const no_languages[] = {NULL};
	struct settings_file *file = g_new0(struct settings_file, 1);
	g_autoptr(GPtrArray) keys = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	struct ini_section *section;

	arena_init(&file->arena);
	findings_init(&file->findings, MAX_READING_FINDINGS);
	path = arena_keep(&file->arena, g_strdup(path));
	file->ini = (struct ini_file){.shown = path,
				      .name = path,
				      .languages = no_languages,
				      .arena = &file->arena,
				      .findings = &file->findings};
	file->sections = sections;
	file->settings = g_ptr_array_new();
	for (const struct section_keys *row = sections; row->name; row++) {
		keys_list(row->keys, keys);
		g_ptr_array_add(file->settings,
				settings_create(&file->ini, row->keys, NULL, row->name, NULL));
	}
	ini_read(&file->ini, path, sections->name, (const char **)keys->pdata, &section);
	for (; section; section = section->next) {
		struct settings *settings = find_section(file, section->name);

		if (settings)
			settings_fill(settings, section, NULL);
		else
			refuse_section(file, section);
	}
	findings_close(&file->findings);
	file->problems = findings_messages(&file->findings, SEVERITY_ERROR);
	return file;
}

void settings_file_destroy(struct settings_file *file)
{
	if (!file)
		return;

	g_ptr_array_unref(file->settings);
	findings_finish(&file->findings);
	arena_finish(&file->arena);
	g_free(file);
}

const struct settings *settings_file_section(const struct settings_file *file, const char *name)
{
	return find_section(file, name);
}

const char *const *settings_file_problems(const struct settings_file *file)
{
	return file->problems;
}

const struct findings *settings_file_findings(const struct settings_file *file)
{
	return &file->findings;
}
