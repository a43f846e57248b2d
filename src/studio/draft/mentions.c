#include "studio/draft/mentions.h"

#include "exhibit/names.h"
#include "exhibit/sources.h"
#include "exhibit/values.h"
#include "studio/draft/filenames.h"
#include "studio/draft/keys.h"

#include <string.h>

struct file_follower {
	struct change *change;
	const struct survey *seen;
	GHashTable *moved; /* the new path, or NULL, by the old; both are the step's own */
	GHashTable *stems; /* the files that move, by stem_key */
	bool wants_full_paths;
};

static char *stem_key(const char *path, const char *stem, bool is_exact)
{
	g_autofree char *folder = disk_parent_of(path);
	g_autofree char *folded = name_fold(stem);

	return g_strconcat(is_exact ? "=" : "~", folder, "/", folded, NULL);
}

static void note_move(struct file_follower *follower, const struct file_move *move)
{
	const struct surveyed_file *file =
		survey_find_file(follower->seen, move->paths[SIDE_BEFORE]);

	if (!file)
		return;
	g_hash_table_insert(follower->moved, move->paths[SIDE_BEFORE], move->paths[SIDE_AFTER]);
	if (file->type == FILE_SUBTITLES)
		return;

	g_auto(filename_parts) parts = filename_split_surveyed(file);
	g_autofree char *stem = g_strconcat(parts.prefix, parts.name, parts.suffix, NULL);
	g_autofree char *bare = g_strconcat(parts.name, parts.suffix, NULL);

	g_hash_table_insert(follower->stems, stem_key(file->path, stem, true), (void *)file);
	g_hash_table_insert(follower->stems, stem_key(file->path, bare, false), (void *)file);
	g_hash_table_insert(follower->stems, stem_key(file->path, parts.name, false), (void *)file);
}

/* Whether a file would go by that one's name. Only one that the kiosk has put to use may leave out
 * the number. */
static const struct surveyed_file *leader_named(const struct file_follower *follower,
						const struct surveyed_file *file, const char *stem)
{
	bool is_source = file->is_used && name_may_be_source(file->path);
	g_autofree char *exact = stem_key(file->path, stem, true);
	g_autofree char *loose =
		stem_key(file->path, is_source ? name_without_number(stem) : stem, false);
	const struct surveyed_file *leader = g_hash_table_lookup(follower->stems, exact);

	if (!leader && (is_source || file->type == FILE_SUBTITLES))
		leader = g_hash_table_lookup(follower->stems, loose);
	if (leader && file->type == FILE_SUBTITLES && leader->type != FILE_FILM &&
	    leader->type != FILE_SOUND)
		return NULL;
	return leader;
}

static void move_after(struct file_follower *follower, const struct surveyed_file *file,
		       const struct surveyed_file *leader, const char *ending)
{
	const char *to = g_hash_table_lookup(follower->moved, leader->path);
	const char *dot = to && leader->type != FILE_FOLDER ? strrchr(disk_name_of(to), '.') : NULL;
	g_autofree char *path =
		to ? g_strdup_printf("%.*s%s", dot ? (int)(dot - to) : (int)strlen(to), to, ending)
		   : NULL;
	GArray *moves = follower->change->step->moves;
	guint count = moves->len;

	change_move(follower->change, file->path, path);
	if (moves->len > count)
		note_move(follower, moves_at(moves, count));
}

/* "launch.fr.srt" and "launch.mp4.srt" go with "launch.mp4". */
static void follow_namesake(struct file_follower *follower, const struct surveyed_file *file)
{
	if (file->type == FILE_FOLDER || file->owner || file->is_named ||
	    g_hash_table_contains(follower->moved, file->path))
		return;

	g_autofree char *name = name_of_file(disk_name_of(file->path));
	g_autofree char *stem = g_strdup(name);

	for (char *dot; (dot = strrchr(stem, '.'));) {
		*dot = '\0';

		const struct surveyed_file *leader = leader_named(follower, file, stem);

		if (leader)
			move_after(follower, file, leader, name + (dot - stem));
		if (leader || file->type != FILE_SUBTITLES)
			return;
	}
}

/* Where a file will be, to g_free; NULL if it is deleted. */
static char *new_path_of(const struct file_follower *follower, const char *path)
{
	g_autofree char *start = g_strdup(path);
	void *to;

	while (!g_hash_table_lookup_extended(follower->moved, start, NULL, &to)) {
		char *slash = strrchr(start, '/');

		if (!slash)
			return g_strdup(path);
		*slash = '\0';
	}
	return to ? g_strconcat(to, path + strlen(start), NULL) : NULL;
}

