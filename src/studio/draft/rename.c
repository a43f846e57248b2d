/* Changes what a part's file says of it: its name, or its kind. */
#include "exhibit/names.h"
#include "studio/draft/filenames.h"
#include "studio/draft/keys.h"
#include "studio/draft/mentions.h"
#include "studio/draft/operations.h"

#include <string.h>

/* As a browser sent it, but clean. NULL after a refusal. */
static char *clean_name(struct change *change, const char *name, bool is_heading)
{
	g_autofree char *line = name_of_file(name ? name : "");
	g_autofree char *clean = name_without_marks(line);
	const char *objection = is_heading && *clean ? NULL : filename_objection(clean);

	if (objection)
		change_refuse(change, REFUSED_INVALID, "%s", objection);
	return change_is_over(change) ? NULL : g_steal_pointer(&clean);
}

/* Either may be NULL, to stay as it is. */
static void rename_file(struct change *change, const struct surveyed_file *file, const char *name,
			const char *suffix)
{
	g_auto(filename_parts) parts = filename_split_surveyed(file);
	g_autofree char *folder = disk_parent_of(file->path);
	g_autofree char *path = filename_join(
		folder,
		(struct filename_parts){parts.prefix, name ? (char *)name : parts.name,
					suffix ? (char *)suffix : parts.suffix, parts.extension});
	const struct surveyed_file *rival = survey_find_file(change->draft->survey, path);

	if (rival && rival != file)
		change_refuse(change, REFUSED_INVALID, "There is already a file “%s”.", path);
	change_move(change, file->path, path);
}

static bool is_place_of_picture(const struct part *part)
{
	return part->parent && part->parent->flags & PART_TAKES_PLACES &&
	       part->parent != part->activity;
}

/* The heading of `own`, which is or lies within `part`, once that has its new name. */
static char *new_heading(const char *heading, const struct part *own, const struct part *part,
			 const char *name)
{
	g_auto(GStrv) steps = g_strsplit(heading, "/", 3);
	int count = (int)g_strv_length(steps);
	bool is_top = part->type == PART_ACTIVITY || part->type == PART_MENU;
	int index = is_top ? 0 : is_place_of_picture(part) ? count - 1 : 1;
	const char *old = g_strstrip(steps[index]);
	/* Only in a section with no file does the number set the order. */
	int number = part->type == PART_ACTIVITY && !part->file && own == part
			     ? (int)(name_without_number(old) - old)
			     : 0;
	/* A lone picture is an object of its activity's name. */
	bool is_lone = part->type == PART_ACTIVITY && part->file &&
		       part->file->type == FILE_PICTURE &&
		       (own->flags & PART_IS_FIXED || (count == 3 && is_place_of_picture(own)));
	g_autofree char *step = g_strdup_printf("%.*s%s", number, old, name);
	const char *parts[] = {steps[0], steps[1], count > 2 ? steps[2] : NULL, NULL};

	parts[index] = step;
	if (is_lone && count > 1)
		parts[1] = name;
	if (own == part && index == 1)
		parts[2] = NULL;
	return g_strjoinv("/", (char **)parts);
}

/* A bin's items and a menu's activities do not have its name in their headings. */
static bool has_name_in_heading(const struct part *own, const struct part *part)
{
	return own == part || own->activity == part ||
	       (own->parent == part && is_place_of_picture(own));
}

static void rename_headings(struct change *change, const struct survey *seen,
			    const struct part *part, const char *name)
{
	for (int i = 1; i < document_length(change->document); i++) {
		const struct part *own = block_part(change, seen, i);

		if (!own || !has_name_in_heading(own, part))
			continue;

		g_autofree char *heading =
			part->type == PART_STRAY
				? g_strdup(name)
				: new_heading(document_block(change->document, i)->heading, own,
					      part, name);

		document_rename(change->document, i, heading);
	}
}

/* A stray section may take the name of what it was meant for, and the other way round. */
static void refuse_if_taken(struct change *change, const struct survey *seen,
			    const struct part *part, const char *section, const char *name)
{
	const struct part *rival = survey_find(seen, section);

	if (rival && rival != part && rival->type != PART_STRAY && part->type != PART_STRAY)
		change_refuse(change, REFUSED_INVALID, "Something else is already named “%s”.",
			      name);
}

static void rename_part(struct change *change, const struct survey *seen, const struct part *part,
			const char *wanted)
{
	if (part->flags & PART_IS_FIXED)
		change_refuse(change, REFUSED_INVALID, "“%s” cannot be renamed here.", part->name);

	g_autofree char *name = clean_name(change, wanted, part->type == PART_STRAY);

	if (!name)
		return;

	g_autofree char *section = part->type == PART_STRAY
					   ? g_strdup(name)
					   : new_heading(part->section, part, part, name);
	bool is_top = part->type == PART_ACTIVITY || part->type == PART_MENU;
	g_autoptr(GHashTable) renamed = g_hash_table_new(NULL, NULL);

	refuse_if_taken(change, seen, part, is_top ? name : section, name);
	change->extent = EXTENT_SHAPE;
	change_set_label(change, "Rename “%s” to “%s”", part->name, name);
	change_set_subjects(change, part->section, is_top ? name : section);
	if (g_str_equal(name, part->name))
		return;
	for (int i = 0; i < seen->file_count; i++)
		if (seen->files[i].owner == part)
			rename_file(change, &seen->files[i], name, NULL);
	g_hash_table_insert(renamed, (void *)part, name);
	mentions_follow_files(change, seen);
	mentions_follow_names(change, seen, renamed);
	rename_headings(change, seen, part, name);
}

