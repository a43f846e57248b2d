#include "exhibit/sources.h"

#include "base/memory.h"
#include "exhibit/names.h"

#include <glib.h>
#include <string.h>

/* A file is a source beside a namesake of a lower rank. Every other picture has rank 0. */
static int rank_of_file(const char *file)
{
	static const char *const endings[] = {"avif apng",           "gif",      "bmp dib",
					      "jp2 jpx jpf j2k j2c", "svg svgz", "psd psb"};

	for (int i = 0; i < COUNT_OF(endings); i++)
		if (name_ends_in(file, endings[i]))
			return i + 1;
	return 0;
}

bool name_may_be_source(const char *file)
{
	return rank_of_file(file) > 0;
}

static int rank_of(const struct listed_name *name)
{
	return name->is_folder ? 0 : rank_of_file(name->file);
}

/* "01 harbour.jigsaw" is "harbour". */
static char *activity_name(const char *stem)
{
	const char *name = name_without_number(stem);
	const char *dot = strrchr(name, '.');
	bool has_suffix = dot && dot[1] && !dot[1 + strspn(dot + 1, G_CSET_a_2_z)];

	return g_strndup(name, has_suffix ? (size_t)(dot - name) : strlen(name));
}

/* A picture is preferred to a folder, which may turn out to hold none. */
static void note_key(GHashTable *exports, char *key, const struct listed_name *name)
{
	const struct listed_name *rival = g_hash_table_lookup(exports, key);

	if (!rival || rank_of(name) < rank_of(rival) || (rival->is_folder && !rank_of(name)))
		g_hash_table_insert(exports, key, (void *)name);
	else
		g_free(key);
}

/* An export often gains a number for its order. And a scene's layers are often exported to a folder
 * that is named after the file, and holds it too. */
static void note_export(GHashTable *exports, const struct listed_name *name, const char *folder)
{
	if (!folder) {
		note_key(exports, activity_name(name->stem), name);
		return;
	}
	note_key(exports, g_strdup(name->stem), name);
	note_key(exports, g_strdup(name_without_number(name->stem)), name);
	if (!name->is_folder && !rank_of(name)) {
		note_key(exports, g_strdup(folder), name);
		note_key(exports, activity_name(folder), name);
	}
}

int *sources_find_exports(const struct listed_name *names, int count, const char *folder)
{
	g_autoptr(GHashTable) exports =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	int *found = g_new(int, count);

	for (int i = 0; i < count; i++)
		if (names[i].may_be_export)
			note_export(exports, &names[i], folder);
	for (int i = 0; i < count; i++) {
		g_autofree char *key =
			folder ? g_strdup(names[i].stem) : activity_name(names[i].stem);
		const struct listed_name *export = g_hash_table_lookup(exports, key);

		found[i] =
			export && rank_of(export) < rank_of(&names[i]) ? (int)(export - names) : -1;
	}
	return found;
}
