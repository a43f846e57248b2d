#include "studio/draft/keys.h"

#include "kiosk/kiosk.h"
#include "media/language.h"

struct known_keys {
	struct arena arena;
	const struct key_table *tables;
	struct ini_dialect dialect;
};

static void *gather(void *data)
{
	struct known_keys *known = data;
	GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);

	arena_init(&known->arena);
	known->tables = schema_key_tables(kiosk_schema(), &known->arena);
	for (const struct key_table *table = known->tables; table->keys; table++)
		keys_list(table->keys, names);
	known->dialect = (struct ini_dialect){
		.first_section = "exhibit", .keys = (const char **)g_ptr_array_free(names, FALSE)};
	return known;
}

static const struct known_keys *known_keys(void)
{
	static struct known_keys known;
	static GOnce once = G_ONCE_INIT;

	return g_once(&once, gather, &known);
}

const struct key_table *keys_tables(void)
{
	return known_keys()->tables;
}

const struct ini_dialect *keys_dialect(void)
{
	return &known_keys()->dialect;
}

struct key_set keys_of(enum part_type type, const struct activity_kind *kind)
{
	const struct key_table *tables = keys_tables();

	switch (type) {
	case PART_EXHIBIT:
		return (struct key_set){{tables[SECTION_EXHIBIT].keys}};
	case PART_LABELS:
		return (struct key_set){{tables[SECTION_LABELS].keys}};
	case PART_MENU:
		return (struct key_set){{tables[SECTION_SUBMENU].keys}};
	case PART_ACTIVITY:
		return (struct key_set){{tables[SECTION_ACTIVITY].keys, kind ? kind->keys : NULL}};
	case PART_STRAY:
		return (struct key_set){0};
	default:
		return (struct key_set){
			{tables[SECTION_OBJECT].keys, kind ? kind->object_keys : NULL}};
	}
}

const struct key *key_set_find(struct key_set set, const char *name)
{
	const struct key *common = keys_find(set.tables[0], name);

	return common ? common : keys_find(set.tables[1], name);
}

const struct key *keys_find_anywhere(const char *name)
{
	const struct key *key = NULL;

	for (const struct key_table *table = keys_tables(); table->keys && !key; table++)
		if (table->section != SECTION_LABELS)
			key = keys_find(table->keys, name);
	return key;
}

enum referent key_referent(const struct key *key)
{
	static const struct {
		const char *name;
		enum referent referent;
	} rows[] = {{"attract", REFERS_TO_ACTIVITIES},
		    {"menu", REFERS_TO_MENUS},
		    {"match", REFERS_TO_OBJECTS},
		    {"bins", REFERS_TO_OBJECTS},
		    {"languages", REFERS_TO_LANGUAGES}};

	for (size_t i = 0; key && key->kind != VALUE_TEXT && i < G_N_ELEMENTS(rows); i++)
		if (g_str_equal(key->name, rows[i].name))
			return rows[i].referent;
	return REFERS_TO_NOTHING;
}

bool kind_suits(const struct activity_kind *kind, const struct part *activity)
{
	if (kind == activity->kind)
		return true;
	if (!activity->file)
		return kind->needs_no_pictures;
	if (activity->file->type == FILE_FILM || activity->file->type == FILE_SOUND)
		return kind->films == FILMS_WHOLE ||
		       (kind->films == FILMS_AS_PIECES && activity->file->type == FILE_FILM);
	/* One picture has no loose pieces, and is a collection only for the places on it. */
	if (activity->file->type == FILE_PICTURE && kind->is_loose)
		return false;
	if (activity->file->type != FILE_FOLDER && kind->is_collection &&
	    !keys_find(kind->object_keys, "at"))
		return false;
	return kind->films != FILMS_WHOLE && !kind->needs_no_pictures;
}

/* A font with no brackets is for every language, and not only for the first. */
char *key_language(const struct key *key, const char *written, const char *first_language)
{
	g_autofree char *code = written ? language_code(written) : NULL;

	if (g_strcmp0(code, first_language) == 0 &&
	    (!key || (key_takes_language(key) && key->kind != VALUE_FONT)))
		return g_strdup("");
	return g_strdup(code ? code : written ? written : "");
}
