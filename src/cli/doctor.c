#include "cli/command.h"
#include "cli/machine.h"
#include "cli/places.h"
#include "platform/evdev.h"
#include "platform/wall_clock.h"

#include <errno.h>
#include <unistd.h>

static int complain(const char *message)
{
	printf("  problem: %s\n", message);
	return 1;
}

static int survey_settings(const struct machine *machine)
{
	bool exists = g_file_test(machine->path, G_FILE_TEST_EXISTS);

	printf("  %s%s\n", machine->path, exists ? "" : ": none, so the defaults hold");
	if (machine->live.has_calibration)
		puts("    its calibration takes the place of udev's");
	for (guint i = 0; i < machine->problems->len; i++)
		complain(machine->problems->pdata[i]);
	return (int)machine->problems->len;
}

static int survey_clock(const struct machine *machine)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *shown = g_date_time_format(now, "%A %F %R %Z");
	bool sound = wall_clock_is_sound("/", g_date_time_to_unix(now), machine->live.trust_clock);

	printf("  clock: %s%s\n", shown, sound ? "" : ", in doubt");
	if (sound || !machine->has_hours)
		return 0;
	return complain("opening hours are not kept while the clock is in doubt; fit a battery "
			"clock or connect a network, or set trust_clock = yes");
}

static int survey_exhibit(const struct machine *machine)
{
	g_autofree char *named = machine_exhibit(machine);
	g_autofree char *state = place_of_kiosk();
	struct error error;
	struct exhibit *exhibit = place_open_exhibit(named, state, &error);

	if (!exhibit)
		return complain(error.message);

	bool flawed = exhibit->problem_count > 0;

	printf("  %s: %d to play\n", exhibit->folder, exhibit->activity_count);
	exhibit_close(exhibit);
	return flawed ? complain("the exhibit has mistakes; `vitrine check` lists them") : 0;
}

static bool is_the_services(const char *folder)
{
	return strcmp(folder, SERVICE_STATE) == 0 || strcmp(folder, SERVICE_CACHE) == 0;
}

/* A folder that is missing is made on first use, which takes the nearest one above it. */
static int survey_folder(const char *purpose, const char *folder)
{
	g_autofree char *nearest = g_canonicalize_filename(folder, NULL);

	while (!g_file_test(nearest, G_FILE_TEST_EXISTS)) {
		char *above = g_path_get_dirname(nearest);

		g_free(nearest);
		nearest = above;
	}
	printf("  %s: %s\n", purpose, folder);
	if (access(nearest, W_OK) == 0 || (errno == EACCES && is_the_services(nearest)))
		return 0;
	printf("  problem: %s cannot be written, so nothing is kept there; give it to %s, on a "
	       "writable disk\n",
	       nearest, g_get_user_name());
	return 1;
}

static int survey(const struct machine *machine)
{
	g_autofree char *state = place_of_state(NULL);
	g_autofree char *cache = place_of_cache();
	int problems = 0;

	problems += display_survey(stdout, &machine->live.wishes);
	puts("\nTouch and keys");
	problems += evdev_survey(stdout, EVDEV_NODES);
	puts("\nSettings");
	problems += survey_settings(machine);
	problems += survey_clock(machine);
	puts("\nFiles");
	problems += survey_exhibit(machine);
	problems += survey_folder("usage counts", state);
	return problems + survey_folder("prepared pictures", cache);
}

int command_doctor(int argc, char **argv)
{
	static const struct syntax syntax = {
		.summary = "Lists cards, connectors, modes, input devices and permissions, with a\n"
			   "remedy for each problem. Changes nothing.",
		.takes = TAKES_SETTINGS,
	};
	struct options options;
	struct machine machine;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	if (g_file_test(SERVICE_STATE, G_FILE_TEST_IS_DIR) && !*options.settings) {
		g_setenv("STATE_DIRECTORY", SERVICE_STATE, FALSE);
		g_setenv("CACHE_DIRECTORY", SERVICE_CACHE, FALSE);
	}
	machine_init(&machine, &options);

	int problems = machine_is_found(&machine, &options, &error) ? survey(&machine)
								    : complain(error.message);

	machine_finish(&machine);
	printf("\n%d problem%s\n", problems, problems == 1 ? "" : "s");
	return problems ? STATUS_BAD_INPUT : STATUS_OK;
}
