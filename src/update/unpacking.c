#include "update/unpacking.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"
#include "exhibit/sources.h"
#include "media/sound.h"
#include "update/copy.h"
#include "update/filenames.h"
#include "update/folder_kind.h"
#include "update/layout.h"
#include "update/placeholder.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#define GATHERED_NAME "Pictures"

struct unpacker {
	const char *folder;
	int64_t bytes_left, files_left;
	GPtrArray *left_out;
	struct error *error;
	char *top, *ini; /* of an exhibit, once one is found */
};

static void note(struct unpacker *unpacker, const char *path, const char *reason)
{
	g_autofree char *shown = name_of_file(path);

	g_ptr_array_add(unpacker->left_out, g_strdup_printf("%s: %s", shown, reason));
}

static char *free_path(const char *folder, const char *name)
{
	char *path = g_build_filename(folder, name, NULL);

	for (int number = 2; access(path, F_OK) == 0; number++) {
		g_free(path);
		path = g_strdup_printf("%s/%s %d", folder, name, number);
	}
	return path;
}

static GArray *list_top(const char *folder, struct error *error)
{
	struct source *source = source_open(&folder_source, folder, error);
	GArray *items = source ? source_list(source, "") : NULL;

	if (source && !items)
		blame_unread(error);
	source_unref(source);
	return items;
}

/* A zip file of one folder stands for that folder. */
static bool list_zip(struct tree *tree, struct source *zip, const char *name, struct error *error)
{
	g_autoptr(GArray) items = source_list(zip, "");
	const struct source_item *only = items && items->len == 1 ? item_at(items, 0) : NULL;
	g_autofree char *stem = g_strndup(name, (size_t)(strrchr(name, '.') - name));

	if (only && only->kind == ITEM_FOLDER)
		return tree_init_within(tree, zip, only->name, only->name, NULL, error);
	return tree_init_within(tree, zip, "", stem, NULL, error);
}

/* No more of a file is ever read than the size that the zip file gives for it. */
static bool admit(struct unpacker *unpacker, const struct tree *tree, struct error *error)
{
	g_autofree char *needed = g_format_size((guint64)tree->bytes);
	g_autofree char *room = g_format_size((guint64)unpacker->bytes_left);

	if (tree->bytes > unpacker->bytes_left)
		return error_set(error,
				 "this unpacks to %s, and there is room for only %s: make it "
				 "smaller, or free some space",
				 needed, room);
	if (tree->entries->len > unpacker->files_left)
		return error_set(error, "this makes over %d files: add fewer at a time", MAX_FILES);
	unpacker->bytes_left -= tree->bytes;
	unpacker->files_left -= tree->entries->len;
	return true;
}

static bool copy_out(const struct tree *tree, const char *folder, struct error *error)
{
	g_autofree char *name = g_path_get_basename(tree->folder);
	g_autofree char *to = free_path(folder, name);
	bool copied = copy_make(tree, to, &(struct observer){0}, error);

	if (!copied)
		folder_remove(to);
	return copied;
}

static void unzip(struct unpacker *unpacker, const char *name)
{
	g_autofree char *path = g_build_filename(unpacker->folder, name, NULL);
	struct error error;
	struct source *zip = source_open(&zipped_source, path, &error);
	struct tree tree = {0};

	unlink(path);
	if (!zip || !list_zip(&tree, zip, name, &error) || !admit(unpacker, &tree, &error) ||
	    !copy_out(&tree, unpacker->folder, &error))
		note(unpacker, name, error.message);
	tree_finish(&tree);
	source_unref(zip);
}

static const char *explain_placeholder(const struct tree *tree, const struct tree_entry *entry,
				       struct error *error)
{
	g_autofree char *name = g_path_get_basename(entry->path);

	(void)error;
	return filename_kind(name) == FILENAME_INI
		       ? NULL
		       : placeholder_explain(tree->source, entry->path, entry->bytes);
}

static const char *explain_damage(const struct tree *tree, const struct tree_entry *entry,
				  struct error *error)
{
	g_autofree char *path = g_build_filename(tree->source->path, entry->path, NULL);
	moment length;
	struct picture_info info;
	bool is_sound = true;

	if (name_ends_in(path, RECORDING_ENDINGS))
		is_sound = sound_probe(path, &length, error);
	else if (picture_has_extension(path) || name_ends_in(path, FILM_ENDINGS))
		is_sound = picture_probe(&(struct picture_source){.path = path}, &info, error);
	return is_sound ? NULL : error->message;
}

/* Why a file must go, or NULL. The words may be kept in `error`. */
typedef const char *file_objection(const struct tree *tree, const struct tree_entry *entry,
				   struct error *error);

