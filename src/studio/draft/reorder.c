/* Moves parts among their siblings, or to another parent. Files are ordered by the numbers at the
 * start of their names, and questions and places by where their sections stand. */
#include "studio/draft/reorder.h"

#include "exhibit/names.h"
#include "studio/draft/filenames.h"
#include "studio/draft/mentions.h"
#include "studio/draft/operations.h"

#include <stdlib.h>
#include <string.h>

enum { HIGHEST_NUMBER = 999 };

struct part_move {
	struct change *change;
	const struct survey *seen;
	const struct part *parent, *before;
	const struct part *first; /* of those that move, which are siblings; or NULL */
	GHashTable *moving;
};

/* The next that moves, from `part` on. */
static const struct part *next_moving(const struct part_move *move, const struct part *part)
{
	while (part && !g_hash_table_contains(move->moving, part))
		part = part->next;
	return part;
}

/* What takes a number: a file, or else the heading of an activity that has none. */
struct numbered {
	const struct surveyed_file *file;
	const struct part *part;
	int number;
};

static struct numbered *numbered_at(const GArray *list, guint index)
{
	return &g_array_index(list, struct numbered, index);
}

static char *sort_key(const struct numbered *item)
{
	if (!item->file)
		return name_fold(item->part->name);

	g_auto(filename_parts) parts = filename_split_surveyed(item->file);
	g_autofree char *stem = g_strconcat(parts.name, parts.suffix, NULL);

	return name_fold(stem);
}

/* A number has at most three digits. In a longer list, a run that is in order by name shares one.
 */
static bool choose_numbers(GArray *list)
{
	g_autofree char *last = NULL;
	int number = 0;

	for (guint i = 0; i < list->len; i++) {
		char *key = sort_key(numbered_at(list, i));

		number += list->len <= HIGHEST_NUMBER || !last || name_compare(last, key) >= 0;
		numbered_at(list, i)->number = number;
		g_free(last);
		last = key;
	}
	return number <= HIGHEST_NUMBER;
}

static char *prefix_of(const GArray *list, guint index)
{
	return g_strdup_printf("%0*d ", list->len > 99 ? 3 : 2, numbered_at(list, index)->number);
}

static void number_files(const struct part_move *move, GArray *list, const char *folder)
{
	if (!choose_numbers(list))
		change_refuse(
			move->change, REFUSED_INVALID,
			"There are too many here to put in any order. Share them among several activities.");
	for (guint i = 0; i < list->len; i++) {
		const struct surveyed_file *file = numbered_at(list, i)->file;

		if (!file)
			continue;

		g_auto(filename_parts) parts = filename_split_surveyed(file);

		g_free(parts.prefix);
		parts.prefix = prefix_of(list, i);

		g_autofree char *path = filename_join(folder, parts);

		change_move(move->change, file->path, path);
	}
	mentions_follow_files(move->change, move->seen);
}

static void add_numbered(GArray *list, const struct surveyed_file *file, const struct part *part)
{
	struct numbered item = {file, part};

	g_array_append_val(list, item);
}

/* A file's folder says which menu it is in, so only a section needs the key. */
static void set_menu_keys(const struct part_move *move, const GArray *list)
{
	g_autofree char *menu =
		move->parent->type == PART_MENU ? mentions_quote(move->parent->name) : NULL;

	for (guint i = 0; i < list->len; i++) {
		const struct part *part = numbered_at(list, i)->part;

		if (part->type == PART_ACTIVITY)
			blocks_set(move->change, section_of(move->seen, part), "menu", "",
				   part->file ? NULL : menu);
	}
}

static void number_headings(const struct part_move *move, const GArray *list)
{
	g_autoptr(GHashTable) headings = g_hash_table_new_full(NULL, NULL, NULL, g_free);

	for (guint i = 0; i < list->len; i++) {
		const struct part *part = numbered_at(list, i)->part;
		g_autofree char *prefix = prefix_of(list, i);

		if (!part->file)
			g_hash_table_insert(headings, (void *)part,
					    g_strconcat(prefix, part->name, NULL));
	}
	for (int i = 1; i < document_length(move->change->document); i++) {
		const char *heading =
			g_hash_table_lookup(headings, block_part(move->change, move->seen, i));

		if (heading)
			document_rename(move->change->document, i, heading);
	}
}

/* With no part to move, it only numbers them. Returns how many there are. */
static int move_on_menu(const struct part_move *move)
{
	g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct numbered));

	for (const struct part *child = move->parent->first_child;; child = child->next) {
		for (const struct part *part = child == move->before ? move->first : NULL; part;
		     part = next_moving(move, part->next))
			add_numbered(list, part->file, part);
		if (!child)
			break;
		if (!move->first || !g_hash_table_contains(move->moving, child))
			add_numbered(list, child->file, child);
	}
	number_files(move, list, move->parent->file ? move->parent->file->path : "");
	set_menu_keys(move, list);
	number_headings(move, list);
	return (int)list->len;
}

