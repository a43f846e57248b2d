#include "cli/command.h"
#include "cli/machine.h"
#include "cli/places.h"
#include "cli/settings_survey.h"
#include "cli/speed.h"
#include "cli/studio_service.h"
#include "platform/checkup.h"
#include "platform/evdev.h"
#include "platform/sound_survey.h"
#include "platform/wall_clock.h"

#include <errno.h>
#include <unistd.h>

/* Of the exhibit's, for staff who have no terminal in which to run `check`. */
enum { SHOWN_MISTAKES = 10 };

enum { USUAL_SPEED_SECONDS = 30, MOST_SPEED_SECONDS = 3600 };

static void survey_clock(struct checkup *checkup, const struct machine *machine)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autofree char *shown = g_date_time_format(now, "%A %F %R %Z");
	struct wall_clock clock = {.root = "/", .vouched = machine->live.trust_clock};
	bool sound = wall_clock_is_trusted(&clock, g_date_time_to_unix(now), clock_monotonic());

	printf("  clock: %s%s\n", shown, sound ? "" : ", in doubt");
	printf("  time zone: %s; `sudo timedatectl set-timezone ZONE` changes it, or on the card "
	       "image `time_zone`\n",
	       g_time_zone_get_identifier(g_date_time_get_timezone(now)));
	if (!sound && machine->has_hours)
		checkup_problem(
			checkup,
			"opening hours are not kept while the clock is in doubt; fit a battery "
			"clock or connect a network, or set trust_clock = yes; setting it on the "
			"staff screen lasts until the power goes");
}

static void survey_exhibit(struct checkup *checkup, const char *named)
{
	g_autofree char *state = place_of_kiosk();
	struct error error;
	struct exhibit *exhibit = place_open_exhibit(named, state, &error);

	if (!exhibit) {
		checkup_problem(checkup, "%s", error.message);
		return;
	}
	printf("  %s: %d to play\n", exhibit->folder, exhibit->activity_count);
	if (exhibit->problem_count)
		checkup_problem(checkup, "the exhibit has mistakes; `vitrine check` lists them");
	for (int i = 0; i < int_min(exhibit->problem_count, SHOWN_MISTAKES); i++)
		printf("    %s\n", exhibit->problems[i]);
	exhibit_close(exhibit);
}

static bool is_the_services(const char *folder)
{
	return strcmp(folder, SERVICE_STATE) == 0 || strcmp(folder, SERVICE_CACHE) == 0;
}

/* A folder that is missing is made on first use, which takes the nearest one above it. */
static void survey_folder(struct checkup *checkup, const char *purpose, const char *folder)
{
	g_autofree char *nearest = g_canonicalize_filename(folder, NULL);

	while (!g_file_test(nearest, G_FILE_TEST_EXISTS)) {
		char *above = g_path_get_dirname(nearest);

		g_free(nearest);
		nearest = above;
	}
	printf("  %s: %s\n", purpose, folder);
	if (access(nearest, W_OK) != 0 && !(errno == EACCES && is_the_services(nearest)))
		checkup_problem(
			checkup,
			"%s cannot be written, so nothing is kept there; give it to %s, on a "
			"writable disk",
			nearest, g_get_user_name());
}

static void survey(struct checkup *checkup, const struct machine *machine, const char *named,
		   bool tone)
{
	g_autofree char *state = place_of_state(NULL);
	g_autofree char *kiosk_state = place_of_kiosk();
	g_autofree char *cache = place_of_cache();
	struct sound_survey sound = {.named = machine->live.sound_device,
				     .tone = tone,
				     .volume = int_min(machine->volume, machine->volume_cap)};

	checkup->problems += display_survey(stdout, &machine->live.request, &sound.link);
	puts("\nTouch and keys");
	checkup->problems += evdev_survey(stdout, EVDEV_NODES);
	puts("\nSound");
	sound_survey(checkup, &sound);
	puts("\nSettings");
	settings_survey(checkup, machine, kiosk_state, SYSTEM_NOTICES);
	studio_service_survey(checkup, machine);
	survey_clock(checkup, machine);
	puts("\nFiles");
	survey_exhibit(checkup, named);
	survey_folder(checkup, "usage counts", state);
	survey_folder(checkup, "prepared pictures", cache);
}

static int examine(const struct machine *machine, const struct options *options, const char *named,
		   bool tone)
{
	struct checkup checkup = {.out = stdout};
	struct error error;

	if (machine_is_found(machine, options, &error))
		survey(&checkup, machine, named, tone);
	else
		checkup_problem(&checkup, "%s", error.message);
	printf("\n%d problem%s\n", checkup.problems, checkup.problems == 1 ? "" : "s");
	return checkup.problems ? STATUS_BAD_INPUT : STATUS_OK;
}

int command_doctor(int argc, char **argv)
{
	gboolean tone = FALSE;
	gboolean speed = FALSE;
	int length = USUAL_SPEED_SECONDS;
	g_autofree char *named = NULL;
	const GOptionEntry entries[] = {
		{"tone", 0, 0, G_OPTION_ARG_NONE, &tone,
		 "Play a chime where the kiosk's sound goes"},
		{"speed", 0, 0, G_OPTION_ARG_NONE, &speed,
		 "Instead, play the exhibit and time its frames"},
		{"seconds", 0, 0, G_OPTION_ARG_INT, &length, "How long --speed plays (30)", "N"},
		/* For the staff screen of a kiosk whose command names its exhibit. */
		{"exhibit", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &named},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "[--speed [EXHIBIT]]",
		.summary =
			"Lists screens, modes, input devices, sound cards and permissions, with a\n"
			"remedy for each problem. Changes nothing.",
		.most = 1,
		.takes = TAKES_SETTINGS | TAKES_SCREEN | TAKES_SCOPE,
		.entries = entries,
	};
	struct options options;
	struct machine machine;
	struct error error;
	int status;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	if (options.arguments[0] && !speed) {
		fputs("vitrine doctor takes an exhibit only with --speed\n", stderr);
		return STATUS_BAD_USAGE;
	}
	if (length < 1 || length > MOST_SPEED_SECONDS) {
		fprintf(stderr, "--seconds takes a number from 1 to %d\n", MOST_SPEED_SECONDS);
		return STATUS_BAD_USAGE;
	}
	if (g_file_test(SERVICE_STATE, G_FILE_TEST_IS_DIR) && !*options.settings) {
		g_setenv("STATE_DIRECTORY", SERVICE_STATE, FALSE);
		g_setenv("CACHE_DIRECTORY", SERVICE_CACHE, FALSE);
	}
	machine_init(&machine, &options);
	if (!named)
		named = options.arguments[0] ? g_strdup(options.arguments[0])
					     : machine_exhibit(&machine);
	if (!speed)
		status = examine(&machine, &options, named, tone);
	else if (machine_is_found(&machine, &options, &error))
		status = speed_command(&machine, &options, named, length);
	else
		status = report_failure(&error);
	machine_finish(&machine);
	return status;
}
