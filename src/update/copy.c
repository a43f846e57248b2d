#include "update/copy.h"

#include "exhibit/names.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK = 128 << 10 };

struct pass {
	const struct tree *tree;
	const struct observer *observer;
	const char *stage;
	/* Deals with the latest chunk, and the same part of our own file. */
	bool (*take)(struct pass *pass, void *ours, size_t length);
	struct error *error;
	const struct tree *copy; /* in a comparison */
	int64_t done;
	char chunk[CHUNK], other[CHUNK];
};

bool blame_disk(struct error *error)
{
	return error_set(error, "the kiosk's disk cannot be written (%s): %s", g_strerror(errno),
			 errno == ENOSPC || errno == EDQUOT
				 ? "make the exhibit smaller, or free some space"
				 : "give its state folder a sound disk that it may write to");
}

static bool blame_source(struct pass *pass, const struct tree_entry *entry)
{
	blame_unread(pass->error);

	g_autofree char *shown = name_of_file(entry->path);

	return error_prefix(pass->error, "%s", shown);
}

static bool read_chunks(struct pass *pass, const struct tree_entry *entry, void *theirs, void *ours)
{
	for (int64_t left = entry->bytes; left > 0;) {
		if (!observer_report(pass->observer, pass->stage,
				     (double)pass->done / (double)pass->tree->bytes))
			return error_set(pass->error, UPDATE_STOPPED);
		/* A file that ends early sets no error of its own. */
		errno = ENODATA;

		ssize_t length = pass->tree->source->type->read(theirs, pass->chunk,
								(size_t)MIN(left, CHUNK));

		if (length <= 0)
			return blame_source(pass, entry);
		if (!pass->take(pass, ours, (size_t)length))
			return false;
		left -= length;
		pass->done += length;
	}
	return true;
}

static bool read_file(struct pass *pass, const struct tree_entry *entry, void *ours)
{
	void *theirs = tree_open(pass->tree, entry->path);

	if (!theirs)
		return blame_source(pass, entry);

	bool whole = read_chunks(pass, entry, theirs, ours);

	pass->tree->source->type->close(theirs);
	return whole;
}

static bool write_chunk(struct pass *pass, void *ours, size_t length)
{
	/* A short write sets no error of its own. */
	errno = ENOSPC;
	return write(*(int *)ours, pass->chunk, length) == (ssize_t)length ||
	       blame_disk(pass->error);
}

static bool copy_entry(struct pass *pass, const struct tree_entry *entry, const char *to)
{
	g_autofree char *path = g_build_filename(to, entry->path, NULL);

	if (entry->is_folder)
		return mkdir(path, 0755) == 0 || blame_disk(pass->error);

	int ours = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);

	if (ours < 0)
		return blame_disk(pass->error);

	bool copied =
		read_file(pass, entry, &ours) && (fsync(ours) == 0 || blame_disk(pass->error));

	close(ours);
	return copied;
}

static int remove_entry(const char *path, const struct stat *file G_GNUC_UNUSED,
			int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
	remove(path);
	return 0;
}

void folder_remove(const char *folder)
{
	nftw(folder, remove_entry, 4, FTW_DEPTH | FTW_PHYS | FTW_MOUNT);
}

bool folder_sync(const char *folder)
{
	int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (descriptor < 0)
		return false;

	bool synced = fsync(descriptor) == 0;

	close(descriptor);
	return synced;
}

static bool sync_folders(const struct tree *tree, const char *to)
{
	for (guint i = 0; i < tree->entries->len; i++) {
		g_autofree char *path = g_build_filename(to, tree_entry(tree, i)->path, NULL);

		if (tree_entry(tree, i)->is_folder && !folder_sync(path))
			return false;
	}
	return folder_sync(to);
}

bool copy_make(const struct tree *tree, const char *to, const struct observer *observer,
	       struct error *error)
{
	struct pass pass = {.tree = tree,
			    .observer = observer,
			    .stage = "update-copying",
			    .take = write_chunk,
			    .error = error};

	if (g_mkdir_with_parents(to, 0755) != 0)
		return blame_disk(error);
	for (guint i = 0; i < tree->entries->len; i++)
		if (!copy_entry(&pass, tree_entry(tree, i), to))
			return false;
	return sync_folders(tree, to) || blame_disk(error);
}

static bool compare_chunk(struct pass *pass, void *ours, size_t length)
{
	return pass->copy->source->type->read(ours, pass->other, length) == (ssize_t)length &&
	       memcmp(pass->chunk, pass->other, length) == 0;
}

static bool same_file(struct pass *pass, const struct tree_entry *entry)
{
	void *ours = tree_open(pass->copy, entry->path);

	if (!ours)
		return false;

	bool same = read_file(pass, entry, ours);

	pass->copy->source->type->close(ours);
	return same;
}

static bool same_listing(const struct tree *a, const struct tree *b)
{
	bool same = a->entries->len == b->entries->len;

	for (guint i = 0; same && i < a->entries->len; i++)
		same = strcmp(tree_entry(a, i)->path, tree_entry(b, i)->path) == 0 &&
		       tree_entry(a, i)->is_folder == tree_entry(b, i)->is_folder &&
		       tree_entry(a, i)->bytes == tree_entry(b, i)->bytes;
	return same;
}

bool copy_is_same(const struct tree *tree, const struct tree *copy, const struct observer *observer)
{
	struct error ignored;
	struct pass pass = {.tree = tree,
			    .observer = observer,
			    .stage = "update-reading",
			    .take = compare_chunk,
			    .error = &ignored,
			    .copy = copy};
	bool same = same_listing(tree, copy);

	for (guint i = 0; same && i < tree->entries->len; i++)
		same = tree_entry(tree, i)->is_folder || same_file(&pass, tree_entry(tree, i));
	return same;
}

bool copy_has_same_file(const struct tree *tree, const struct tree *copy,
			const struct tree_entry *entry)
{
	struct error ignored;
	struct pass pass = {.tree = tree,
			    .observer = &(struct observer){0},
			    .take = compare_chunk,
			    .error = &ignored,
			    .copy = copy};

	return same_file(&pass, entry);
}

bool copy_is_faithful(const struct tree *tree, const char *folder, const struct observer *observer)
{
	struct tree copy;
	bool same =
		tree_init(&copy, folder, &(struct error){0}) && copy_is_same(tree, &copy, observer);

	tree_finish(&copy);
	return same;
}