/* -1 if it has none. */
static int number_on_menu(const struct change *change, const struct survey *seen,
			  const struct part *part)
{
	if (part->file) {
		g_auto(filename_parts) parts = filename_split_surveyed(part->file);

		return *parts.prefix ? (int)strtol(parts.prefix, NULL, 10) : -1;
	}

	int index = blocks_next(change->document, section_of(seen, part), 0);
	const char *heading = index < 0 ? "" : document_block(change->document, index)->heading;

	return name_without_number(heading) != heading ? (int)strtol(heading, NULL, 10) : -1;
}

char *reorder_prefix_for_last(struct change *change, const struct survey *seen,
			      const struct part *page)
{
	int highest = 0;

	for (const struct part *child = page->first_child; child; child = child->next) {
		int number = number_on_menu(change, seen, child);

		if (number < 0 || number == HIGHEST_NUMBER) {
			highest = move_on_menu(&(struct part_move){change, seen, .parent = page});
			break;
		}
		highest = MAX(highest, number);
	}
	return g_strdup_printf("%02d ", MIN(highest + 1, HIGHEST_NUMBER));
}

void reorder_pin_sections(struct change *change, const struct survey *seen, GHashTable *leaving)
{
	const struct part *last = NULL;
	bool is_last_loose = false;

	for (const struct part *part = seen->parts; part < seen->parts + seen->part_count; part++) {
		if (part->type != PART_ACTIVITY || g_hash_table_contains(leaving, part))
			continue;

		bool is_loose = !part->file && number_on_menu(change, seen, part) < 0;

		if (last && is_loose != is_last_loose)
			blocks_ensure(change, section_of(seen, is_loose ? last : part));
		last = part;
		is_last_loose = is_loose;
	}
}

static bool lies_in(const struct surveyed_file *file, const char *folder)
{
	g_autofree char *parent = disk_parent_of(file->path);

	return g_str_equal(parent, folder);
}

/* A gallery's pictures may lie in folders of their own, so one goes beside its new neighbour. */
static char *folder_for_object(const struct part_move *move, const struct surveyed_file *file)
{
	if (move->before && move->before->file && move->first->kind->is_collection)
		return disk_parent_of(move->before->file->path);
	for (int i = 0; i < move->seen->file_count; i++)
		if (move->seen->files[i].owner == move->parent &&
		    move->seen->files[i].type == FILE_FOLDER)
			return g_strdup(move->seen->files[i].path);
	return disk_parent_of(file->path);
}

static int compare_ranks(const void *first, const void *second)
{
	return ((const struct numbered *)first)->file->rank -
	       ((const struct numbered *)second)->file->rank;
}

static void move_object_files(const struct part_move *move)
{
	g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct numbered));
	g_autoptr(GArray) own = g_array_new(FALSE, FALSE, sizeof(struct numbered));
	const struct surveyed_file *files = move->seen->files,
				   *end = files + move->seen->file_count;
	guint place = 0;

	for (const struct surveyed_file *file = files; file < end; file++)
		if (g_hash_table_contains(move->moving, file->owner))
			add_numbered(own, file, file->owner);
	if (!own->len)
		return;

	g_autofree char *folder = folder_for_object(move, numbered_at(own, 0)->part->file);

	for (const struct surveyed_file *file = files; file < end; file++)
		if (file->rank >= 0 && !g_hash_table_contains(move->moving, file->owner) &&
		    lies_in(file, folder))
			add_numbered(list, file, file->owner);
	g_array_sort(list, compare_ranks);
	g_array_sort(own, compare_ranks);
	while (place < list->len &&
	       !(move->before && numbered_at(list, place)->part == move->before))
		place++;
	g_array_insert_vals(list, place, own->data, own->len);
	number_files(move, list, folder);
}

/* A picture's words and places go with it. */
static void move_to_collection(const struct part_move *move)
{
	struct ini_document *document = move->change->document;

	mentions_write_paths_in_full(move->change, move->seen, move->moving);
	move_object_files(move);
	for (int i = 1; i < document_length(document); i++) {
		const struct part *part = block_part(move->change, move->seen, i);
		const char *rest = strchr(document_block(document, i)->heading, '/');

		if (!rest || !part_is_among(part, move->moving))
			continue;

		g_autofree char *heading = g_strconcat(move->parent->name, rest, NULL);

		document_rename(document, i, heading);
	}
}

/* Above the first block of `before`, or else beneath the last of its siblings. */
static int place_of_section(const struct part_move *move)
{
	const struct ini_document *document = move->change->document;
	int place = move->before && !move->before->file
			    ? blocks_next(document, section_of(move->seen, move->before), 0)
			    : -1;

	for (int i = document_length(document) - 1; place < 0 && i > 0; i--) {
		const struct part *part = block_part(move->change, move->seen, i);

		if (part && part->parent == move->parent)
			place = i + 1;
	}
	return place;
}

