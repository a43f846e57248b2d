#include "update/level.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "update/filenames.h"

static bool is_film(const struct source_item *item)
{
	return item->kind != ITEM_FOLDER && filename_kind(item->name) == FILENAME_FILM;
}

static bool is_art(const struct source_item *item)
{
	enum filename_kind kind = filename_kind(item->name);

	return item->kind != ITEM_FOLDER && kind != FILENAME_OTHER && kind != FILENAME_SHORTCUT &&
	       kind != FILENAME_FILM;
}

/* What cannot be listed may hold some, and is complained of when it is read. */
static bool holds(struct source *source, const char *folder,
		  bool (*is_sought)(const struct source_item *item), int depth)
{
	g_autoptr(GArray) items = depth <= SOURCE_MAX_DEPTH ? source_list(source, folder) : NULL;
	bool found = !items;

	for (guint i = 0; !found && i < items->len; i++)
		found = is_sought(item_at(items, i));
	for (guint i = 0; !found && i < items->len; i++) {
		g_autofree char *path = g_build_filename(folder, item_at(items, i)->name, NULL);

		found = item_at(items, i)->kind == ITEM_FOLDER &&
			holds(source, path, is_sought, depth + 1);
	}
	return found;
}

char *level_path(const struct level *level, const struct source_item *item)
{
	return g_build_filename(level->path, item->name, NULL);
}

struct source *level_open_zip(const struct level *level, const struct source_item *zip,
			      struct error *error)
{
	g_autofree char *path = g_build_filename(level->source->path, level->path, zip->name, NULL);

	if (filename_kind(zip->name) != FILENAME_ZIP)
		error_describe(error, "the kiosk unpacks only .zip files: unpack this on your "
				      "computer, and copy the folder instead");
	else if (level->source->type == &zipped_source)
		error_describe(error, "this is a zip file inside a zip file: unzip both on your "
				      "computer, and copy the folder instead");
	else
		return source_open(&zipped_source, path, error);
	return NULL;
}

static bool may_pack(const struct level *level, const struct source_item *archive,
		     bool (*is_sought)(const struct source_item *item))
{
	struct source *zip = level_open_zip(level, archive, &(struct error){0});
	bool may = !zip || holds(zip, "", is_sought, 0);

	source_unref(zip);
	return may;
}

/* With no prefix, Photoshop's layers start with an underscore too. */
static bool is_set_aside(const char *name)
{
	return filename_is_makers(name) ||
	       (name[0] == '_' && !name_split_export(name, &(struct export_name){0}));
}

static void sort_item(struct level *level, const struct source_item *item)
{
	g_autofree char *path = level_path(level, item);
	enum filename_kind kind = filename_kind(item->name);

	if (item->kind == ITEM_FOLDER) {
		if (holds(level->source, path, is_art, 0))
			g_ptr_array_add(level->folders, (void *)item);
	} else if (kind == FILENAME_INI) {
		if (!level->ini || g_ascii_strcasecmp(item->name, INI_NAME) == 0)
			level->ini = item;
	} else if (kind == FILENAME_PICTURE || kind == FILENAME_LAYERED) {
		g_ptr_array_add(level->pictures, (void *)item);
	} else if ((kind == FILENAME_ZIP || kind == FILENAME_ARCHIVE) &&
		   may_pack(level, item, is_art)) {
		g_ptr_array_add(level->archives, (void *)item);
	}
}

/* Sticks are sold with a film on them, and people keep their own there. So films and recordings
 * stand for an exhibit only where nothing else does. */
static void sort_film(struct level *level, const struct source_item *item, bool is_alone)
{
	g_autofree char *path = level_path(level, item);
	GPtrArray *list = NULL;

	if (is_film(item))
		list = level->pictures;
	else if (item->kind == ITEM_FOLDER && !g_ptr_array_find(level->folders, item, NULL) &&
		 holds(level->source, path, is_film, 0))
		list = level->folders;
	else if (is_alone && filename_kind(item->name) == FILENAME_ZIP &&
		 may_pack(level, item, is_film))
		list = level->archives;
	level->has_films |= list && !is_alone;
	level->has_background |=
		is_film(item) && g_ascii_strncasecmp(name_without_number(item->name), "background.",
						     strlen("background.")) == 0;
	if (list && is_alone)
		g_ptr_array_add(list, (void *)item);
}

static int compare_naturally(const void *a, const void *b)
{
	return name_compare((*(struct source_item *const *)a)->name,
			    (*(struct source_item *const *)b)->name);
}

bool level_init(struct level *level, struct source *source, const char *path)
{
	*level = (struct level){.source = source,
				.path = g_strdup(path),
				.pictures = g_ptr_array_new(),
				.folders = g_ptr_array_new(),
				.archives = g_ptr_array_new()};
	level->items = source_list(source, path);
	if (!level->items)
		return false;
	for (guint i = 0; i < level->items->len; i++)
		if (!is_set_aside(item_at(level->items, i)->name))
			sort_item(level, item_at(level->items, i));

	bool has_no_art = !level->ini && !level->pictures->len && !level->folders->len &&
			  !level->archives->len;

	for (guint i = 0; i < level->items->len; i++)
		if (!is_set_aside(item_at(level->items, i)->name))
			sort_film(level, item_at(level->items, i), has_no_art);
	g_ptr_array_sort(level->pictures, compare_naturally);
	return true;
}

bool level_enter(struct level *level, const struct level *outer, const struct source_item *folder)
{
	g_autofree char *path = level_path(outer, folder);

	return level_init(level, outer->source, path);
}

void level_finish(struct level *level)
{
	g_clear_pointer(&level->items, g_array_unref);
	g_ptr_array_unref(level->pictures);
	g_ptr_array_unref(level->folders);
	g_ptr_array_unref(level->archives);
	g_free(level->path);
}

const struct source_item *level_find_proper(const struct level *level)
{
	for (guint i = 0; i < level->folders->len; i++) {
		const struct source_item *folder = level->folders->pdata[i];

		if (g_ascii_strcasecmp(folder->name, PROPER_NAME) == 0)
			return folder;
	}
	return NULL;
}

bool level_holds_ini(const struct level *level, const struct source_item *folder)
{
	g_autofree char *path = level_path(level, folder);
	g_autoptr(GArray) items = source_list(level->source, path);

	for (guint i = 0; items && i < items->len; i++)
		if (filename_kind(item_at(items, i)->name) == FILENAME_INI)
			return true;
	return false;
}
