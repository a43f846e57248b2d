#include "exhibit/starter.h"

#include "exhibit/ini.h"
#include "exhibit/suggestions.h"
#include <glib.h>
#include <string.h>

static const char introduction[] =
	"; The words and settings of this exhibit. Save this file as plain text, in UTF-8.\n"
	"; A line that starts with ; is a comment. To use a setting, remove the ; before it.\n"
	"; For a translation, list its language under [exhibit], and add a line like this one:\n"
	";   title[fr] = Le port\n"
	"; To carry a long text on to another line, start that line with a space.\n"
	"; After each change, run \"vitrine check\" on this folder.\n";

static const char labels_introduction[] =
	"\n\n; ---- Buttons and messages ----\n\n"
	"; They come in 28 languages, and \"vitrine check\" says if yours lacks them. If so, give\n"
	"; these lines to its translator, with its code in place of xx. Then put them here.\n"
	";   [exhibit/labels]\n";

struct starter_writer {
	GString *text;
	GHashTable *explained; /* keys: each is explained once, where it first comes */
	bool suggests_titles;  /* a camera's name for a file is no title to show */
	bool is_in_film;
	GHashTable *suggested; /* by section, a GPtrArray of its suggestions */
};

static void write_help(GString *text, const struct key *key)
{
	g_autofree char *values = key_describe_values(key, "");
	g_autofree char *usual = key_describe_default(key, "");

	g_string_append_printf(text, "%s; %s\n", g_str_has_suffix(text->str, "]\n") ? "" : "\n",
			       key->help);
	if (key->kind != VALUE_TEXT && strcmp(key->name, "format") != 0)
		g_string_append_printf(text, ";   (%s%s%s)\n", values,
				       *usual ? "; by default " : "", usual);
}

static void write_value(GString *text, const char *key, const char *language, const char *value)
{
	g_string_append(text, key);
	if (language)
		g_string_append_printf(text, "[%s]", language);
	g_string_append(text, " =");
	ini_print_value(text, value, "", "\n");
}

/* Returns whether there were any. */
static bool write_suggested(const struct starter_writer *writer, const struct settings *settings,
			    const struct key *key)
{
	const GPtrArray *own = g_hash_table_lookup(writer->suggested, settings_subject(settings));
	size_t before = writer->text->len;

	for (int is_translation = 0; own && is_translation <= 1; is_translation++) {
		for (guint i = 0; i < own->len; i++) {
			const struct suggestion *words = own->pdata[i];

			if (strcmp(words->key, key->name) == 0 &&
			    !!words->language == is_translation)
				write_value(writer->text, key->name, words->language, words->words);
		}
	}
	return writer->text->len > before;
}

static void write_key(struct starter_writer *writer, const struct settings *settings,
		      const struct key *key, const char *value)
{
	bool is_new =
		g_hash_table_add(writer->explained, (char *)(key->help ? key->help : key->name));
	bool is_usual = strcmp(key->name, "text") == 0 || strcmp(key->name, "type") == 0 ||
			(writer->is_in_film &&
			 (key->kind == VALUE_SUBTITLES || strcmp(key->name, "credit") == 0));
	const char *example = key->example ? key->example : key->default_value;

	if (strcmp(key->name, "title") == 0 && writer->suggests_titles) {
		example = settings_text(settings, "title", NULL);
		is_usual = true;
	} else if (strcmp(key->name, "title") == 0) {
		value = settings_text(settings, "title", NULL);
	}
	if (is_new && key->help)
		write_help(writer->text, key);
	if (write_suggested(writer, settings, key))
		return;
	if (value)
		write_value(writer->text, key->name, NULL, value);
	else if (is_new || is_usual)
		g_string_append_printf(writer->text, "; %s =%s%s\n", key->name, example ? " " : "",
				       example ? example : "");
}