static void move_section(const struct part_move *move, const struct part *part)
{
	struct ini_document *document = move->change->document;
	struct section_key section = section_of(move->seen, part);
	int place = place_of_section(move);

	for (int i; (i = blocks_next(document, section, place)) > 0; place++)
		document_move(document, i, place);
	for (int i = place - 1; i > 0; i--)
		if (block_part(move->change, move->seen, i) == part) {
			if (i != place - 1)
				document_move(document, i, place);
			place--;
		}
}

static bool is_in_menu(const struct part *part)
{
	return part->type == PART_ACTIVITY || part->type == PART_MENU;
}

static bool is_other_collection(const struct part *parent, const struct part *part)
{
	return part->type == PART_OBJECT && part->file && parent->type == PART_ACTIVITY &&
	       parent != part->activity && parent->kind == part->kind &&
	       part->kind->is_collection && parent->file && parent->file->type == FILE_FOLDER;
}

static bool may_hold(const struct part *parent, const struct part *part)
{
	if (is_in_menu(part))
		return (parent->type == PART_EXHIBIT || parent->type == PART_MENU) &&
		       !part_is_within(parent, part);
	if (parent == part->parent || is_other_collection(parent, part))
		return true;
	return part->file && !(part->flags & PART_IS_GROUP) && parent->activity == part->activity &&
	       (parent == part->activity || parent->flags & PART_IS_GROUP);
}

/* To g_free. */
static char *section_afterwards(const struct part_move *move, const struct part *part)
{
	return is_other_collection(move->parent, part)
		       ? g_strconcat(move->parent->section, "/", part->name, NULL)
		       : g_strdup(part->section);
}

static void check_move(const struct part_move *move, const struct part *part)
{
	g_autofree char *section = section_afterwards(move, part);
	const struct part *rival = survey_find(move->seen, section);

	if (!may_hold(move->parent, part))
		change_refuse(move->change, REFUSED_INVALID, "“%s” cannot go into “%s”.",
			      part->name, move->parent->name);
	else if (is_other_collection(move->parent, part) && rival && rival->type != PART_STRAY)
		change_refuse(move->change, REFUSED_INVALID,
			      "“%s” already has a picture named “%s”. Rename one of them first.",
			      move->parent->name, part->name);
	else if (move->before && move->before->parent != move->parent)
		change_refuse(move->change, REFUSED_CONFLICT, "“%s” is no longer in “%s”.",
			      move->before->name, move->parent->name);
}

/* Returns the parent that they share; NULL after a refusal, or if there are none. */
static const struct part *choose_moving(const struct part_move *move, const char *const *sections)
{
	const struct part *home = NULL, *part;

	for (; *sections && (part = change_find(move->change, move->seen, *sections)); sections++) {
		if (part->flags & PART_IS_FIXED || !part->parent || (home && home != part->parent))
			change_refuse(move->change, REFUSED_INVALID, "“%s” cannot be moved here.",
				      part->name);
		home = part->parent;
		g_hash_table_add(move->moving, (void *)part);
	}
	return change_is_over(move->change) ? NULL : home;
}

static bool is_in_place(const struct part_move *move)
{
	const struct part *part = move->first;

	for (guint left = g_hash_table_size(move->moving); left; left--, part = part->next)
		if (!g_hash_table_contains(move->moving, part))
			return false;
	return move->parent == move->first->parent && part == move->before;
}

static void describe_move(const struct part_move *move)
{
	g_autofree char *section = section_afterwards(move, move->first);
	guint others = g_hash_table_size(move->moving) - 1;

	move->change->extent = EXTENT_SHAPE;
	if (others)
		change_set_label(move->change, "Move “%s” and %u more", move->first->name, others);
	else
		change_set_label(move->change, "Move “%s”", move->first->name);
	change_set_subjects(move->change, move->first->section, section);
}

static void move_parts(const struct part_move *move)
{
	if (is_in_menu(move->first)) {
		move_on_menu(move);
	} else if (is_other_collection(move->parent, move->first)) {
		move_to_collection(move);
	} else {
		move_object_files(move);
		for (const struct part *part = move->first; part;
		     part = next_moving(move, part->next))
			if (!part->file)
				move_section(move, part);
	}
}

void operation_move(struct change *change, const char *const *sections, const char *parent,
		    const char *before)
{
	if (change_is_over(change))
		return;

	g_autoptr(GHashTable) moving = g_hash_table_new(NULL, NULL);
	struct part_move move = {change, change_survey(change), .moving = moving};
	const struct part *home = choose_moving(&move, sections);

	if (!home)
		return;
	move.first = next_moving(&move, home->first_child);
	move.parent = parent ? change_find(change, move.seen, parent) : home;
	move.before = before ? change_find(change, move.seen, before) : NULL;
	for (const struct part *part = move.first; part && !change_is_over(change);
	     part = next_moving(&move, part->next))
		check_move(&move, part);
	if (!move.first || change_is_over(change))
		return;
	while (move.before && g_hash_table_contains(moving, move.before))
		move.before = move.before->next;
	describe_move(&move);
	if (!is_in_place(&move))
		move_parts(&move);
}
