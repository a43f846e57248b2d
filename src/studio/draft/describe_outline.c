#include "exhibit/names.h"
#include "kiosk/kiosk.h"
#include "studio/draft/descriptions.h"
#include "studio/draft/keys.h"
#include "ui/labels.h"

static void set_strings(struct json_object *object, const char *key, const char *const *strings)
{
	struct json_object *list = json_set_array(object, key);

	for (; *strings; strings++)
		json_append_string(list, *strings);
}

static void set_flag(struct json_object *node, const char *key, bool is_set)
{
	if (is_set)
		json_set_bool(node, key, true);
}

static void describe_node(struct json_object *node, const struct part *part)
{
	static const char *const types[] = {
		[PART_EXHIBIT] = "exhibit", [PART_LABELS] = "labels",
		[PART_MENU] = "menu",       [PART_ACTIVITY] = "activity",
		[PART_OBJECT] = "object",   [PART_QUESTION] = "question",
		[PART_PLACE] = "place",     [PART_STRAY] = "stray"};

	json_set_string(node, "section", part->section);
	json_set_string(node, "type", types[part->type]);
	json_set_string(node, "name", part->name);
	json_set_string(node, "title", part->title);
	json_set_string(node, "kind",
			part->type == PART_ACTIVITY && part->kind ? part->kind->name : NULL);
	json_set_string(node, "path", part->file ? part->file->path : NULL);
	json_set_string(node, "picture", part->picture);
	if (part->size.width) {
		struct json_object *size = json_set_array(node, "size");

		json_object_array_add(size, json_object_new_int(part->size.width));
		json_object_array_add(size, json_object_new_int(part->size.height));
	}
	set_flag(node, "broken", part->flags & PART_IS_BROKEN);
	set_flag(node, "fixed", part->flags & PART_IS_FIXED);
	set_flag(node, "takesPlaces", part->flags & PART_TAKES_PLACES);
	set_flag(node, "takesObjects", part->flags & PART_IS_GROUP);
	if (*part->gaps)
		set_strings(node, "gaps", part->gaps);
}

static void describe_tree(struct json_object *node, const struct part *part)
{
	bool has_list = part->first_child || part->type == PART_EXHIBIT || part->type == PART_MENU;

	describe_node(node, part);

	struct json_object *children = has_list ? json_set_array(node, "children") : NULL;

	for (const struct part *child = part->first_child; child; child = child->next)
		describe_tree(json_append_object(children), child);
}

struct json_object *describe_outline(const struct survey *seen)
{
	struct json_object *outline = json_object_new_object();
	struct json_object *sections = json_set_array(outline, "straySections");
	struct json_object *files = json_set_array(outline, "strayFiles");

	set_strings(outline, "languages", seen->languages);
	describe_tree(json_set_object(outline, "exhibit"), &seen->parts[PART_EXHIBIT]);
	describe_tree(json_set_object(outline, "labels"), &seen->parts[PART_LABELS]);
	for (int i = 0; i < seen->part_count; i++)
		if (seen->parts[i].type == PART_STRAY)
			describe_node(json_append_object(sections), &seen->parts[i]);
	for (int i = 0; i < seen->file_count; i++)
		if (!seen->files[i].is_used && seen->files[i].type != FILE_FOLDER)
			json_append_string(files, seen->files[i].path);
	json_set_string(outline, "problem", seen->problem);
	return outline;
}

const char *describe_file_type(enum file_type type)
{
	static const char *const types[] = {
		[FILE_PICTURE] = "picture", [FILE_LAYERED] = "layered",     [FILE_FILM] = "film",
		[FILE_SOUND] = "sound",     [FILE_SUBTITLES] = "subtitles", [FILE_FONT] = "font",
		[FILE_OTHER] = "other",     [FILE_FOLDER] = "folder"};

	return types[type];
}

struct json_object *describe_files(const struct survey *seen)
{
	struct json_object *all = json_object_new_object();
	struct json_object *list = json_set_array(all, "files");

	for (const struct surveyed_file *file = seen->files; file < seen->files + seen->file_count;
	     file++) {
		if (file->type == FILE_FOLDER)
			continue;

		struct json_object *object = json_append_object(list);

		json_set_string(object, "path", file->path);
		json_set_string(object, "type", describe_file_type(file->type));
		json_set_integer(object, "bytes", file->bytes);
		json_set_bool(object, "used", file->is_used);
	}
	return all;
}

