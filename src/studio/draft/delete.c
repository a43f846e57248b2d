/* Deletes parts and files. Their files are only moved out of the exhibit, to be kept for an undo.
 */
#include "studio/draft/mentions.h"
#include "studio/draft/operations.h"
#include "studio/draft/reorder.h"

#include <string.h>

struct deletion {
	struct change *change;
	const struct survey *seen;
	GHashTable *parts; /* each with NULL, as mentions_follow_names takes them */
	GHashTable *paths;
	const char *first_name;
	int count;
};

static void choose_part(struct deletion *deletion, const struct part *part)
{
	if (part->flags & PART_IS_FIXED)
		change_refuse(deletion->change, REFUSED_INVALID, "“%s” cannot be deleted here.",
			      part->name);
	g_hash_table_insert(deletion->parts, (void *)part, NULL);
	if (deletion->count++)
		return;
	deletion->first_name = part->name;
	change_set_subjects(deletion->change, part->section,
			    part->parent ? part->parent->section : "");
}

static void choose_file(struct deletion *deletion, const struct surveyed_file *file)
{
	if (file->owner) {
		choose_part(deletion, file->owner);
		return;
	}
	g_hash_table_add(deletion->paths, (char *)file->path);
	if (!deletion->count++)
		deletion->first_name = disk_name_of(file->path);
}

static bool is_in_chosen_folder(const struct deletion *deletion, const char *path)
{
	g_autofree char *folder = g_strdup(path);

	for (char *slash; (slash = strrchr(folder, '/'));) {
		*slash = '\0';
		if (g_hash_table_contains(deletion->paths, folder))
			return true;
	}
	return false;
}

/* Each part comes after its parent, so one pass finds all that the chosen ones hold. */
static void choose_contents(const struct deletion *deletion)
{
	for (int i = 0; i < deletion->seen->part_count; i++) {
		const struct part *part = &deletion->seen->parts[i];

		if (g_hash_table_contains(deletion->parts, part->parent) ||
		    g_hash_table_contains(deletion->parts, part->activity) ||
		    (part->file && is_in_chosen_folder(deletion, part->file->path)))
			g_hash_table_insert(deletion->parts, (void *)part, NULL);
	}
}

/* An activity may lie in a menu's folder, and yet be shown elsewhere by its `menu` key. */
static void refuse_hidden_loss(const struct deletion *deletion, const struct surveyed_file *file)
{
	const struct part *owner = file->owner;

	if (owner && owner->type == PART_ACTIVITY && !g_hash_table_contains(deletion->parts, owner))
		change_refuse(deletion->change, REFUSED_INVALID,
			      "The file of “%s” lies in that menu’s folder. Move it first.",
			      owner->name);
}

static void remove_files(const struct deletion *deletion)
{
	for (int i = 0; i < deletion->seen->file_count; i++) {
		const struct surveyed_file *file = &deletion->seen->files[i];

		if (is_in_chosen_folder(deletion, file->path)) {
			refuse_hidden_loss(deletion, file);
		} else if (g_hash_table_contains(deletion->parts, file->owner) ||
			   g_hash_table_contains(deletion->paths, file->path)) {
			g_hash_table_add(deletion->paths, (char *)file->path);
			change_move(deletion->change, file->path, NULL);
		}
	}
}

static void remove_sections(const struct deletion *deletion)
{
	struct change *change = deletion->change;
	bool removes_activity = false;

	for (int i = document_length(change->document) - 1; i > 0; i--) {
		const struct part *part = block_part(change, deletion->seen, i);

		if (!g_hash_table_contains(deletion->parts, part))
			continue;
		removes_activity |= part->type == PART_ACTIVITY;
		document_delete(change->document, i);
	}
	if (removes_activity)
		reorder_pin_sections(change, deletion->seen, deletion->parts);
}

void operation_delete(struct change *change, const char *const *sections, const char *const *paths)
{
	if (change_is_over(change))
		return;

	const struct survey *seen = change_survey(change);
	g_autoptr(GHashTable) parts = g_hash_table_new(NULL, NULL);
	g_autoptr(GHashTable) chosen = g_hash_table_new(g_str_hash, g_str_equal);
	struct deletion deletion = {change, seen, parts, chosen};
	const struct surveyed_file *file;
	const struct part *part;

	for (; *sections && (part = change_find(change, seen, *sections)); sections++)
		choose_part(&deletion, part);
	for (; *paths && (file = change_find_file(change, seen, *paths)); paths++)
		choose_file(&deletion, file);
	if (change_is_over(change) || !deletion.count)
		return;
	change->extent = EXTENT_SHAPE;
	if (deletion.count > 1)
		change_set_label(change, "Delete “%s” and %d more", deletion.first_name,
				 deletion.count - 1);
	else
		change_set_label(change, "Delete “%s”", deletion.first_name);
	choose_contents(&deletion);
	remove_files(&deletion);
	mentions_follow_files(change, seen);
	mentions_follow_names(change, seen, parts);
	remove_sections(&deletion);
}