static bool sift(struct unpacker *unpacker, const char *top, file_objection *objection)
{
	g_autofree char *folder = g_build_filename(unpacker->folder, top, NULL);
	struct tree tree;

	if (!tree_init(&tree, folder, unpacker->error))
		return false;
	for (guint i = 0; i < tree.entries->len; i++) {
		const struct tree_entry *entry = tree_entry(&tree, i);
		g_autofree char *path = g_build_filename(folder, entry->path, NULL);
		struct error error;
		const char *reason = entry->is_folder ? NULL : objection(&tree, entry, &error);

		if (reason) {
			note(unpacker, entry->path, reason);
			unlink(path);
		}
	}
	tree_finish(&tree);
	return true;
}

static bool unzip_all(struct unpacker *unpacker)
{
	g_autoptr(GArray) items = list_top(unpacker->folder, unpacker->error);

	for (guint i = 0; items && i < items->len; i++)
		if (item_at(items, i)->kind == ITEM_FILE && item_at(items, i)->bytes &&
		    filename_kind(item_at(items, i)->name) == FILENAME_ZIP)
			unzip(unpacker, item_at(items, i)->name);
	return items;
}

static bool is_ini(const char *path)
{
	const char *slash = strrchr(path, '/');

	return g_ascii_strcasecmp(slash ? slash + 1 : path, INI_NAME) == 0;
}

static bool holds_ini(const char *folder)
{
	struct tree tree;
	bool holds = false;

	if (tree_init(&tree, folder, &(struct error){0}))
		for (guint i = 0; i < tree.entries->len; i++)
			holds |= is_ini(tree_entry(&tree, i)->path);
	tree_finish(&tree);
	return holds;
}

/* An update takes any lone folder for the exhibit. Here it is more often one activity. */
static void judge(struct unpacker *unpacker, const struct tree *tree)
{
	struct level level;

	level_init(&level, tree->source, tree->top);
	if (level.ini && is_ini(level.ini->name))
		unpacker->ini = g_strdup(level.ini->name);
	if (unpacker->ini || (*tree->top && !filename_has_game(tree->top) &&
			      level.pictures->len + level.folders->len > 1 &&
			      folder_kind_of_level(&level) == FOLDER_EXHIBIT))
		unpacker->top = g_strdup(tree->top);
	level_finish(&level);
}

/* With an exhibit.ini somewhere, doubt over what the exhibit is must not be settled in silence. */
static bool find_exhibit(struct unpacker *unpacker)
{
	g_autoptr(GPtrArray) aside = g_ptr_array_new_with_free_func(g_free);
	struct tree tree;

	if (!layout_find(unpacker->folder, LAYOUT_PUSHED, &tree, aside, unpacker->error))
		return !holds_ini(unpacker->folder);
	if (tree.source->type == &folder_source)
		judge(unpacker, &tree);
	if (unpacker->top && !unpacker->ini && aside->len)
		g_clear_pointer(&unpacker->top, g_free);
	if (unpacker->top)
		g_ptr_array_extend_and_steal(unpacker->left_out, g_steal_pointer(&aside));
	tree_finish(&tree);
	return true;
}

static bool is_loose_picture(const struct source_item *item)
{
	return item->kind == ITEM_FILE && picture_has_extension(item->name) &&
	       !filename_has_game(item->name);
}

static bool is_loose_film(const struct source_item *item)
{
	return item->kind == ITEM_FILE && name_ends_in(item->name, FILM_ENDINGS) &&
	       !filename_has_game(item->name);
}

static bool is_named_after(const char *subtitles, const char *film)
{
	const char *name = name_without_number(film);
	const char *dot = strrchr(name, '.');

	return dot && g_ascii_strncasecmp(name_without_number(subtitles), name,
					  (size_t)(dot + 1 - name)) == 0;
}

static bool goes_with_pictures(const GArray *items, const struct source_item *item)
{
	for (guint i = 0; name_ends_in(item->name, SUBTITLE_ENDINGS) && i < items->len; i++)
		if (is_loose_film(item_at(items, i)) &&
		    is_named_after(item->name, item_at(items, i)->name))
			return true;
	return is_loose_picture(item) || is_loose_film(item) || name_ends_in(item->name, "xmp");
}

/* The reader then tells whether they are a gallery or the layers of a scene. */
static bool gather(struct unpacker *unpacker)
{
	g_autoptr(GArray) items = list_top(unpacker->folder, unpacker->error);
	g_autofree char *group = free_path(unpacker->folder, GATHERED_NAME);
	guint pictures = 0;

	for (guint i = 0; items && i < items->len; i++)
		pictures += is_loose_picture(item_at(items, i));
	if (pictures < 2)
		return items;
	if (mkdir(group, 0777) != 0)
		return blame_disk(unpacker->error);
	for (guint i = 0; i < items->len; i++) {
		const struct source_item *item = item_at(items, i);
		g_autofree char *from = g_build_filename(unpacker->folder, item->name, NULL);
		g_autofree char *to = g_build_filename(group, item->name, NULL);

		if (goes_with_pictures(items, item) && rename(from, to) != 0)
			return blame_disk(unpacker->error);
	}
	return true;
}

/* Cameras start a name with "_" for a wide colour space, which would set the picture aside. A
 * heading cannot hold square brackets, and Windows could not unpack a backup with the rest. */
