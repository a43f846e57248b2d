#include "studio/publishing/wording.h"

#include "exhibit/ini_editor.h"
#include "exhibit/names.h"
#include "kiosk/kiosk.h"

struct wording {
	struct arena arena;
	struct ini_dialect dialect;
	struct ini_editor *ini; /* or NULL */
	const char *language;
};

/* In any letter case, as the kiosk takes it. NULL if there is none. */
static char *find_ini(const char *folder)
{
	g_autoptr(GDir) listing = folder ? g_dir_open(folder, 0, NULL) : NULL;

	for (const char *name; listing && (name = g_dir_read_name(listing));)
		if (g_ascii_strcasecmp(name, INI_NAME) == 0)
			return g_build_filename(folder, name, NULL);
	return NULL;
}

static const char *const *list_keys(struct arena *arena)
{
	GPtrArray *keys = g_ptr_array_new_null_terminated(1, NULL, true);

	for (const struct key_table *table = schema_key_tables(kiosk_schema(), arena); table->keys;
	     table++)
		keys_list(table->keys, keys);
	return arena_keep(arena, g_ptr_array_free(keys, false));
}

struct wording *wording_create(const char *folder)
{
	struct wording *wording = g_new0(struct wording, 1);
	g_autofree char *path = find_ini(folder);

	arena_init(&wording->arena);
	wording->dialect = (struct ini_dialect){
		.first_section = "exhibit", .keys = list_keys(&wording->arena), .blank = ""};
	wording->ini = path ? ini_editor_open(path, &wording->dialect, &(struct error){0}) : NULL;

	const char *languages = wording_value(wording, "exhibit", "languages");

	wording->language = languages
				    ? arena_keep(&wording->arena,
						 g_strndup(languages, strcspn(languages, ",; \n")))
				    : "en";
	return wording;
}

void wording_destroy(struct wording *wording)
{
	ini_editor_destroy(wording->ini);
	arena_finish(&wording->arena);
	g_free(wording);
}

const char *wording_value(const struct wording *wording, const char *section, const char *key)
{
	if (!wording->ini)
		return NULL;

	const char *value = ini_editor_get(wording->ini, (struct ini_address){section, key, NULL});

	if (!value)
		value = ini_editor_get(wording->ini,
				       (struct ini_address){section, key, wording->language});
	return value && *value ? value : NULL;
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