static void set_by_language(struct json_object *table, const char *key, const char *language,
			    const char *text)
{
	struct json_object *languages = json_object_at(table, key);

	if (text)
		json_set_string(languages ? languages : json_set_object(table, key), language,
				text);
}

static char *language_of(const struct survey *seen, const struct part *part, const char *key,
			 const char *written)
{
	return key_language(key_set_find(keys_of(part->type, part->kind), key), written,
			    seen->languages[0]);
}

static void describe_values(struct json_object *values, const struct survey *seen,
			    const struct ini_document *document, const struct part *part)
{
	for (int i = 0; (i = blocks_next(document, section_of(seen, part), i)) >= 0; i++) {
		g_autoptr(ini_editor) block = document_open(document, i);

		for (const struct ini_entry *entry = document_entries(block); entry;
		     entry = entry->next) {
			g_autofree char *language =
				language_of(seen, part, entry->key, entry->language);
			bool is_rival =
				json_string_at(json_object_at(values, entry->key), language);
			g_autofree char *winner =
				is_rival ? blocks_get(document, section_of(seen, part), entry->key,
						      language)
					 : NULL;

			if (*entry->value)
				set_by_language(values, entry->key, language,
						winner ? winner : entry->value);
		}
	}
}

static void describe_defaults(struct json_object *defaults, const struct survey *seen,
			      const struct part *part)
{
	if (part->type == PART_LABELS) {
		for (const char *const *label = kiosk_schema()->labels; *label; label++)
			for (int i = 0; seen->languages[i]; i++)
				set_by_language(defaults, *label, i ? seen->languages[i] : "",
						label_built_in(*label, seen->languages[i]));
	} else if (part->type != PART_QUESTION && part->type != PART_STRAY) {
		g_autofree char *title =
			name_as_title(part->type == PART_EXHIBIT ? seen->name : part->name);

		set_by_language(defaults, "title", "", title);
	}
}

static void describe_named_files(struct json_object *files, const struct survey *seen,
				 const struct part *part)
{
	for (int i = seen->reference_count - 1; i >= 0; i--) {
		const struct file_reference *reference = &seen->references[i];

		if (reference->part != part)
			continue;

		g_autofree char *language =
			language_of(seen, part, reference->key, reference->language);

		set_by_language(files, reference->key, language, reference->path);
	}
}

struct json_object *describe_section(const struct survey *seen, const struct ini_document *document,
				     const struct part *part)
{
	struct json_object *section = json_object_new_object();
	struct json_object *names = json_set_array(section, "keys");
	struct json_object *kinds =
		part->type == PART_ACTIVITY ? json_set_array(section, "kinds") : NULL;
	struct key_set keys = keys_of(part->type, part->kind);

	describe_node(json_set_object(section, "node"), part);
	json_set_string(section, "kind", part->kind ? part->kind->name : NULL);
	for (int i = 0; i < 2; i++)
		for (const struct key *key = keys.tables[i]; key && key->name; key++)
			json_append_string(names, key->name);
	for (const struct activity_kind *const *kind = kiosk_schema()->kinds; kinds && *kind;
	     kind++)
		if (kind_suits(*kind, part))
			json_append_string(kinds, (*kind)->name);
	describe_values(json_set_object(section, "values"), seen, document, part);
	describe_defaults(json_set_object(section, "defaults"), seen, part);
	describe_named_files(json_set_object(section, "files"), seen, part);
	return section;
}

struct json_object *describe_words(GVariant *words)
{
	static const char *const names[] = {"section", "key", "language", "value"};
	struct json_object *all = json_object_new_object();
	struct json_object *list = json_set_array(all, "suggestions");

	for (gsize i = 0; words && i < g_variant_n_children(words); i++) {
		struct json_object *object = json_append_object(list);
		const char *texts[G_N_ELEMENTS(names)];

		g_variant_get_child(words, i, "(&s&s&s&s)", &texts[0], &texts[1], &texts[2],
				    &texts[3]);
		for (size_t j = 0; j < G_N_ELEMENTS(names); j++)
			json_set_string(object, names[j], texts[j]);
	}
	return all;
}
