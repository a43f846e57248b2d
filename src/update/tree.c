#include "update/tree.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"

#include <errno.h>

enum { DISK_BLOCK = 4096 };

struct tree_listing {
	struct tree *tree;
	GHashTable *left_out;
	GChecksum *digest;
	struct error *error;
};

static bool locate(const struct tree_listing *survey, const char *path)
{
	g_autofree char *shown = name_of_file(*path ? path : survey->tree->folder);

	return error_prefix(survey->error, "%s", shown);
}

static bool refuse(const struct tree_listing *survey, const char *path, const char *reason)
{
	error_describe(survey->error, "%s", reason);
	return locate(survey, path);
}

static bool refuse_unread(const struct tree_listing *survey, const char *path, int failure)
{
	errno = failure;
	blame_unread(survey->error);
	return locate(survey, path);
}

static void note_entry(struct tree_listing *survey, const char *path,
		       const struct source_item *item)
{
	struct tree_entry entry = {.path = g_strdup(path),
				   .is_folder = item->kind == ITEM_FOLDER,
				   .bytes = item->bytes,
				   .changed = item->changed};

	g_array_append_val(survey->tree->entries, entry);
	/* A sparse file may claim any size, and the sum must not overflow. */
	survey->tree->bytes += MIN(entry.bytes, INT64_MAX / 2 / MAX_FILES) + DISK_BLOCK;

	const int64_t facts[] = {entry.bytes, entry.is_folder ? -1 : item->changed.tv_sec,
				 entry.is_folder ? -1 : item->changed.tv_nsec};

	g_checksum_update(survey->digest, (const guchar *)path, (gssize)strlen(path) + 1);
	g_checksum_update(survey->digest, (const guchar *)facts, sizeof facts);
}

static bool list_folder(struct tree_listing *survey, const char *path, int depth);

static bool list_entry(struct tree_listing *survey, const struct source_item *item,
		       const char *path, int depth)
{
	if (item->kind == ITEM_UNREADABLE)
		return refuse_unread(survey, path, item->failure);
	if (item->kind == ITEM_SPECIAL)
		return refuse(survey, path,
			      "this is a link or a special file: put the file itself in its place");
	if (survey->tree->entries->len == MAX_FILES)
		return error_set(survey->error, "the exhibit holds over %d files: move some away",
				 MAX_FILES);
	note_entry(survey, path, item);
	if (item->kind == ITEM_FILE)
		return true;
	if (depth == SOURCE_MAX_DEPTH)
		return refuse(survey, path, "folders lie too deep here: move their files up");
	return list_folder(survey, path, depth + 1);
}

static bool list_folder(struct tree_listing *survey, const char *path, int depth)
{
	g_autofree char *folder = g_build_filename(survey->tree->top, path, NULL);
	g_autoptr(GArray) items = source_list(survey->tree->source, folder);

	if (!items)
		return refuse_unread(survey, path, errno);
	for (guint i = 0; i < items->len; i++) {
		g_autofree char *inner = g_build_filename(path, item_at(items, i)->name, NULL);

		if (!g_hash_table_contains(survey->left_out, inner) &&
		    !list_entry(survey, item_at(items, i), inner, depth))
			return false;
	}
	return true;
}

static void clear_entry(void *entry)
{
	g_free(((struct tree_entry *)entry)->path);
}

bool tree_init_within(struct tree *tree, struct source *source, const char *top, const char *name,
		      char **left_out, struct error *error)
{
	g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
	g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
	g_autofree char *path = g_build_filename(source->path, top, NULL);
	g_autofree char *parent = g_path_get_dirname(path);

	*tree = (struct tree){.folder = g_build_filename(parent, name, NULL),
			      .source = source_ref(source),
			      .top = g_strdup(top),
			      .left_out = g_strdupv(left_out),
			      .entries = g_array_new(false, false, sizeof(struct tree_entry))};
	g_array_set_clear_func(tree->entries, clear_entry);
	for (char **left = left_out; left && *left; left++)
		g_hash_table_add(names, *left);
	if (list_folder(
		    &(struct tree_listing){
			    .tree = tree, .left_out = names, .digest = digest, .error = error},
		    "", 0)) {
		g_strlcpy(tree->stamp, g_checksum_get_string(digest), sizeof tree->stamp);
		return true;
	}
	tree_finish(tree);
	return false;
}

bool tree_init(struct tree *tree, const char *folder, struct error *error)
{
	struct source *source = source_open(&folder_source, folder, error);
	g_autofree char *name = g_path_get_basename(folder);

	*tree = (struct tree){0};
	if (!source)
		return error_prefix(error, "%s", folder);

	bool listed = tree_init_within(tree, source, "", name, NULL, error);

	source_unref(source);
	return listed;
}

void tree_finish(struct tree *tree)
{
	if (!tree->entries)
		return;
	g_array_unref(tree->entries);
	g_strfreev(tree->left_out);
	g_free(tree->top);
	source_unref(tree->source);
	g_free(tree->folder);
	*tree = (struct tree){0};
}

bool tree_is_unchanged(const struct tree *tree)
{
	struct error ignored;
	struct source *source = source_open(tree->source->type, tree->source->path, &ignored);
	struct tree again = {0};
	bool same = source &&
		    tree_init_within(&again, source, tree->top, "", tree->left_out, &ignored) &&
		    strcmp(again.stamp, tree->stamp) == 0;

	tree_finish(&again);
	source_unref(source);
	return same;
}

void *tree_open(const struct tree *tree, const char *path)
{
	g_autofree char *within = g_build_filename(tree->top, path, NULL);

	return tree->source->type->open(tree->source, within);
}
