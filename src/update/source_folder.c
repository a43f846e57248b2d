#include "update/source.h"

#include "exhibit/exhibit.h"
#include "exhibit/names.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

struct open_folder {
	struct source source;
	int top;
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

static int open_subfolder(int folder, const char *name)
{
	return openat(folder, *name ? name : ".", O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

/* A step at a time, since O_NOFOLLOW minds only the last. */
static int open_beneath(int folder, const char *path, int (*open_last)(int, const char *))
{
	const char *slash = strchr(path, '/');

	if (!slash)
		return open_last(folder, path);

	g_autofree char *name = g_strndup(path, slash - path);
	int inner = open_subfolder(folder, name);

	if (inner < 0)
		return -1;

	int file = open_beneath(inner, slash + 1, open_last);

	close(inner);
	return file;
}

static int top_of(const struct source *source)
{
	return ((const struct open_folder *)source)->top;
}

static bool folder_init(struct source *source, struct error *error)
{
	((struct open_folder *)source)->top = open_subfolder(AT_FDCWD, source->path);
	return top_of(source) >= 0 || blame_unread(error);
}

static void folder_finish(struct source *source)
{
	if (top_of(source) >= 0)
		close(top_of(source));
}

static void add_item(GArray *items, int folder, const char *name)
{
	struct source_item item = {.name = g_strdup(name), .kind = ITEM_SPECIAL};
	struct stat file;

	if (fstatat(folder, name, &file, AT_SYMLINK_NOFOLLOW) != 0)
		item = (struct source_item){
			.name = item.name, .kind = ITEM_UNREADABLE, .failure = errno};
	else if (S_ISREG(file.st_mode))
		item = (struct source_item){.name = item.name,
					    .kind = ITEM_FILE,
					    .failure = 0,
					    .bytes = file.st_size,
					    .changed = file.st_mtim};
	else if (S_ISDIR(file.st_mode))
		item.kind = ITEM_FOLDER;
	g_array_append_val(items, item);
}

static bool folder_list(struct source *source, const char *path, GArray *items)
{
	int folder = open_beneath(top_of(source), path, open_subfolder);
	DIR *listing = folder < 0 ? NULL : fdopendir(folder);
	const struct dirent *found;

	if (!listing)
		return false;
	/* A listing that a pulled stick cuts short must not pass for a whole one. */
	while ((errno = 0, found = readdir(listing)) && items->len <= MAX_FILES)
		if (!name_is_junk(found->d_name))
			add_item(items, folder, found->d_name);

	int failure = found ? E2BIG : errno;

	closedir(listing);
	errno = failure;
	return !failure;
}

static void *folder_open_file(struct source *source, const char *path)
{
	int file = open_beneath(top_of(source), path, open_plain);

	return file < 0 ? NULL : g_memdup2(&file, sizeof file);
}

ssize_t source_read_descriptor(void *file, void *bytes, size_t length)
{
	return read(*(int *)file, bytes, length);
}

void source_close_descriptor(void *file)
{
	close(*(int *)file);
	g_free(file);
}

const struct source_type folder_source = {
	.size = sizeof(struct open_folder),
	.init = folder_init,
	.finish = folder_finish,
	.list = folder_list,
	.open = folder_open_file,
	.read = source_read_descriptor,
	.close = source_close_descriptor,
};
