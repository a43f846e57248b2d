#include "studio/publishing/snapshot.h"

#include "update/copy.h"

#include <sys/stat.h>
#include <unistd.h>

static bool link_entry(const struct tree *tree, const struct tree_entry *entry, const char *to)
{
	g_autofree char *original = g_build_filename(tree->source->path, entry->path, NULL);
	g_autofree char *path = g_build_filename(to, entry->path, NULL);

	return (entry->is_folder ? mkdir(path, 0755) : link(original, path)) == 0;
}

static bool link_tree(const struct tree *tree, const char *to)
{
	bool linked = mkdir(to, 0755) == 0;

	for (guint i = 0; linked && i < tree->entries->len; i++)
		linked = link_entry(tree, tree_entry(tree, i), to);
	return linked;
}

/* A copy takes too long to hold the draft for, so an edit meanwhile spoils it. */
static bool copy_tree(const struct tree *tree, const char *to, struct error *error)
{
	folder_remove(to);

	bool copied = copy_make(tree, to, &(struct observer){0}, error);

	return tree_is_unchanged(tree)
		       ? copied
		       : error_set(error, "the exhibit was edited while it was being "
					  "copied: publish it again");
}

static void share(const struct tree *tree, const char *to)
{
	chmod(to, 0755);
	for (guint i = 0; i < tree->entries->len; i++) {
		const struct tree_entry *entry = tree_entry(tree, i);
		g_autofree char *path = g_build_filename(to, entry->path, NULL);
		mode_t needed = entry->is_folder ? 0055 : 0044;
		struct stat file;

		if (lstat(path, &file) == 0 && (file.st_mode & needed) != needed)
			chmod(path, file.st_mode | needed);
	}
}

bool snapshot_make(struct draft *draft, const char *to, bool is_shared, struct error *error)
{
	struct tree tree;

	draft_hold(draft);

	bool listed = tree_init(&tree, draft_folder(draft), error);
	bool linked = listed && link_tree(&tree, to);

	draft_release(draft);

	bool made = linked || (listed && copy_tree(&tree, to, error));

	if (made && is_shared)
		share(&tree, to);
	tree_finish(&tree);
	return made;
}
