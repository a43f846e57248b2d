#include "studio/intake/merge.h"

#include "exhibit/names.h"
#include "studio/draft/keys.h"
#include "studio/draft/mentions.h"

static char *name_of_menu(const char *path)
{
	g_auto(filename_parts) parts = filename_split(path, true, NAMES_ACTIVITY);

	return g_strdup(parts.name);
}

/* A picture that only [exhibit] names, such as a logo, must not start to play. */
static void put_entry(struct placer *placer, const struct surveyed_file *file, const char *folder)
{
	g_auto(filename_parts) name = filename_split_surveyed(file);
	g_autofree char *aside = g_build_filename(folder, SET_ASIDE_FOLDER, NULL);
	const struct part *owner = file->owner;

	if (owner && owner->type == PART_MENU) {
		merge_menu(placer, file, folder, name);
		return;
	}
	/* Otherwise a dot in its name would make it pass for a file. */
	if (owner && owner->kind && file->type == FILE_FOLDER && !*name.suffix &&
	    strchr(name.name, '.')) {
		g_free(name.suffix);
		name.suffix = g_strconcat(".", owner->kind->name, NULL);
	}
	placer_put(placer, (struct file_placing){
				   file, owner || *disk_name_of(file->path) == '_' ? folder : aside,
				   name, owner ? "" : NULL});
}

static int rank_of(const struct surveyed_file *file)
{
	return file->owner ? 0 : *disk_name_of(file->path) == '_' ? 1 : 2;
}

/* Activities keep their names first, and a folder of the exhibit's own may be the very one that the
 * rest is set aside in. */
static void put_entries(struct placer *placer, const char *from, const char *to)
{
	const struct survey *arrived = placer->plan->seen;

	for (int rank = 0; rank < 3; rank++)
		for (int i = 0; i < arrived->file_count; i++) {
			const struct surveyed_file *file = &arrived->files[i];

			if (rank_of(file) != rank || !g_str_has_prefix(file->path, from))
				continue;

			g_autofree char *parent = disk_parent_of(file->path);

			if (g_str_equal(parent, from) &&
			    g_ascii_strcasecmp(file->path, INI_NAME) != 0 &&
			    !g_hash_table_contains(placer->plan->endings, file) &&
			    (placer->plan->has_ini || file->type != FILE_OTHER))
				put_entry(placer, file, to);
		}
}

const char *merge_menu(struct placer *placer, const struct surveyed_file *menu, const char *folder,
		       struct filename_parts name)
{
	const struct part *part = menu ? menu->owner : placer->plan->seen->parts;
	const char *path = placer_put(placer, (struct file_placing){NULL, folder, name, ""});

	g_hash_table_replace(placer->sections, g_strdup(part->section), name_of_menu(path));
	if (menu)
		g_hash_table_replace(placer->paths, g_strdup(menu->path), g_strdup(path));
	put_entries(placer, menu ? menu->path : "", path);
	return path;
}

static gboolean is_same_name(void *key, void *given, void *name)
{
	g_autofree char *first = name_fold(given);
	g_autofree char *second = name_fold(name);

	(void)key;
	return g_str_equal(first, second);
}

/* A page or a quiz has no file to be named by. */
static void name_section(struct placer *placer, const struct part *part)
{
	char *name = g_strdup(part->name);

	for (int number = 2; survey_find(placer->seen, name) ||
			     g_hash_table_find(placer->sections, is_same_name, name);
	     number++) {
		g_free(name);
		name = g_strdup_printf(g_ascii_isdigit(*part->name) ? "%s-%d" : "%s %d", part->name,
				       number);
	}
	if (!g_str_equal(name, part->name))
		g_ptr_array_add(placer->renamed, g_strdup(name));
	g_hash_table_replace(placer->sections, g_strdup(part->section), name);
}

struct merger {
	struct placer *placer;
	const struct survey *arrived;
	struct ini_document *document; /* the arrival's */
	GHashTable *references;        /* paths, by reference_key */
	bool brackets; /* the draft's first language is one of its own, but not its first */
};

static char *reference_key(const char *heading, const char *key, const char *language)
{
	return g_strjoin("\n", heading, key, language ? language : "", NULL);
}

static void set_in_block(const struct merger *merger, int index, const char *key,
			 const char *language, const char *value)
{
	struct error error;

	if (!document_set(merger->document, index, (struct ini_address){NULL, key, language}, value,
			  &error))
		change_refuse(merger->placer->change, REFUSED_INVALID, "%s.", error.message);
}

static void follow_files(const struct merger *merger, int index)
{
	g_autoptr(ini_editor) block = document_open(merger->document, index);

	for (const struct ini_entry *entry = document_entries(block); entry; entry = entry->next) {
		g_autofree char *key =
			reference_key(document_block(merger->document, index)->folded, entry->key,
				      entry->language);
		const char *old = g_hash_table_lookup(merger->references, key);
		g_autofree char *path = old ? placer_path(merger->placer, old) : NULL;
		g_autofree char *shown = path ? name_of_file(path) : NULL;

		if (shown)
			set_in_block(merger, index, entry->key, entry->language, shown);
	}
}

static void follow_menu(const struct merger *merger, int index, const struct part *part)
{
	g_autoptr(ini_editor) block = document_open(merger->document, index);
	const char *heading = document_block(merger->document, index)->heading;
	g_autofree char *menu = placer_section(merger->placer, part->parent->section);
	g_autofree char *quoted = menu ? mentions_quote(menu) : NULL;

	if (!part->file || ini_editor_get(block, (struct ini_address){heading, "menu"}))
		set_in_block(merger, index, "menu", NULL, quoted);
}