/* `type` is written commented out, so that renaming the file can still change it. */
static void write_section(struct starter_writer *writer, const struct settings *settings,
			  const char *type)
{
	const struct key *key;

	for (int i = 0; (key = settings_key(settings, i)); i++) {
		struct key shown = *key;

		if (strcmp(key->name, "type") == 0)
			shown.example = type;
		write_key(writer, settings, &shown,
			  strcmp(key->name, "format") == 0 ? key->default_value : NULL);
	}
}

/* These get only a title, so that keys are explained on an object that they suit. */
static bool is_scenery_or_bin(const struct activity *activity, const struct object *object)
{
	for (int i = 0; i < activity->piece_count; i++)
		if (activity->pieces[i].group == object)
			return true;
	return object->role == ROLE_SCENERY;
}

static void write_labels(GString *text, const struct settings *labels)
{
	const struct key *key;

	g_string_append(text, labels_introduction);
	for (int i = 0; (key = settings_key(labels, i)); i++) {
		if (label_is_for_staff(key->name))
			continue;

		g_autoptr(GString) words = g_string_new(key->example);

		g_string_replace(words, "\n", "\n;     ", 0);
		g_string_append_printf(text, ";   %s[xx] = %s\n", key->name, words->str);
	}
}

static void write_activity(struct starter_writer *writer, const struct activity *activity)
{
	g_string_append_printf(writer->text, "\n\n; ---- %s: %s ----\n\n[%s]\n", activity->shown,
			       activity->kind->name, activity->name);
	writer->is_in_film = activity->kind->films == FILMS_WHOLE;
	write_section(writer, activity->settings, activity->kind->name);
	writer->is_in_film = false;
	if (activity->kind->is_collection && activity->object_count == 1)
		return;
	writer->suggests_titles = activity->kind->is_collection;
	for (int i = 0; activity->kind->object_keys && i < activity->object_count; i++) {
		const struct object *object = &activity->objects[i];

		g_string_append_printf(writer->text, "\n[%s]\n",
				       settings_subject(object->settings));
		if (is_scenery_or_bin(activity, object))
			g_string_append_printf(writer->text, "title = %s\n",
					       settings_text(object->settings, "title", NULL));
		else
			write_section(writer, object->settings, NULL);
	}
	writer->suggests_titles = false;
}

static void write_submenu(struct starter_writer *writer, const struct exhibit *exhibit,
			  const struct submenu *page)
{
	g_string_append_printf(writer->text, "\n\n; ---- %s: a page of the menu ----\n\n[%s%s]\n",
			       page->name, page->name,
			       exhibit_find(exhibit, page->name) ? ".menu" : "");
	write_section(writer, page->settings, NULL);
}

static GHashTable *group_by_section(const GArray *suggestions)
{
	GHashTable *groups =
		g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);

	for (guint i = 0; suggestions && i < suggestions->len; i++) {
		struct suggestion *suggestion = &g_array_index(suggestions, struct suggestion, i);

		if (!g_hash_table_contains(groups, suggestion->section))
			g_hash_table_insert(groups, (char *)suggestion->section, g_ptr_array_new());
		g_ptr_array_add(g_hash_table_lookup(groups, suggestion->section), suggestion);
	}
	return groups;
}

char *starter_text(const struct exhibit *exhibit, const GArray *suggestions)
{
	g_autoptr(GHashTable) suggested = group_by_section(suggestions);
	g_autoptr(GHashTable) explained = g_hash_table_new(g_str_hash, g_str_equal);
	struct starter_writer writer = {
		.text = g_string_new(introduction), .explained = explained, .suggested = suggested};

	g_string_append(writer.text, "\n[exhibit]\n");
	write_section(&writer, exhibit->settings, NULL);
	for (int i = 0; i < exhibit->submenu_count; i++)
		write_submenu(&writer, exhibit, exhibit->submenus[i]);
	for (int i = 0; i < exhibit->activity_count; i++)
		write_activity(&writer, &exhibit->activities[i]);
	write_labels(writer.text, exhibit->labels);
	return g_string_free(writer.text, FALSE);
}
