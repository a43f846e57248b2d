#include "studio/publishing/wording.h"

#include "exhibit/names.h"
#include "studio/draft/keys.h"
#include "studio/publishing/playing.h"
#include "update/remote/socket.h"

#include <unistd.h>

struct wording {
	struct ini_editor *ini; /* or NULL */
	GHashTable *headings;   /* as written, by their names without numbers */
	char *language;
};

/* NULL on failure. */
static struct ini_editor *read_ini(const char *which)
{
	int file = kiosk_exhibit_open_ini(which);

	if (file < 0)
		return NULL;

	g_autofree char *path = descriptor_path(file, NULL);
	struct ini_editor *ini = ini_editor_open(path, keys_dialect(), &(struct error){0});

	close(file);
	return ini;
}

/* "11 quiz/Best" is "quiz/best", as the counts name it. */
static char *without_numbers(const char *heading)
{
	g_autofree char *folded = ini_fold_heading(heading);
	g_auto(GStrv) parts = g_strsplit(folded, "/", -1);
	GString *name = g_string_new(NULL);

	for (char **part = parts; *part; part++)
		g_string_append_printf(name, "%s%s", part == parts ? "" : "/",
				       name_without_number(*part));
	return g_string_free(name, false);
}

static void list_headings(struct wording *wording)
{
	for (const struct ini_section *section = ini_editor_sections(wording->ini); section;
	     section = section->next)
		g_hash_table_insert(wording->headings, without_numbers(section->name),
				    (void *)section->name);
}

struct wording *wording_create(const char *which)
{
	struct wording *wording = g_new0(struct wording, 1);

	wording->headings = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	wording->ini = read_ini(which);
	if (wording->ini)
		list_headings(wording);

	const char *languages = wording_value(wording, "exhibit", "languages");

	wording->language =
		languages ? g_strndup(languages, strcspn(languages, ",; \n")) : g_strdup("en");
	return wording;
}

void wording_destroy(struct wording *wording)
{
	ini_editor_destroy(wording->ini);
	g_hash_table_unref(wording->headings);
	g_free(wording->language);
	g_free(wording);
}

static const char *value_under(const struct wording *wording, const char *heading, const char *key)
{
	struct ini_address address = {.section = heading, .key = key};
	const char *value = ini_editor_get(wording->ini, address);

	address.language = wording->language;
	if (!value)
		value = ini_editor_get(wording->ini, address);
	return value && *value ? value : NULL;
}

const char *wording_value(const struct wording *wording, const char *section, const char *key)
{
	if (!wording->ini)
		return NULL;

	g_autofree char *name = ini_fold_heading(section);
	const char *heading = g_hash_table_lookup(wording->headings, name);
	const char *value = value_under(wording, section, key);

	return value || !heading ? value : value_under(wording, heading, key);
}

char *wording_title(const struct wording *wording, const char *section, const char *name)
{
	const char *title = wording_value(wording, section, "title");
	const char *slash = strrchr(section, '/');

	if (title)
		return g_strdup(title);
	if (!name)
		name = slash ? slash + 1 : section;

	g_autofree char *clean = name_clean(name);

	return *clean ? name_as_title(clean) : g_strdup("");
}