void operation_rename(struct change *change, const char *section, const char *name)
{
	const struct survey *seen = change_is_over(change) ? NULL : change_survey(change);
	const struct part *part = seen ? change_find(change, seen, section) : NULL;

	if (part)
		rename_part(change, seen, part, name);
}

/* The kiosk finds "Serif-Bold.ttf" by the name of "Serif-Regular.ttf", so that ending stays. */
static void rename_font(struct change *change, const struct surveyed_file *font, const char *name)
{
	static const char *const styles[] = {"-Regular", "-Bold", "-Italic", "-BoldItalic"};
	g_auto(filename_parts) parts = filename_split_surveyed(font);
	g_autofree char *folder = disk_parent_of(font->path);
	g_autofree char *family = g_strdup(name);
	const struct surveyed_file *members[G_N_ELEMENTS(styles)] = {font};
	bool has_styles = false;

	for (size_t i = 1; g_str_has_suffix(parts.name, *styles) && i < G_N_ELEMENTS(styles); i++) {
		g_autofree char *stem = g_strndup(parts.name, strlen(parts.name) - strlen(*styles));
		g_autofree char *path = filename_join(
			folder, (struct filename_parts){parts.prefix, stem, (char *)styles[i],
							parts.extension});

		members[i] = survey_find_file(change->draft->survey, path);
		has_styles |= members[i] != NULL;
	}
	if (has_styles && g_str_has_suffix(family, *styles))
		family[strlen(family) - strlen(*styles)] = '\0';
	for (size_t i = 0; i < G_N_ELEMENTS(styles); i++) {
		g_autofree char *own = g_strconcat(family, has_styles ? styles[i] : "", NULL);

		if (members[i])
			rename_file(change, members[i], own, NULL);
	}
}

void operation_rename_file(struct change *change, const char *path, const char *name)
{
	const struct survey *seen = change_is_over(change) ? NULL : change_survey(change);
	const struct surveyed_file *file = seen ? change_find_file(change, seen, path) : NULL;

	if (file && file->owner) {
		rename_part(change, seen, file->owner, name);
		return;
	}

	g_autofree char *clean = file ? clean_name(change, name, false) : NULL;

	if (!clean)
		return;

	g_auto(filename_parts) parts = filename_split_surveyed(file);

	change_set_label(change, "Rename “%s” to “%s”", disk_name_of(file->path), clean);
	if (*parts.extension && g_str_has_suffix(clean, parts.extension))
		clean[strlen(clean) - strlen(parts.extension)] = '\0';
	if (file->type == FILE_FONT)
		rename_font(change, file, clean);
	else
		rename_file(change, file, clean, NULL);
	mentions_follow_files(change, seen);
}

static bool is_not_taken(const void *keys, const struct ini_editor *block,
			 const struct ini_entry *entry)
{
	(void)block;
	return keys_find_anywhere(entry->key) &&
	       !key_set_find(*(const struct key_set *)keys, entry->key);
}

/* Whether a kind has a use for an object's section. */
static bool keeps_object(const struct activity_kind *kind, const struct part *object)
{
	if (!kind->object_keys || object->type == PART_QUESTION)
		return kind->has_section_objects;
	if (object->type != PART_PLACE)
		return true;

	bool is_lone = object->activity->file && object->activity->file->type == FILE_PICTURE;

	return keys_find(kind->object_keys, "at") &&
	       (is_lone || kind->is_collection == object->kind->is_collection);
}

static void comment_out_leftovers(struct change *change, const struct survey *seen,
				  const struct part *activity, const struct activity_kind *kind)
{
	for (int i = document_length(change->document) - 1; i > 0; i--) {
		const struct part *part = block_part(change, seen, i);

		if (!part || part->activity != activity || part->type == PART_STRAY)
			continue;

		struct key_set keys = keys_of(part->type, kind);
		bool stays = part == activity || keeps_object(kind, part);

		document_comment_out(change->document, i, stays ? is_not_taken : NULL, &keys);
	}
}

void operation_change_kind(struct change *change, const char *section, const char *kind_name)
{
	const struct survey *seen = change_is_over(change) ? NULL : change_survey(change);
	const struct part *part = seen ? change_find(change, seen, section) : NULL;
	const struct activity_kind *kind = kind_named(kind_name);

	if (!part)
		return;
	if (!kind || part->type != PART_ACTIVITY || !kind_suits(kind, part)) {
		change_refuse(change, REFUSED_INVALID, "“%s” cannot become that kind of activity.",
			      part->name);
		return;
	}

	g_autofree char *type = blocks_get(change->document, section_of(seen, part), "type", "");
	g_autofree char *suffix = g_strconcat(".", kind->name, NULL);

	change->extent = EXTENT_SHAPE;
	change_set_label(change, "Change “%s” to %s", part->name, kind->name);
	change_set_subject(change, part->section);
	if (*type)
		blocks_set(change, section_of(seen, part), "type", "", kind->name);
	if (kind == part->kind)
		return;
	if (part->file)
		rename_file(change, part->file, NULL, suffix);
	mentions_follow_files(change, seen);
	comment_out_leftovers(change, seen, part, kind);
}
