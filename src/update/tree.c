#include "update/tree.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_DEPTH = 16, DISK_BLOCK = 4096 };

#define AS_FOLDER (O_RDONLY | O_DIRECTORY | O_CLOEXEC)

struct survey {
	struct tree *tree;
	GChecksum *digest;
	struct error *error;
};

int open_plain(int folder, const char *name)
{
	struct stat file;

	if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0)
		return -1;
	errno = EINVAL;
	/* The flags hold even if the file is exchanged in between. */
	return S_ISREG(file.st_mode)
		       ? openat(folder, name,
				O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_NOCTTY | O_CLOEXEC)
		       : -1;
}

int open_beneath(int folder, const char *path)
{
	const char *slash = strchr(path, '/');

	if (!slash)
		return open_plain(folder, path);

	g_autofree char *name = g_strndup(path, slash - path);
	int inner = openat(folder, name, AS_FOLDER | O_NOFOLLOW);

	if (inner < 0)
		return -1;

	int file = open_beneath(inner, slash + 1);

	close(inner);
	return file;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(*(char *const *)a, *(char *const *)b);
}

GPtrArray *names_beneath(int folder)
{
	int own = openat(folder, ".", AS_FOLDER);
	DIR *listing = own < 0 ? NULL : fdopendir(own);

	if (!listing)
		return NULL;

	g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
	const struct dirent *found;

	/* A listing that a pulled stick cuts short must not pass for a whole one. */
	while (names->len <= MAX_FILES && (errno = 0, found = readdir(listing)))
		if (!name_is_junk(found->d_name))
			g_ptr_array_add(names, g_strdup(found->d_name));

	int failure = errno;

	closedir(listing);
	g_ptr_array_sort(names, compare_names);
	errno = failure;
	return failure ? NULL : g_steal_pointer(&names);
}

static bool refuse(const struct survey *survey, const char *path, const char *reason)
{
	g_autofree char *shown = name_of_file(*path ? path : survey->tree->folder);

	return error_set(survey->error, "%s: %s", shown, reason);
}

static bool refuse_unread(const struct survey *survey, const char *path)
{
	g_autofree char *reason = g_strdup_printf("cannot be read (%s): %s", g_strerror(errno),
						  errno == EACCES ? "let everyone read it"
								  : "copy the exhibit there again");

	return refuse(survey, path, reason);
}

static void note_entry(struct survey *survey, const char *path, const struct stat *file)
{
	struct tree_entry entry = {g_strdup(path), S_ISDIR(file->st_mode)};

	entry.bytes = entry.is_folder ? 0 : file->st_size;
	g_array_append_val(survey->tree->entries, entry);
	/* A sparse file may claim any size, and the sum must not overflow. */
	survey->tree->bytes += MIN(entry.bytes, INT64_MAX / 2 / MAX_FILES) + DISK_BLOCK;

	const int64_t facts[] = {entry.bytes, entry.is_folder ? -1 : file->st_mtim.tv_sec,
				 entry.is_folder ? -1 : file->st_mtim.tv_nsec};

	g_checksum_update(survey->digest, (const guchar *)path, (gssize)strlen(path) + 1);
	g_checksum_update(survey->digest, (const guchar *)facts, sizeof facts);
}

static bool list_folder(struct survey *survey, int folder, const char *path, int depth);

static bool list_entry(struct survey *survey, int folder, const char *name, const char *path,
		       int depth)
{
	struct stat file;

	if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0)
		return refuse_unread(survey, path);
	if (!S_ISREG(file.st_mode) && !S_ISDIR(file.st_mode))
		return refuse(survey, path,
			      "this is a link or a special file: put the file itself in its place");
	if (survey->tree->entries->len == MAX_FILES)
		return error_set(survey->error, "the exhibit holds over %d files: move some away",
				 MAX_FILES);
	note_entry(survey, path, &file);
	if (S_ISREG(file.st_mode))
		return true;
	if (depth == MAX_DEPTH)
		return refuse(survey, path, "folders lie too deep here: move their files up");

	int inner = openat(folder, name, AS_FOLDER | O_NOFOLLOW);

	if (inner < 0)
		return refuse_unread(survey, path);

	bool listed = list_folder(survey, inner, path, depth + 1);

	close(inner);
	return listed;
}

static bool list_folder(struct survey *survey, int folder, const char *path, int depth)
{
	g_autoptr(GPtrArray) names = names_beneath(folder);

	if (!names)
		return refuse_unread(survey, path);
	for (guint i = 0; i < names->len; i++) {
		g_autofree char *inner = g_build_filename(path, names->pdata[i], NULL);

		if (!list_entry(survey, folder, names->pdata[i], inner, depth))
			return false;
	}
	return true;
}

static void clear_entry(void *entry)
{
	g_free(((struct tree_entry *)entry)->path);
}

bool tree_init(struct tree *tree, const char *folder, struct error *error)
{
	g_autoptr(GChecksum) digest = g_checksum_new(G_CHECKSUM_SHA256);
	struct survey survey = {tree, digest, error};

	*tree = (struct tree){.folder = g_strdup(folder),
			      .entries = g_array_new(false, false, sizeof(struct tree_entry))};
	g_array_set_clear_func(tree->entries, clear_entry);
	tree->root = open(folder, AS_FOLDER | O_NOFOLLOW);
	if (tree->root < 0 ? refuse_unread(&survey, "") : list_folder(&survey, tree->root, "", 0)) {
		g_strlcpy(tree->stamp, g_checksum_get_string(digest), sizeof tree->stamp);
		return true;
	}
	tree_finish(tree);
	return false;
}

void tree_finish(struct tree *tree)
{
	if (!tree->entries)
		return;
	if (tree->root >= 0)
		close(tree->root);
	g_array_unref(tree->entries);
	g_free(tree->folder);
	*tree = (struct tree){0};
}

bool tree_is_unchanged(const struct tree *tree)
{
	struct tree again;
	bool same = tree_init(&again, tree->folder, &(struct error){0}) &&
		    strcmp(again.stamp, tree->stamp) == 0;

	tree_finish(&again);
	return same;
}
