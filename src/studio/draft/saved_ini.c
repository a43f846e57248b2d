#include "studio/draft/saved_ini.h"

#include "base/log.h"
#include "exhibit/exhibit.h"
#include "exhibit/ini.h"
#include "studio/draft/disk.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define NEXT_NAME "next.ini"
#define CANNOT_SAVE "Cannot save " INI_NAME

void saved_ini_finish(struct saved_ini *ini)
{
	g_free(ini->path);
	g_free(ini->text);
	g_free(ini->problem);
}

/* NULL if there is none. */
static char *find_name(int top)
{
	if (disk_exists(top, INI_NAME))
		return g_strdup(INI_NAME);

	g_auto(GStrv) names = disk_list(top);

	for (char **name = names; *name; name++)
		if (g_ascii_strcasecmp(*name, INI_NAME) == 0)
			return g_strdup(*name);
	return NULL;
}

static bool load(struct saved_ini *ini, const char *name, struct error *error)
{
	g_autofree char *path = g_build_filename(ini->folder, name, NULL);
	g_autofree char *real = realpath(path, NULL);

	if (!real || !disk_path_is_within(real, ini->folder) || !real[strlen(ini->folder)])
		return error_set(
			error,
			"this link leads to no file within the exhibit: put the file in its place");
	ini->path = g_strdup(real + strlen(ini->folder) + 1);
	return ini_load(real, &ini->text, error);
}

static struct saved_ini read_afresh(const struct saved_ini *old)
{
	g_autofree char *name = find_name(old->top);
	struct saved_ini ini = {.folder = old->folder, .top = old->top, .exists = name};
	struct error error;

	if (name && !load(&ini, name, &error)) {
		ini.problem = g_strdup_printf(INI_NAME ": %s", error.message);
		g_clear_pointer(&ini.text, g_free);
	}
	ini.path = ini.path ? ini.path : g_strdup(INI_NAME);
	ini.text = ini.text ? ini.text : g_strdup("");
	return ini;
}

static bool are_alike(const struct saved_ini *a, const struct saved_ini *b)
{
	return a->exists == b->exists && g_strcmp0(a->path, b->path) == 0 &&
	       g_strcmp0(a->problem, b->problem) == 0 && g_strcmp0(a->text, b->text) == 0;
}

bool saved_ini_read(struct saved_ini *ini)
{
	struct saved_ini now = read_afresh(ini);
	bool differs = !are_alike(ini, &now);

	saved_ini_finish(ini);
	*ini = now;
	return differs;
}

static bool keep_mode_and_owner(const struct saved_ini *ini, int file)
{
	struct stat old = {.st_mode = 0644};

	if (fstatat(ini->top, ini->path, &old, 0) == 0 && old.st_uid != geteuid() &&
	    fchown(file, old.st_uid, old.st_gid) != 0)
		log_line(INI_NAME " now belongs to %s", g_get_user_name());
	/* A FAT stick has no modes to set. */
	return fchmod(file, old.st_mode & 0777) == 0 || errno == EPERM || errno == ENOTSUP;
}

bool saved_ini_prepare(const struct saved_ini *ini, const char *text, struct refusal *refusal)
{
	if (ini->problem)
		return refusal_set(refusal, REFUSED_INVALID, "%s.", ini->problem);
	if (!text)
		return true;
	if (strlen(text) > INI_MAX_MEGABYTES << 20)
		return refusal_set(refusal, REFUSED_INVALID,
				   INI_NAME " would be over %d MB. Use less text.",
				   INI_MAX_MEGABYTES);

	auto_close int own = disk_open_folder(ini->top, STUDIO_FOLDER, true);

	if (own < 0)
		return refusal_from_errno(refusal, CANNOT_SAVE);
	unlinkat(own, NEXT_NAME, 0);

	auto_close int file = openat(own, NEXT_NAME, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);

	if (file >= 0 && keep_mode_and_owner(ini, file) &&
	    disk_write_all(file, text, strlen(text)) && fsync(file) == 0)
		return true;
	refusal_describe_errno(refusal, CANNOT_SAVE);
	unlinkat(own, NEXT_NAME, 0);
	return false;
}

static int open_parent(const struct saved_ini *ini)
{
	g_autofree char *parent = disk_parent_of(ini->path);

	return disk_open_folder(ini->top, parent, false);
}

bool saved_ini_replace(struct saved_ini *ini, const char *text, struct refusal *refusal)
{
	struct saved_ini now = read_afresh(ini);
	bool is_as_read = are_alike(ini, &now);

	saved_ini_finish(&now);
	if (!is_as_read)
		return refusal_set(refusal, REFUSED_CONFLICT,
				   "Another program has just changed " INI_NAME ". Try again.");

	auto_close int own = disk_open_folder(ini->top, STUDIO_FOLDER, false);
	auto_close int parent = open_parent(ini);
	const char *name = disk_name_of(ini->path);

	if (own < 0 || parent < 0 ||
	    (text ? renameat(own, NEXT_NAME, parent, name) : unlinkat(parent, name, 0)) != 0)
		return refusal_from_errno(refusal, CANNOT_SAVE);
	g_free(ini->text);
	ini->text = g_strdup(text ? text : "");
	ini->exists = text;
	return true;
}

bool saved_ini_sync(const struct saved_ini *ini)
{
	auto_close int parent = open_parent(ini);

	return parent >= 0 && fsync(parent) == 0;
}
