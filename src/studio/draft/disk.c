#include "studio/draft/disk.h"

#include "exhibit/names.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC, DEEPEST = 64 };

void disk_close(const int *descriptor)
{
	int reason = errno;

	if (*descriptor >= 0)
		close(*descriptor);
	errno = reason;
}

bool disk_path_is_plain(const char *path)
{
	if (!*path || strlen(path) >= PATH_MAX)
		return false;

	g_auto(GStrv) names = g_strsplit(path, "/", -1);

	for (char **name = names; *name; name++)
		if (!**name || (**name == '.' && !name_is_icloud(*name)))
			return false;
	return true;
}

bool disk_path_is_within(const char *path, const char *folder)
{
	size_t length = strlen(folder);

	return strncmp(path, folder, length) == 0 && (!path[length] || path[length] == '/');
}

const char *disk_name_of(const char *path)
{
	const char *slash = strrchr(path, '/');

	return slash ? slash + 1 : path;
}

char *disk_parent_of(const char *path)
{
	const char *slash = strrchr(path, '/');

	return g_strndup(path, slash ? (size_t)(slash - path) : 0);
}

static int open_child(int folder, const char *name, bool makes)
{
	if (strcmp(name, "..") == 0) {
		errno = EINVAL;
		return -1;
	}

	int child = openat(folder, name, FOLDER_FLAGS);

	if (child >= 0 || errno != ENOENT || !makes)
		return child;
	if ((mkdirat(folder, name, 0777) != 0 && errno != EEXIST) || fsync(folder) != 0)
		return -1;
	return openat(folder, name, FOLDER_FLAGS);
}

int disk_open_folder(int top, const char *path, bool makes)
{
	g_auto(GStrv) names = g_strsplit(path, "/", -1);
	int folder = openat(top, ".", FOLDER_FLAGS);

	for (char **name = names; *name && folder >= 0; name++) {
		auto_close int above = folder;

		folder = open_child(above, *name, makes);
	}
	return folder;
}

bool disk_exists(int top, const char *path)
{
	g_autofree char *parent = disk_parent_of(path);
	auto_close int folder = disk_open_folder(top, parent, false);
	struct stat file;

	return folder >= 0 && fstatat(folder, disk_name_of(path), &file, AT_SYMLINK_NOFOLLOW) == 0;
}

bool disk_move(int from_folder, const char *from, int to_folder, const char *to)
{
	if (renameat2(from_folder, from, to_folder, to, RENAME_NOREPLACE) == 0)
		return true;
	if (errno != EINVAL && errno != ENOSYS)
		return false;

	/* Network shares and virtual machines' shared folders lack the flag. */
	if (disk_exists(to_folder, to)) {
		errno = EEXIST;
		return false;
	}
	return renameat(from_folder, from, to_folder, to) == 0;
}

bool disk_write_all(int descriptor, const void *bytes, size_t length)
{
	for (size_t done = 0; done < length;) {
		ssize_t written = TEMP_FAILURE_RETRY(
			write(descriptor, (const char *)bytes + done, length - done));

		if (written < 0)
			return false;
		done += (size_t)written;
	}
	return true;
}

char **disk_list(int folder)
{
	GPtrArray *names = g_ptr_array_new_null_terminated(1, NULL, TRUE);
	int own = openat(folder, ".", FOLDER_FLAGS);
	DIR *listing = own < 0 ? NULL : fdopendir(own);

	for (const struct dirent *found; listing && (found = readdir(listing));)
		if (strcmp(found->d_name, ".") != 0 && strcmp(found->d_name, "..") != 0)
			g_ptr_array_add(names, g_strdup(found->d_name));
	if (listing)
		closedir(listing);
	else
		disk_close(&own);
	return (char **)g_ptr_array_free(names, FALSE);
}

struct tree_walk {
	/* Gets a folder after what it holds. Returning false ends the walk. */
	bool (*visit)(struct tree_walk *walk, int folder, const char *name,
		      const struct stat *file);
	bool skips_junk;
	struct tree_weight weight;
	uint64_t fingerprint;
};

static bool walk_tree(struct tree_walk *walk, int folder, const char *name, int depth)
{
	struct stat file;

	if ((depth && walk->skips_junk && name_is_junk(name)) ||
	    fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0)
		return true;
	if (S_ISDIR(file.st_mode) && depth < DEEPEST) {
		auto_close int own = openat(folder, name, FOLDER_FLAGS);
		g_auto(GStrv) names = disk_list(own);

		for (char **child = names; *child; child++)
			if (!walk_tree(walk, own, *child, depth + 1))
				return false;
	}
	return walk->visit(walk, folder, name, &file);
}

static bool remove_one(struct tree_walk *walk, int folder, const char *name,
		       const struct stat *file)
{
	(void)walk;
	unlinkat(folder, name, S_ISDIR(file->st_mode) ? AT_REMOVEDIR : 0);
	return true;
}

void disk_remove_tree(int folder, const char *name)
{
	walk_tree(&(struct tree_walk){.visit = remove_one}, folder, name, 0);
}

static bool sync_one(struct tree_walk *walk, int folder, const char *name, const struct stat *file)
{
	(void)walk;
	if (!S_ISDIR(file->st_mode) && !S_ISREG(file->st_mode))
		return true;

	auto_close int own = openat(folder, name, O_RDONLY | O_NOFOLLOW | O_CLOEXEC);

	return own >= 0 && fsync(own) == 0;
}

bool disk_sync_tree(int folder, const char *name)
{
	return walk_tree(&(struct tree_walk){.visit = sync_one}, folder, name, 0);
}

static bool weigh_one(struct tree_walk *walk, int folder, const char *name, const struct stat *file)
{
	(void)folder;
	(void)name;
	if (!S_ISDIR(file->st_mode)) {
		walk->weight.files++;
		walk->weight.bytes += file->st_size;
	}
	return true;
}

struct tree_weight disk_weigh(int folder, const char *name)
{
	struct tree_walk walk = {.visit = weigh_one, .skips_junk = true};

	walk_tree(&walk, folder, name, 0);
	return walk.weight;
}

/* A folder's own times are left out, as junk changes them. */
static bool fingerprint_one(struct tree_walk *walk, int folder, const char *name,
			    const struct stat *file)
{
	const uint64_t facts[] = {(uint64_t)file->st_size, (uint64_t)file->st_mtim.tv_sec,
				  (uint64_t)file->st_mtim.tv_nsec, file->st_mode};
	uint64_t hash = g_str_hash(name) + ((uint64_t)file->st_ino << 32);
	struct stat parent = {0};

	fstat(folder, &parent);
	hash ^= (uint64_t)parent.st_ino << 16;
	for (size_t i = 0; i < G_N_ELEMENTS(facts); i++) {
		hash = (hash ^ (S_ISDIR(file->st_mode) ? 0 : facts[i])) * 0x9e3779b97f4a7c15U;
		hash ^= hash >> 29;
	}
	walk->fingerprint += hash;
	return true;
}

uint64_t disk_fingerprint(int top, const char *ignored)
{
	struct tree_walk walk = {.visit = fingerprint_one, .skips_junk = true};
	g_auto(GStrv) names = disk_list(top);

	for (char **name = names; *name; name++)
		if (g_ascii_strcasecmp(*name, ignored) != 0)
			walk_tree(&walk, top, *name, 1);
	return walk.fingerprint;
}
