/* Marks the files that keys name, such as a logo or a card's photo, so that they do not also become
 * activities or layers. */
#include "exhibit/loader.h"

#include "exhibit/names.h"
#include "exhibit/values.h"

#include <string.h>

struct references {
	struct exhibit_loader *loader;
	GHashTable *described;    /* the folded headings */
	GHashTable *unreferenced; /* the folded headings that some unreferenced entry would have */
	GHashTable *illustrated;  /* the folded headings of sections that name a picture */
	GPtrArray *referenced;
};

static char *fold_heading(const char *activity, const char *object)
{
	g_autofree char *heading = g_strconcat(name_without_number(activity), "/",
					       object ? name_without_number(object) : "", NULL);

	return name_fold(heading);
}

/* The file or folder of the activity to which an entry would belong. */
static const struct entry *activity_entry(const struct entry *entry)
{
	while (!entry->parent->is_menu)
		entry = entry->parent;
	return entry;
}

/* The heading that would describe this entry, if it were an activity or a layer. */
static char *heading_of(const struct exhibit_loader *loader, const struct entry *entry)
{
	const struct entry *top = activity_entry(entry);
	const struct activity_kind *kind;
	g_autofree char *activity = loader_activity_name(loader, top, &kind);

	return fold_heading(activity, top == entry ? NULL : entry_layer_name(entry));
}

/* A film may be both on a card and in the menu, if it has a section of its own. A recording, or a
 * film that its own section names, is only ever what the key makes it. */
static bool may_also_play(const struct references *references, const struct entry *file,
			  const struct heading *heading)
{
	if (file->kind != ENTRY_FILM)
		return false;

	g_autofree char *own = heading_of(references->loader, file);
	g_autofree char *naming = fold_heading(heading->activity, heading->object);

	return !g_str_equal(own, naming);
}

static void mark_playable(struct references *references, struct entry *file,
			  const struct heading *heading)
{
	if (!may_also_play(references, file, heading))
		g_ptr_array_remove(references->referenced, file);
	else if (!file->referenced)
		g_ptr_array_add(references->referenced, file);
	file->referenced = file->accounted_for = true;
}

static void mark_file(struct references *references, struct entry *file, const struct key *key)
{
	g_autoptr(GPtrArray) styles = key->kind == VALUE_FONT ? entry_font_styles(file) : NULL;

	for (guint i = 0; styles && i < styles->len; i++)
		((struct entry *)styles->pdata[i])->accounted_for = true;
	file->accounted_for = true;
	if ((key->kind == VALUE_PICTURE || key->may_name_picture) && !file->referenced) {
		file->referenced = true;
		g_ptr_array_add(references->referenced, file);
	}
}

struct entry *loader_folder_near(const struct exhibit_loader *loader, const struct heading *heading)
{
	struct entry *folder = names_lookup(loader->folders, heading->activity);

	return folder ? folder : loader_find_menu(loader, heading->activity);
}

static void mark_section_files(struct references *references, const struct heading *heading)
{
	struct exhibit_loader *loader = references->loader;
	struct entry *near = loader_folder_near(loader, heading);

	g_hash_table_add(references->described, fold_heading(heading->activity, heading->object));
	for (const struct ini_entry *line = heading->section->entries; line; line = line->next) {
		const struct key *key = loader_find_key(loader, line->key);

		if (!key || !value_names_file(key, line->value))
			continue;

		g_autofree char *name = value_unquote(line->value);
		struct entry *file = entry_find(loader->root, near, name, NULL);

		if (!file)
			continue;
		if (entry_is_playable(file))
			mark_playable(references, file, heading);
		else
			mark_file(references, file, key);
		if (key->kind == VALUE_PICTURE)
			g_hash_table_add(references->illustrated,
					 fold_heading(heading->activity, heading->object));
		file->is_photo |= heading->object && near && activity_entry(file) == near;
	}
}

/* Whether a section of its name is about this film or recording, and not about a picture of that
 * name which a key names. That is so if the section names a picture. */
static bool stands_in_for_picture(const struct references *references, const struct entry *entry)
{
	if (!entry_is_playable(entry) || entry_is_set_aside(entry) || !entry->parent->is_menu)
		return false;

	g_autofree char *heading = heading_of(references->loader, entry);

	return g_hash_table_contains(references->illustrated, heading);
}

static void list_unreferenced(struct references *references, struct entry *folder)
{
	GPtrArray *children = entry_children(folder);

	for (guint i = 0; i < children->len; i++) {
		struct entry *entry = children->pdata[i];

		if (entry->is_menu) {
			list_unreferenced(references, entry);
		} else if (entry_is_art(entry) || stands_in_for_picture(references, entry)) {
			g_hash_table_add(references->unreferenced,
					 heading_of(references->loader, entry));
			list_unreferenced(references, entry);
		}
	}
}

/* A picture with a section of its own is meant to be played, unless the section is about another
 * file of the same name. */
static void release_described(struct references *references)
{
	list_unreferenced(references, references->loader->root);
	for (guint i = 0; i < references->referenced->len; i++) {
		struct entry *file = references->referenced->pdata[i];
		g_autofree char *heading = heading_of(references->loader, file);

		if (g_hash_table_contains(references->described, heading) &&
		    !g_hash_table_contains(references->unreferenced, heading))
			file->referenced = false;
	}
}

static GHashTable *new_name_table(void)
{
	return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

void loader_mark_referenced_files(struct exhibit_loader *loader)
{
	g_autoptr(GHashTable) described = new_name_table();
	g_autoptr(GHashTable) unreferenced = new_name_table();
	g_autoptr(GHashTable) illustrated = new_name_table();
	g_autoptr(GPtrArray) referenced = g_ptr_array_new();
	struct references references = {.loader = loader,
					.described = described,
					.unreferenced = unreferenced,
					.illustrated = illustrated,
					.referenced = referenced};

	for (guint i = 0; i < loader->entries->len; i++) {
		struct entry *entry = loader->entries->pdata[i];
		const struct activity_kind *kind;
		g_autofree char *name = loader_activity_name(loader, entry, &kind);

		if (entry->kind == ENTRY_FOLDER)
			g_hash_table_insert(loader->folders, name_fold(name), entry);
		else if (entry->parent->submenu &&
			 (entry_is_art(entry) || entry_is_playable(entry)) &&
			 !names_lookup(loader->folders, name))
			g_hash_table_insert(loader->folders, name_fold(name), entry->parent);
	}
	for (guint i = 0; i < loader->headings->len; i++)
		mark_section_files(&references, loader_heading(loader, i));
	if (referenced->len)
		release_described(&references);
}