static char *playable_name(const char *old)
{
	bool is_from_camera = g_regex_match_simple("^_[A-Z0-9_]{3}[0-9]{4}", old, G_REGEX_RAW, 0) &&
			      !name_split_export(old, &(struct export_name){0});
	char *name = g_strdelimit(name_of_file(old + is_from_camera), "\\:*?\"<>|", '-');
	char *last = name + strlen(name) - 1;

	if (*last == '.' || *last == ' ')
		*last = '-';
	return g_strdelimit(g_strdelimit(name, "[", '('), "]", ')');
}

/* Pictures of one name would be one object, with one title. Frames in different folders are meant
 * to be so named, but cameras' files are not. Returns whether the name was free. */
static bool claim_name(GHashTable *taken, const char *path)
{
	const char *slash = strrchr(path, '/');
	const char *name = slash ? slash + 1 : path;

	if (!picture_has_extension(name) || name_may_be_source(name) || filename_has_game(name))
		return true;

	int stem = (int)(strrchr(name, '.') - name);
	g_autofree char *in_folder = g_strndup(path, (size_t)(name - path + stem));
	g_autofree char *in_activity = g_strdup_printf(
		"/%.*s/%.*s", slash ? (int)strcspn(path, "/") : 0, path, stem, name);

	return g_hash_table_add(taken, name_fold(in_folder)) &&
	       (g_hash_table_add(taken, name_fold(in_activity)) ||
		!name_ends_in(name, "jpg jpeg heic tif tiff"));
}

static void mend_name(const char *top, const struct tree_entry *entry, GHashTable *taken)
{
	const char *slash = strrchr(entry->path, '/');
	int above = slash ? (int)(slash + 1 - entry->path) : 0;
	g_autofree char *from = g_build_filename(top, entry->path, NULL);
	g_autofree char *name = playable_name(entry->path + above);
	const char *dot = strrchr(name, '.');
	int stem = dot ? (int)(dot - name) : (int)strlen(name);

	for (int number = 1;; number++) {
		/* "01 2" would be the name "2", in first place. */
		g_autofree char *mark =
			g_strdup_printf(g_ascii_isdigit(*name) ? "-%d" : " %d", number);
		g_autofree char *path = g_strdup_printf("%.*s%.*s%s%s", above, entry->path, stem,
							name, number > 1 ? mark : "", name + stem);
		g_autofree char *to = g_build_filename(top, path, NULL);

		if ((g_str_equal(from, to) || access(to, F_OK) != 0) && claim_name(taken, path)) {
			rename(from, to);
			return;
		}
	}
}

/* Any other file is left out, and is best reported by the name that the curator knows. */
static bool may_be_kept(const char *path)
{
	return filename_kind(path) != FILENAME_OTHER ||
	       name_ends_in(path, SUBTITLE_ENDINGS " " FONT_ENDINGS " xmp");
}

/* Folders come last, and each after those within it. */
static bool mend_names(const struct unpacker *unpacker, const char *top)
{
	g_autofree char *folder = g_build_filename(unpacker->folder, top, NULL);
	g_autoptr(GHashTable) taken = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
	struct tree tree;

	if (!tree_init(&tree, folder, unpacker->error))
		return false;
	for (guint i = 0; i < tree.entries->len; i++)
		if (!tree_entry(&tree, i)->is_folder && may_be_kept(tree_entry(&tree, i)->path))
			mend_name(folder, tree_entry(&tree, i), taken);
	for (guint i = tree.entries->len; i-- > 0;)
		if (tree_entry(&tree, i)->is_folder)
			mend_name(folder, tree_entry(&tree, i), taken);
	tree_finish(&tree);
	return true;
}

static bool prepare(struct unpacker *unpacker)
{
	if (!unzip_all(unpacker) || !sift(unpacker, "", explain_placeholder) ||
	    !find_exhibit(unpacker))
		return false;

	const char *top = unpacker->top ? unpacker->top : "";

	return unpacker->ini || (sift(unpacker, top, explain_damage) && mend_names(unpacker, top) &&
				 (unpacker->top || gather(unpacker)));
}

GVariant *unpacking_run(const char *folder, int64_t room, struct error *error)
{
	g_autoptr(GPtrArray) left_out = g_ptr_array_new_with_free_func(g_free);
	struct unpacker unpacker = {folder, room, MAX_FILES, left_out, error};
	GVariantBuilder lines = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE_STRING_ARRAY);
	bool is_prepared = prepare(&unpacker);
	g_autofree char *top = unpacker.top;
	g_autofree char *ini = unpacker.ini;

	if (!is_prepared)
		return NULL;
	for (guint i = 0; i < left_out->len; i++)
		g_variant_builder_add_value(&lines, g_variant_new_take_string(g_utf8_make_valid(
							    left_out->pdata[i], -1)));
	return g_variant_ref_sink(g_variant_new("(^ay^ayb@as)", top ? top : "", ini ? ini : "",
						top != NULL, g_variant_builder_end(&lines)));
}
