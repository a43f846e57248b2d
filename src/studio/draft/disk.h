/* Work on files beneath a folder, which no name or link can lead out of. Each call takes the
 * folder's descriptor and a path from there, and sets errno when it fails. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>
#include <unistd.h>

/* The studio's own folder within the exhibit. */
#define STUDIO_FOLDER ".studio"

/* Closes a descriptor at the end of its scope, and keeps errno. */
#define auto_close __attribute__((cleanup(disk_close)))
void disk_close(const int *descriptor);

/* Whether it is relative, and has no empty step, nor any hidden one such as "..". */
bool disk_path_is_plain(const char *path);

/* Whether `path` is `folder` or lies within it. */
bool disk_path_is_within(const char *path, const char *folder);

/* The folder that holds it, which is "" at the top, to g_free; and its last step. */
char *disk_parent_of(const char *path);
const char *disk_name_of(const char *path);

/* -1 on failure. "" is the folder itself. With `makes`, missing folders are made, durably. */
int disk_open_folder(int top, const char *path, bool makes);

/* Of a link, this is about the link itself. */
bool disk_exists(int top, const char *path);

/* Within open folders. Fails with EEXIST rather than replace anything. */
bool disk_move(int from_folder, const char *from, int to_folder, const char *to);

bool disk_write_all(int descriptor, const void *bytes, size_t length);

/* The names in a folder, without "." and "..": empty if it cannot be read. */
char **disk_list(int folder);

/* These take a name within an open folder, or an absolute path, and treat all that it holds. */

void disk_remove_tree(int folder, const char *name);
bool disk_sync_tree(int folder, const char *name);

struct tree_weight {
	int64_t files, bytes;
};

/* Without the junk that Macs and Windows leave. */
struct tree_weight disk_weigh(int folder, const char *name);

/* Changes with any name, size or time, but for those of junk and of the file `ignored`. */
uint64_t disk_fingerprint(int top, const char *ignored);
