/* Adds what needs no file: a menu, a page or a quiz, a question, a place. */
#include "exhibit/names.h"
#include "studio/draft/filenames.h"
#include "studio/draft/keys.h"
#include "studio/draft/mentions.h"
#include "studio/draft/operations.h"
#include "studio/draft/reorder.h"

#include <string.h>

struct new_part {
	enum part_type type;
	const struct part *parent;
	const struct activity_kind *kind;
	const char *noun;
};

static bool is_page_of_menu(const struct part *part)
{
	return part->type == PART_EXHIBIT || part->type == PART_MENU;
}

static bool choose_type(struct new_part *part, const struct addition *addition)
{
	const struct part *parent = part->parent;

	part->kind = parent->kind;
	part->noun = addition->type;
	if (g_strcmp0(addition->type, "menu") == 0) {
		part->type = PART_MENU;
		return is_page_of_menu(parent);
	}
	if (g_strcmp0(addition->type, "activity") == 0) {
		*part = (struct new_part){PART_ACTIVITY, parent, kind_named(addition->kind),
					  addition->kind};
		return is_page_of_menu(parent) && part->kind && part->kind->needs_no_pictures;
	}
	if (g_strcmp0(addition->type, "question") == 0) {
		part->type = PART_QUESTION;
		return parent->type == PART_ACTIVITY && parent->kind &&
		       parent->kind->has_section_objects;
	}
	part->type = PART_PLACE;
	return g_strcmp0(addition->type, "place") == 0 && parent->flags & PART_TAKES_PLACES;
}

/* The places of a lone picture go straight beneath its activity. */
static char *free_section(const struct survey *seen, const struct new_part *part,
			  const struct addition *addition)
{
	const struct part *parent = part->parent;
	const char *above = is_page_of_menu(parent)         ? NULL
			    : parent->flags & PART_IS_FIXED ? parent->activity->section
							    : parent->section;
	const char *words = part->type == PART_QUESTION ? "text" : "title";
	g_autofree char *name = filename_from_words(
		addition->name ? addition->name : g_hash_table_lookup(addition->values, words),
		part->noun);
	g_autofree char *first = above ? g_strconcat(above, "/", name, NULL) : g_strdup(name);
	char *section = g_strdup(first);

	for (int number = 2; survey_find(seen, section); number++) {
		g_free(section);
		section =
			g_strdup_printf(g_ascii_isdigit(*name) ? "%s-%d" : "%s %d", first, number);
	}
	return section;
}

static void add_menu_folder(struct change *change, const struct survey *seen,
			    const struct part *parent, const char *name)
{
	g_autofree char *prefix = reorder_prefix_for_last(change, seen, parent);
	g_autofree char *folder = g_strconcat(prefix, name, ".menu", NULL);
	g_autofree char *path =
		g_build_filename(parent->file ? parent->file->path : "", folder, NULL);

	change_move(change, NULL, path);
}

/* A section with no activity's section above it would be first in the menu. */
static void add_activity(struct change *change, const struct survey *seen,
			 const struct new_part *part, struct section_key section)
{
	const struct part *last = NULL;

	for (int i = 0; i < seen->part_count; i++)
		if (seen->parts[i].type == PART_ACTIVITY)
			last = &seen->parts[i];
	if (last)
		blocks_ensure(change, section_of(seen, last));
	document_insert(change->document, document_length(change->document), section.heading);
	blocks_set(change, section, "type", "", part->kind->name);
	if (part->parent->type == PART_MENU) {
		g_autofree char *name = mentions_quote(part->parent->name);

		blocks_set(change, section, "menu", "", name);
	}
}

/* In the order of the tables. */
static void set_values(struct change *change, const struct new_part *part,
		       struct section_key section, GHashTable *values)
{
	struct key_set keys = keys_of(part->type, part->kind);
	guint count = 0;

	for (int i = 0; i < 2; i++)
		for (const struct key *key = keys.tables[i]; key && key->name; key++) {
			const char *value = g_hash_table_lookup(values, key->name);

			if (!value || g_str_equal(key->name, "type") ||
			    g_str_equal(key->name, "menu"))
				continue;
			blocks_set(change, section, key->name, "", value);
			count++;
		}
	if (count < g_hash_table_size(values))
		change_refuse(change, REFUSED_INVALID, "A new %s does not take all of those keys.",
			      part->noun);
}

static bool has_value(GHashTable *values, const char *key)
{
	const char *value = g_hash_table_lookup(values, key);

	return value && *value;
}

void operation_add(struct change *change, const struct addition *addition)
{
	const struct survey *seen = change_is_over(change) ? NULL : change_survey(change);
	struct new_part part = {.parent =
					seen ? change_find(change, seen, addition->parent) : NULL};

	if (!part.parent)
		return;
	if (!choose_type(&part, addition)) {
		change_refuse(change, REFUSED_INVALID, "That cannot be added to “%s”.",
			      part.parent->name);
		return;
	}
	if (part.type == PART_PLACE && !has_value(addition->values, "at") &&
	    !has_value(addition->values, "outline") && !has_value(addition->values, "colour"))
		change_refuse(change, REFUSED_INVALID,
			      "A place needs a marker, an outline or a colour of the map.");

	g_autofree char *heading = free_section(seen, &part, addition);
	struct section_key section = {seen, NULL, heading};

	change->extent = EXTENT_SHAPE;
	change_set_label(change, "Add “%s”", disk_name_of(heading));
	change_set_subjects(change, part.parent->section, heading);
	if (part.type == PART_MENU)
		add_menu_folder(change, seen, part.parent, heading);
	else if (part.type == PART_ACTIVITY)
		add_activity(change, seen, &part, section);
	else
		blocks_ensure(change, section);
	set_values(change, &part, section, addition->values);
}