static bool is_in_first_language(const void *data, const struct ini_editor *block,
				 const struct ini_entry *entry)
{
	const struct merger *merger = data;
	const struct key *key = keys_find_anywhere(entry->key);
	struct ini_address address = {ini_editor_sections(block)->name, entry->key,
				      merger->arrived->languages[0]};

	if (!key || entry->language || !key_takes_language(key) || ini_editor_get(block, address))
		return false;
	/* A recording with no translation serves every language, so it stays as it is. */
	address.language = merger->placer->seen->languages[0];
	return !key_names_file(key) || ini_editor_get(block, address);
}

/* A number in the heading of a page or a quiz is its place in the menu. */
static void follow_name(const struct merger *merger, int index, const struct part *part)
{
	const char *old = document_block(merger->document, index)->heading;
	g_autofree char *section = placer_section(merger->placer, part->section);
	int number_length = part->file ? 0 : (int)(name_without_number(old) - old);

	if (!section || g_str_equal(section, part->section))
		return;

	g_autofree char *heading = g_strdup_printf("%.*s%s", number_length, old, section);

	document_rename(merger->document, index, heading);
}

static void take_titles(const struct merger *merger, int index, const char *menu)
{
	g_autoptr(ini_editor) block = document_open(merger->document, index);
	const char *first = merger->brackets ? merger->arrived->languages[0] : NULL;

	for (const struct ini_entry *entry = document_entries(block); entry; entry = entry->next)
		if (g_str_equal(entry->key, "title"))
			change_set(merger->placer->change, menu, "title",
				   entry->language ? entry->language : first, entry->value);
}

/* Returns its text, to g_free, or NULL if it is left behind. */
static char *adapt_block(const struct merger *merger, int index, const char *menu)
{
	const struct part *part = survey_find_folded(
		merger->arrived, document_block(merger->document, index)->folded);

	if (part && part->type == PART_EXHIBIT)
		take_titles(merger, index, menu);
	if (!index || !part || part->type == PART_EXHIBIT || part->type == PART_LABELS)
		return NULL;
	if (part->type == PART_STRAY)
		return document_as_comments(merger->document, index);
	follow_files(merger, index);
	if (part->type == PART_ACTIVITY)
		follow_menu(merger, index, part);
	if (merger->brackets)
		document_add_language(merger->document, index, merger->arrived->languages[0],
				      is_in_first_language, merger);
	follow_name(merger, index, part);
	return g_strdup(document_block(merger->document, index)->text);
}

static void append_ini(struct change *change, GString *added)
{
	g_autofree char *old = change_ini(change);
	const char *line_end = change->document->line_end;

	g_string_replace(added, "\r\n", "\n", 0);
	g_string_replace(added, "\n", line_end, 0);

	g_autofree char *text =
		g_strconcat(old, g_str_has_suffix(old, "\n") || !*old ? "" : line_end,
			    *old ? line_end : "", added->str, NULL);

	if (!g_utf8_validate(added->str, -1, NULL))
		change_refuse(change, REFUSED_INVALID,
			      "Its " INI_NAME
			      " is not in UTF-8. Save it as UTF-8, and add it again.");
	else if (strlen(text) > (size_t)INI_MAX_MEGABYTES << 20)
		change_refuse(change, REFUSED_INVALID,
			      "Together, the two exhibits have over %d MB of words.",
			      INI_MAX_MEGABYTES);
	else if (added->len)
		change_set_ini(change, text);
}

static void merge_ini(struct placer *placer, const char *menu)
{
	const struct survey *arrived = placer->plan->seen;
	const char *first = placer->seen->languages[0];
	g_autoptr(ini_document) document = document_parse(placer->plan->ini, keys_dialect());
	g_autoptr(GHashTable) references =
		g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	const struct merger merger = {placer, arrived, document, references,
				      g_strv_contains(arrived->languages + 1, first)};
	g_autoptr(GString) added = g_string_new(NULL);

	for (const struct file_reference *one = arrived->references;
	     one < arrived->references + arrived->reference_count; one++)
		g_hash_table_replace(references,
				     reference_key(one->heading, one->key, one->language),
				     (char *)one->path);
	for (int i = 0; i < document_length(document); i++) {
		g_autofree char *text = adapt_block(&merger, i, menu);

		g_string_append(added, text ? text : "");
	}
	append_ini(placer->change, added);
}

const char *merge_exhibit(struct placer *placer)
{
	const struct survey *arrived = placer->plan->seen;
	g_auto(filename_parts) name = {placer_next_prefix(placer, ""),
				       filename_from_words(arrived->parts[0].title, "More"),
				       g_strdup(".menu"), g_strdup("")};
	const char *path = merge_menu(placer, NULL, placer_menu_folder(placer), name);
	g_autofree char *menu = name_of_menu(path);

	for (int i = 0; i < arrived->part_count; i++)
		if (arrived->parts[i].type == PART_ACTIVITY && !arrived->parts[i].file)
			name_section(placer, &arrived->parts[i]);
	merge_ini(placer, menu);
	change_set_label(placer->change, "Add the exhibit “%s”", arrived->parts[0].title);
	change_set_subjects(placer->change, placer->menu->section, menu);
	return path;
}