static bool is_written_from_top(const char *value, const char *path)
{
	g_autofree char *name = value_unquote(value);
	g_autofree char *written = ini_fold_heading(g_strdelimit(name, "\\", '/'));
	g_autofree char *clean = name_of_file(path);
	g_autofree char *whole = ini_fold_heading(clean);

	return g_str_equal(written, whole);
}

/* A path may also start from the folder of the section's activity or menu. */
static bool still_leads_there(const struct file_follower *follower,
			      const struct file_reference *reference, const char *value,
			      const char *to)
{
	const struct part *holder =
		reference->part->activity ? reference->part->activity : reference->part;
	const char *own = holder->file ? holder->file->path : NULL;
	g_autofree char *moved = own ? new_path_of(follower, own) : NULL;

	if (!own || is_written_from_top(value, reference->path))
		return g_str_equal(to, reference->path);
	if (follower->wants_full_paths)
		return false;
	if (!disk_path_is_within(reference->path, own) || holder->file->type != FILE_FOLDER)
		return g_str_equal(to, reference->path) && g_strcmp0(moved, own) == 0;
	return moved && disk_path_is_within(to, moved) && !strstr(value, "..") &&
	       g_str_equal(to + strlen(moved), reference->path + strlen(own));
}

static void follow_reference(const struct file_follower *follower,
			     const struct file_reference *reference, const GArray *blocks)
{
	struct change *change = follower->change;
	g_autofree char *to = new_path_of(follower, reference->path);
	g_autofree char *shown = to ? name_of_file(to) : NULL;

	for (guint i = 0; blocks && i < blocks->len; i++) {
		int index = g_array_index(blocks, int, i);
		g_autoptr(ini_editor) block = document_open(change->document, index);
		const char *value = ini_editor_get(
			block, (struct ini_address){reference->heading, reference->key,
						    reference->language});

		if (value && *value && !(to && still_leads_there(follower, reference, value, to)))
			block_set(change, index, reference->key, reference->language, shown);
	}
}

/* The indexes of the blocks, by folded heading. */
static GHashTable *index_blocks(const struct ini_document *document)
{
	GHashTable *table = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
						  (GDestroyNotify)g_array_unref);

	for (int i = 0; i < document_length(document); i++) {
		const char *folded = document_block(document, i)->folded;

		if (!g_hash_table_contains(table, folded))
			g_hash_table_insert(table, g_strdup(folded),
					    g_array_new(FALSE, FALSE, sizeof i));
		g_array_append_val((GArray *)g_hash_table_lookup(table, folded), i);
	}
	return table;
}

void mentions_follow_files(struct change *change, const struct survey *seen)
{
	g_autoptr(GHashTable) moved = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	g_autoptr(GHashTable) blocks = index_blocks(change->document);
	struct file_follower follower = {change, seen, moved, stems};

	/* Whatever it says of these files would be left pointing at nothing. */
	if (change->draft->ini.problem)
		change_refuse(change, REFUSED_INVALID, "%s.", change->draft->ini.problem);
	for (guint i = 0; i < change->step->moves->len; i++)
		note_move(&follower, moves_at(change->step->moves, i));
	/* Subtitles come second, as their film may itself only follow a picture. */
	for (int pass = 0; pass < 2; pass++)
		for (int i = 0; i < seen->file_count; i++)
			if ((seen->files[i].type == FILE_SUBTITLES) == pass)
				follow_namesake(&follower, &seen->files[i]);
	for (int i = 0; g_hash_table_size(moved) && i < seen->reference_count; i++)
		follow_reference(&follower, &seen->references[i],
				 g_hash_table_lookup(blocks, seen->references[i].heading));
}

void mentions_write_paths_in_full(struct change *change, const struct survey *seen,
				  GHashTable *leaving)
{
	g_autoptr(GHashTable) moved = g_hash_table_new(g_str_hash, g_str_equal);
	g_autoptr(GHashTable) blocks = index_blocks(change->document);
	struct file_follower follower = {change, seen, moved, .wants_full_paths = true};

	for (int i = 0; i < seen->reference_count; i++)
		if (part_is_among(seen->references[i].part, leaving))
			follow_reference(&follower, &seen->references[i],
					 g_hash_table_lookup(blocks, seen->references[i].heading));
}

