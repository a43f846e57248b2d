#include "cli/counts_copy.h"

#include "update/mount.h"
#include "update/stick.h"

#include <errno.h>
#include <sys/stat.h>
#include <sys/statvfs.h>

enum { LONGEST_NAME_BYTES = 64, MOST_COPIES = 1000 };

static bool belongs_in_label(gunichar letter)
{
	return g_unichar_isalnum(letter) || g_unichar_ismark(letter);
}

char *counts_label(const char *kiosk, const char *day)
{
	g_autofree char *valid = g_utf8_make_valid(kiosk, -1);
	GString *label = g_string_new(NULL);

	for (const char *at = valid; *at && label->len < LONGEST_NAME_BYTES;
	     at = g_utf8_next_char(at)) {
		if (belongs_in_label(g_utf8_get_char(at)))
			g_string_append_unichar(label, g_utf8_get_char(at));
		else if (label->len && !g_str_has_suffix(label->str, "-"))
			g_string_append_c(label, '-');
	}
	if (g_str_has_suffix(label->str, "-"))
		g_string_truncate(label, label->len - 1);
	if (!label->len)
		g_string_append(label, "kiosk");
	if (day)
		g_string_append_printf(label, "-%s", day);
	return g_string_free(label, FALSE);
}

bool counts_label_is_valid(const char *label)
{
	if (!*label || strlen(label) > COUNTS_LABEL_MAX_BYTES || !g_utf8_validate(label, -1, NULL))
		return false;
	for (; *label; label = g_utf8_next_char(label))
		if (*label != '-' && !belongs_in_label(g_utf8_get_char(label)))
			return false;
	return true;
}

static bool may_take(const char *stick, const char *name, const GString *csv)
{
	g_autofree char *path = g_build_filename(stick, name, NULL);
	g_autoptr(GString) there = stick_read(stick, name, csv->len + 1);
	struct stat file;

	return lstat(path, &file) != 0 || g_string_equal(there, csv);
}

/* Two kiosks may have one name, and neither may overwrite the other's counts. */
static char *free_name(const char *stick, const char *label, const GString *csv)
{
	for (int copy = 1; copy <= MOST_COPIES; copy++) {
		g_autofree char *name =
			copy == 1 ? g_strdup_printf("vitrine-counts-%s.csv", label)
				  : g_strdup_printf("vitrine-counts-%s (%d).csv", label, copy);

		if (may_take(stick, name, csv))
			return g_steal_pointer(&name);
	}
	return NULL;
}

static bool is_read_only(const char *stick)
{
	struct statvfs disk;

	return statvfs(stick, &disk) == 0 && disk.f_flag & ST_RDONLY;
}

/* Returns the file's name. Making the stick read-only again also marks it as safe to pull. */
static char *copy_to(const char *stick, const char *label, const GString *csv, bool unlocks,
		     struct error *error)
{
	g_autofree char *name = free_name(stick, label, csv);
	bool is_locked = unlocks && is_read_only(stick);
	bool is_written = name && (!is_locked || mount_set_writable(stick, true)) &&
			  stick_write(stick, name, csv);

	if (!is_written)
		error_describe(error,
			       "The stick could not be written (%s). See that it is not locked or "
			       "full, or try another.",
			       g_strerror(name ? errno : EEXIST));
	if (is_locked)
		mount_set_writable(stick, false);
	return is_written ? g_steal_pointer(&name) : NULL;
}

char *counts_copy(const char *sticks, const char *label, const GString *csv, bool unlocks,
		  struct error *error)
{
	g_autoptr(GPtrArray) folders = folders_within(sticks);
	g_autofree char *name = NULL;
	guint copies = 0;

	error_describe(error, "There is no stick. Plug in one that is formatted as FAT32 or exFAT, "
			      "wait a few seconds, and try again.");
	for (guint i = 0; i < folders->len; i++) {
		char *written = copy_to(folders->pdata[i], label, csv, unlocks, error);

		if (written) {
			g_free(name);
			name = written;
			copies++;
		}
	}
	if (!copies)
		return NULL;
	if (folders->len == 1)
		return g_strdup_printf("The counts are in %s. You can take the stick out.", name);
	return g_strdup_printf("The counts are in %s, on %u of %u sticks. You can take them out.",
			       name, copies, folders->len);
}
