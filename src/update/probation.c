#include "update/probation.h"

#include <glib.h>
#include <stdbool.h>
#include <unistd.h>

#define FILE_NAME "probation"
#define DEATHS "deaths"
#define DAMAGED "damaged"
#define PASSED_OVER_IN "boot"

enum { DOUBTFUL_DEATHS = 2, DEADLY_DEATHS = 5 };

static struct {
	GMutex lock;
	const char *state;
	char *folder; /* the last to be blamed */
	int deaths;   /* that it had before this start */
	bool is_blamed;
} own;

static GKeyFile *load(const char *state)
{
	g_autofree char *path = g_build_filename(state, FILE_NAME, NULL);
	GKeyFile *file = g_key_file_new();

	g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL);
	return file;
}

/* Never synced: it need only outlive the process, and a power cut is nobody's fault. */
static void save(GKeyFile *file)
{
	g_autofree char *path = g_build_filename(own.state, FILE_NAME, NULL);
	g_autofree char *text = g_key_file_to_data(file, NULL, NULL);

	if (*text)
		g_file_set_contents_full(path, text, -1, G_FILE_SET_CONTENTS_NONE, 0644, NULL);
	else
		unlink(path);
}

static char *group_of(const char *folder)
{
	return g_uri_escape_string(folder, "/", false);
}

static char *this_boot(void)
{
	char *id = NULL;

	g_file_get_contents("/proc/sys/kernel/random/boot_id", &id, NULL, NULL);
	return id ? g_strstrip(id) : g_strdup("");
}

static int deaths_of(GKeyFile *file, const char *group)
{
	return g_key_file_get_integer(file, group, DEATHS, NULL);
}

static bool is_damaged(GKeyFile *file, const char *group)
{
	return g_key_file_get_boolean(file, group, DAMAGED, NULL);
}

static void set_deaths(GKeyFile *file, const char *group, int deaths)
{
	if (deaths || is_damaged(file, group))
		g_key_file_set_integer(file, group, DEATHS, deaths);
	else
		g_key_file_remove_group(file, group, NULL);
}

enum trust probation_trust(const char *state, const char *folder)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&own.lock);
	g_autoptr(GKeyFile) file = load(state);
	g_autofree char *group = group_of(folder);
	bool is_ours = own.is_blamed && strcmp(own.folder, folder) == 0;
	int deaths = is_ours ? 0 : deaths_of(file, group);

	if (deaths >= DOUBTFUL_DEATHS)
		return deaths >= DEADLY_DEATHS ? TRUST_NONE : TRUST_DOUBTFUL;
	return is_damaged(file, group) ? TRUST_DAMAGED : TRUST_GOOD;
}

/* Deaths may span boots, as when the board hangs; the sentence runs from the first start that
 * passes the exhibit over to the end of that boot. */
static void review(GKeyFile *file, const char *group, const char *boot)
{
	g_autofree char *sentenced = g_key_file_get_string(file, group, PASSED_OVER_IN, NULL);
	int deaths = deaths_of(file, group);

	if (sentenced && strcmp(sentenced, boot) != 0) {
		g_key_file_remove_group(file, group, NULL);
		set_deaths(file, group, MIN(deaths, DOUBTFUL_DEATHS - 1));
	} else if (deaths >= DOUBTFUL_DEATHS) {
		g_key_file_set_string(file, group, PASSED_OVER_IN, boot);
	}
}

void probation_start(const char *state)
{
	probation_blame(NULL);
	g_clear_pointer(&own.folder, g_free);
	own.state = state;
	if (!state)
		return;

	g_autoptr(GKeyFile) file = load(state);
	g_auto(GStrv) groups = g_key_file_get_groups(file, NULL);
	g_autofree char *boot = this_boot();

	for (char **group = groups; *group; group++)
		review(file, *group, boot);
	save(file);
}

void probation_blame(const char *folder)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&own.lock);

	if (!own.state || g_strcmp0(own.is_blamed ? own.folder : NULL, folder) == 0)
		return;

	g_autoptr(GKeyFile) file = load(own.state);
	g_autofree char *acquitted = own.is_blamed ? group_of(own.folder) : NULL;
	g_autofree char *accused = folder ? group_of(folder) : NULL;

	if (acquitted)
		set_deaths(file, acquitted, accused ? own.deaths : 0);
	if (accused && g_strcmp0(own.folder, folder) != 0) {
		g_free(own.folder);
		own.folder = g_strdup(folder);
		own.deaths = deaths_of(file, accused);
	}
	if (accused)
		set_deaths(file, accused, own.deaths + 1);
	own.is_blamed = accused;
	save(file);
}

void probation_note_damage(const char *folder)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&own.lock);

	if (!own.state)
		return;

	g_autoptr(GKeyFile) file = load(own.state);
	g_autofree char *group = group_of(folder);
	g_autofree char *boot = this_boot();

	g_key_file_set_boolean(file, group, DAMAGED, true);
	g_key_file_set_string(file, group, PASSED_OVER_IN, boot);
	save(file);
}

void probation_pardon(const char *folder)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&own.lock);

	if (!own.state)
		return;

	g_autoptr(GKeyFile) file = load(own.state);
	g_autofree char *group = group_of(folder);

	if (g_key_file_remove_group(file, group, NULL))
		save(file);
}
