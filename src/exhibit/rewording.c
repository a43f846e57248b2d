#include "exhibit/rewording.h"

#include "exhibit/ini.h"
#include "exhibit/values.h"

struct parsed_ini {
	struct arena arena;
	struct findings findings;
	struct ini_section *sections;
	bool is_readable;
};

struct rewording {
	const struct exhibit *exhibit;
	GPtrArray *keys;         /* the name of every key, and then NULL */
	struct parsed_ini first; /* what the exhibit was opened from */
	GHashTable *values;      /* the exhibit's, by their lines in that */
};

struct new_words {
	struct value *value;
	const char *text;
};

static void parsed_ini_init(struct parsed_ini *parsed, const GPtrArray *keys, const char *text)
{
	struct ini_file file = {.shown = INI_NAME,
				.name = INI_NAME,
				.draft = text,
				.arena = &parsed->arena,
				.findings = &parsed->findings};

	arena_init(&parsed->arena);
	findings_init(&parsed->findings, 1);
	parsed->is_readable =
		ini_read(&file, NULL, "exhibit", (const char **)keys->pdata, &parsed->sections);
}

static void parsed_ini_finish(struct parsed_ini *parsed)
{
	findings_finish(&parsed->findings);
	arena_finish(&parsed->arena);
}

static void note_values(struct rewording *rewording, const struct settings *settings)
{
	for (struct value *value = settings_values(settings); value; value = value->next)
		g_hash_table_insert(rewording->values, GINT_TO_POINTER(value->line), value);
}

struct rewording *rewording_create(struct exhibit *exhibit, const struct exhibit_schema *schema,
				   const char *ini)
{
	struct rewording *rewording = g_new0(struct rewording, 1);

	*rewording = (struct rewording){.exhibit = exhibit,
					.keys = g_ptr_array_new_null_terminated(1, NULL, TRUE),
					.values = g_hash_table_new(NULL, NULL)};
	for (const struct key_table *table =
		     schema_key_tables(schema, settings_arena(exhibit->settings));
	     table->keys; table++)
		keys_list(table->keys, rewording->keys);
	parsed_ini_init(&rewording->first, rewording->keys, ini);
	note_values(rewording, exhibit->settings);
	note_values(rewording, exhibit->labels);
	for (int i = 0; i < exhibit->submenu_count; i++)
		note_values(rewording, exhibit->submenus[i]->settings);
	for (int i = 0; i < exhibit->activity_count; i++) {
		note_values(rewording, exhibit->activities[i].settings);
		for (int j = 0; j < exhibit->activities[i].object_count; j++)
			note_values(rewording, exhibit->activities[i].objects[j].settings);
	}
	return rewording;
}

void rewording_destroy(struct rewording *rewording)
{
	if (!rewording)
		return;
	parsed_ini_finish(&rewording->first);
	g_hash_table_unref(rewording->values);
	g_ptr_array_unref(rewording->keys);
	g_free(rewording);
}

/* A date also puts a gallery in order. */
static bool is_only_words(const struct key *key, const char *text)
{
	return key->kind == VALUE_TEXT && *text && !value_names_file(key, text) &&
	       strcmp(key->name, "date") != 0;
}

static bool compare_entries(const struct rewording *rewording, const struct ini_entry *first,
			    const struct ini_entry *now, GArray *changes)
{
	for (; first && now; first = first->next, now = now->next) {
		struct value *value =
			g_hash_table_lookup(rewording->values, GINT_TO_POINTER(first->line));
		struct new_words change = {.value = value, .text = now->value};

		if (strcmp(first->key, now->key) != 0 ||
		    g_strcmp0(first->language, now->language) != 0)
			return false;
		if (strcmp(value ? value->text : first->value, now->value) == 0)
			continue;
		if (!value || !is_only_words(value->key, value->text) ||
		    !is_only_words(value->key, now->value))
			return false;
		g_array_append_val(changes, change);
	}
	return !first && !now;
}

static bool compare_sections(const struct rewording *rewording, const struct ini_section *now,
			     GArray *changes)
{
	const struct ini_section *first = rewording->first.sections;

	for (; first && now; first = first->next, now = now->next)
		if (strcmp(first->name, now->name) != 0 ||
		    !compare_entries(rewording, first->entries, now->entries, changes))
			return false;
	return !first && !now;
}

enum rewording_result rewording_apply(struct rewording *rewording, const char *ini,
				      struct reworded *last)
{
	g_autoptr(GArray) changes = g_array_new(FALSE, FALSE, sizeof(struct new_words));
	struct arena *arena = settings_arena(rewording->exhibit->settings);
	struct parsed_ini now;

	parsed_ini_init(&now, rewording->keys, ini);

	bool is_enough = now.is_readable && rewording->first.is_readable &&
			 compare_sections(rewording, now.sections, changes);

	for (guint i = 0; is_enough && i < changes->len; i++) {
		const struct new_words *change = &g_array_index(changes, struct new_words, i);

		*last = (struct reworded){.text = arena_keep_text(arena, g_strdup(change->text))};
		while (last->text[last->same] == change->value->text[last->same])
			last->same++;
		change->value->text = last->text;
	}
	parsed_ini_finish(&now);
	if (!is_enough)
		return REWORDING_NOT_ENOUGH;
	return changes->len ? REWORDING_DONE : REWORDING_NEEDLESS;
}
