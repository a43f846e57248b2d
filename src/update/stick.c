#include "update/stick.h"

#include "update/copy.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

GPtrArray *folders_within(const char *path)
{
	GPtrArray *folders = g_ptr_array_new_with_free_func(g_free);
	int outer = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (outer < 0)
		return folders;

	g_autoptr(GPtrArray) names = names_beneath(outer);
	struct stat file;

	for (guint i = 0; names && i < names->len; i++)
		if (fstatat(outer, names->pdata[i], &file, AT_SYMLINK_NOFOLLOW) == 0 &&
		    S_ISDIR(file.st_mode))
			g_ptr_array_add(folders, g_build_filename(path, names->pdata[i], NULL));
	close(outer);
	return folders;
}

GString *stick_read(const char *stick, const char *name, size_t most)
{
	g_autofree char *path = g_build_filename(stick, name, NULL);
	GString *text = g_string_new(NULL);
	int file = open_plain(AT_FDCWD, path);
	char chunk[4096];
	ssize_t length;

	if (file < 0)
		return text;
	while ((length = read(file, chunk, MIN(sizeof chunk, most - text->len))) > 0)
		g_string_append_len(text, chunk, length);
	close(file);
	return text;
}

/* By a new file and a rename, so a link of that name is replaced and not written through. */
bool stick_write(const char *stick, const char *name, const GString *text)
{
	g_autofree char *path = g_build_filename(stick, name, NULL);

	return g_file_set_contents_full(
		       path, text->str, (gssize)text->len,
		       G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, 0644, NULL) &&
	       folder_sync(stick);
}

static bool file_has_key(const char *stick, const char *name, const struct kiosk_key *key)
{
	g_autoptr(GString) keys = stick_read(stick, name, KEY_FILE_MAX_BYTES);

	return key_is_among(key, keys->str, keys->len);
}

/* Windows hides a file's extension, so people type it a second time. */
bool stick_has_key(const char *stick, const struct kiosk_key *key)
{
	return file_has_key(stick, STICK_KEY_NAME, key) ||
	       file_has_key(stick, STICK_KEY_NAME ".txt", key);
}

bool stick_add_key(const char *stick, const struct kiosk_key *key, struct error *error)
{
	g_autoptr(GString) keys = stick_read(stick, STICK_KEY_NAME, KEY_FILE_MAX_BYTES);

	if (key_is_among(key, keys->str, keys->len))
		return true;
	if (keys->len && keys->str[keys->len - 1] != '\n')
		g_string_append_c(keys, '\n');
	g_string_append_printf(keys, "%s %s\n", key->text, g_get_host_name());
	if (keys->len > KEY_FILE_MAX_BYTES)
		return error_set(error, "%s: " STICK_KEY_NAME " is over %d kB: take some keys out",
				 stick, KEY_FILE_MAX_BYTES >> 10);
	return stick_write(stick, STICK_KEY_NAME, keys) ||
	       error_set(error, "%s: %s; name the top folder of a stick that you can write to",
			 stick, g_strerror(errno));
}

char *stick_exhibit(const char *stick, struct error *error)
{
	g_autoptr(GPtrArray) folders = folders_within(stick);

	for (guint i = 0; i < folders->len; i++)
		if (folders->len == 1 ||
		    g_ascii_strcasecmp(strrchr(folders->pdata[i], '/'), "/exhibit") == 0)
			return g_strdup(folders->pdata[i]);
	error_describe(
		error,
		folders->len
			? "the stick has several folders: name the right one \"exhibit\""
			: "the stick has the key but no exhibit: copy the exhibit's folder onto it");
	return NULL;
}