char *mentions_quote(const char *name)
{
	g_autofree char *bare = value_unquote(name);
	bool needs_marks = !g_str_equal(bare, name) || strstr(name, " ;") || strstr(name, " # ");

	return needs_marks ? g_strconcat("\"", name, "\"", NULL) : g_strdup(name);
}

struct name_follower {
	struct change *change;
	const struct survey *seen;
	GHashTable *renamed;
	const struct part *part; /* whose key it is */
	enum referent referent;
};

static const struct part *find_named(const struct name_follower *follower, const char *name)
{
	g_autofree char *bare = name_fold(name);
	const char *start =
		follower->referent == REFERS_TO_OBJECTS ? follower->part->activity->name : NULL;

	if (!start && g_str_has_suffix(bare, ".menu"))
		*strrchr(bare, '.') = '\0';
	for (const char *own = bare, *last = NULL; own != last;
	     last = own, own = name_without_number(bare)) {
		g_autofree char *section =
			start ? g_strconcat(start, "/", own, NULL) : g_strdup(own);
		g_autofree char *menu = g_strconcat(own, ".menu", NULL);
		bool wants_menu =
			follower->referent == REFERS_TO_MENUS || name_ends_in(name, "menu");
		const struct part *part =
			!start && wants_menu ? survey_find(follower->seen, menu) : NULL;

		part = part ? part : survey_find(follower->seen, section);
		if (part && part->type != PART_STRAY)
			return part;
	}
	return NULL;
}

/* Returns whether any is renamed. */
static bool list_new_names(const struct name_follower *follower, const struct value *value,
			   GString *list)
{
	const char *one[] = {value->string, NULL};
	bool is_list = value->key->kind == VALUE_NAMES, differs = false;

	for (const char *const *name = is_list ? value->names : one; *name; name++) {
		const struct part *part = find_named(follower, *name);
		bool is_renamed = g_hash_table_contains(follower->renamed, part);
		const char *now = is_renamed ? g_hash_table_lookup(follower->renamed, part) : *name;
		g_autofree char *quoted = now ? mentions_quote(now) : NULL;
		g_auto(GStrv) pieces = value_split(now ? now : "", ",;");

		differs |= is_renamed;
		if (is_list && g_strv_length(pieces) > 1)
			change_refuse(
				follower->change, REFUSED_INVALID,
				"This name is in the list “%s”, so it cannot hold a comma or a semicolon.",
				value->key->name);
		if (quoted)
			g_string_append_printf(list, "%s%s", list->len ? ", " : "", quoted);
	}
	return differs;
}

static void follow_entry(struct name_follower *follower, int index, const struct ini_entry *entry)
{
	struct value value = {
		.key = key_set_find(keys_of(follower->part->type, follower->part->kind),
				    entry->key),
		.text = entry->value};
	g_autoptr(GString) list = g_string_new(NULL);
	struct arena arena;

	follower->referent = key_referent(value.key);
	if (follower->referent == REFERS_TO_NOTHING || follower->referent == REFERS_TO_LANGUAGES)
		return;
	arena_init(&arena);
	if (value_parse(&value, &arena, &(struct error){0}) &&
	    list_new_names(follower, &value, list)) {
		/* With no list at all, what was being kept out of the attract loop would come in.
		 */
		const char *empty = follower->referent == REFERS_TO_ACTIVITIES ? "none" : NULL;

		block_set(follower->change, index, entry->key, entry->language,
			  list->len ? list->str : empty);
	}
	arena_finish(&arena);
}

static bool may_name_parts(const struct part *part)
{
	struct key_set keys = keys_of(part->type, part->kind);

	for (int i = 0; i < 2; i++)
		for (const struct key *key = keys.tables[i]; key && key->name; key++)
			if (key_referent(key) != REFERS_TO_NOTHING)
				return true;
	return false;
}

void mentions_follow_names(struct change *change, const struct survey *seen, GHashTable *renamed)
{
	struct name_follower follower = {change, seen, renamed};

	for (int i = 0; i < document_length(change->document); i++) {
		follower.part = block_part(change, seen, i);
		if (!follower.part || !may_name_parts(follower.part))
			continue;

		g_autoptr(ini_editor) block = document_open(change->document, i);

		for (const struct ini_entry *entry = document_entries(block); entry;
		     entry = entry->next)
			follow_entry(&follower, i, entry);
	}
}
