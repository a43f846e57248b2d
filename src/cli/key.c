#include "cli/command.h"
#include "cli/machine.h"
#include "cli/places.h"
#include "update/mount.h"
#include "update/stick.h"
#include "update/trigger.h"

#include <pwd.h>
#include <sys/statvfs.h>

static char *place_of_key(void)
{
	g_autofree char *state = place_of_kiosk();

	return g_build_filename(state, KEY_NAME, NULL);
}

static bool read_key(struct kiosk_key *key, struct error *error)
{
	g_autofree char *path = place_of_key();

	return key_read_or_make(path, key, error);
}

static bool print_key(struct error *error)
{
	struct kiosk_key key;

	if (!read_key(&key, error))
		return false;
	printf("%s %s\n", key.text, g_get_host_name());
	return true;
}

/* The one stick that the kiosk has mounted. The caller's to g_free. */
static char *find_stick(const struct options *options, struct error *error)
{
	struct machine machine;

	machine_init(&machine, options);

	g_autofree char *folder = machine_sticks(&machine);
	g_autoptr(GPtrArray) sticks = folders_within(folder);

	machine_finish(&machine);
	if (sticks->len == 1)
		return g_strdup(sticks->pdata[0]);
	error_describe(
		error,
		"%s has %s: plug one FAT32 or exFAT stick into the kiosk, or name the folder "
		"where it is mounted",
		folder, sticks->len ? "several sticks" : "no stick");
	return NULL;
}

/* Any other file system that is read-only was made so on purpose. */
static bool awaits_key(const char *stick)
{
	g_autofree char *real = realpath(stick, NULL);
	g_autofree char *parent = g_path_get_dirname(real ? real : ".");
	struct statvfs disk;

	return strcmp(parent, SERVICE_STICKS) == 0 && statvfs(stick, &disk) == 0 &&
	       disk.f_flag & ST_RDONLY;
}

static bool add_key(const char *stick, const struct kiosk_key *key, struct error *error)
{
	if (!awaits_key(stick))
		return stick_add_key(stick, key, error);
	if (!mount_set_writable(stick, true))
		return error_set(error,
				 "%s: %s; run with sudo, and see that the stick is not locked",
				 stick, g_strerror(errno));
	if (stick_add_key(stick, key, error))
		return true;
	mount_set_writable(stick, false);
	return false;
}

static bool put_key(const struct options *options, struct error *error)
{
	const char *named = options->arguments[0];
	g_autofree char *stick = named ? g_strdup(named) : find_stick(options, error);
	struct kiosk_key key;

	if (!stick || !read_key(&key, error) || !add_key(stick, &key, error))
		return false;
	printf("%s can now update this kiosk. Copy the exhibit's folder onto it, beside %s.\n",
	       stick, STICK_KEY_NAME);
	return true;
}

static bool mount_by_key(const char *device, const char *folder, struct error *error)
{
	g_autofree char *path = place_of_key();
	const struct passwd *user = getpwnam(SERVICE_USER);
	struct kiosk_key key;

	if (!user)
		return error_set(error, "there is no user " SERVICE_USER ": run systemd-sysusers");
	return mount_stick(&(struct mount_request){.device = device,
						   .folder = folder,
						   .owner = user->pw_uid,
						   .group = user->pw_gid,
						   .key = key_read(path, &key) ? &key : NULL},
			   error);
}

int command_key(int argc, char **argv)
{
	gboolean print = false;
	gboolean unmount = false;
	g_autofree char *device = NULL;
	const GOptionEntry entries[] = {
		{"print", 0, 0, G_OPTION_ARG_NONE, &print,
		 "Only print the line that belongs in " STICK_KEY_NAME},
		/* For vitrine-stick@.service. */
		{"mount", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &device},
		{"unmount", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &unmount},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "[STICK]",
		.summary = "Puts this kiosk's key on the USB stick that is plugged into it, or on\n"
			   "the one that is mounted on the folder named.",
		.most = 1,
		.takes = TAKES_SETTINGS,
		.entries = entries,
	};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	const char *stick = options.arguments[0];
	bool done;

	if ((device || unmount) && !stick)
		done = error_set(&error, "name the stick's folder too");
	else if (device)
		done = mount_by_key(device, stick, &error);
	else if (unmount)
		done = unmount_stick(stick, &error);
	else
		done = print ? print_key(&error) : put_key(&options, &error);
	return done ? STATUS_OK : report_failure(&error);
}
