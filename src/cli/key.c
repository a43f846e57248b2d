#include "cli/command.h"
#include "cli/machine.h"
#include "cli/places.h"
#include "update/intake.h"
#include "update/stick.h"

static bool read_key(struct kiosk_key *key, struct error *error)
{
	g_autofree char *state = place_of_kiosk();
	g_autofree char *path = g_build_filename(state, KEY_NAME, NULL);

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

static bool put_key(const struct options *options, struct error *error)
{
	const char *named = options->arguments[0];
	g_autofree char *stick = named ? g_strdup(named) : find_stick(options, error);
	struct kiosk_key key;

	if (!stick || !read_key(&key, error) || !stick_add_key(stick, &key, error))
		return false;
	printf("%s can now update this kiosk. Copy the exhibit's folder onto it, beside %s.\n",
	       stick, STICK_KEY_NAME);
	return true;
}

int command_key(int argc, char **argv)
{
	gboolean print = false;
	const GOptionEntry entries[] = {
		{"print", 0, 0, G_OPTION_ARG_NONE, &print,
		 "Only print the line that belongs in " STICK_KEY_NAME},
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
	return (print ? print_key(&error) : put_key(&options, &error)) ? STATUS_OK
								       : report_failure(&error);
}
