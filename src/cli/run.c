#include "cli/adjustments.h"
#include "cli/command.h"
#include "cli/machine_kiosk.h"
#include "cli/places.h"
#include "cli/reload.h"
#include "cli/settings_survey.h"
#include "exhibit/bundled.h"
#include "update/probation.h"
#include "update/remote/remote.h"
#include "update/updater.h"

#include <errno.h>

struct run {
	struct options options;
	gboolean events;
	char *record; /* a path, or NULL */
	struct machine machine;
	const char *named; /* the exhibit, by the command or by kiosk.ini; or NULL */
	const char *state;
	char *folder; /* of the exhibit that it started with */
};

static void play(struct run *run, struct platform *platform, struct exhibit *exhibit)
{
	const struct machine *machine = &run->machine;
	const struct staff_host_options host = {.machine = machine,
						.exhibit = run->named,
						.state = run->state,
						.notices = SYSTEM_NOTICES};
	struct machine_kiosk made = machine_kiosk_create(platform, exhibit, &host, &run->options,
							 run->events ? stdout : NULL);
	struct kiosk *kiosk = made.kiosk;
	g_autofree char *sticks = machine_sticks(machine);
	g_autofree char *bundled = bundled_exhibit();
	const struct updater_options updates = {.state = run->state,
						.sticks = sticks,
						.bundled = bundled,
						.exhibit = exhibit,
						.in_place = run->named};
	struct updater *updater = updater_create(platform, kiosk, &updates);
	struct remote *remote = remote_create(platform, kiosk, updater, &updates, made.usage_file);
	bool is_preview = machine->live.window &&
			  (run->named || !g_str_has_prefix(exhibit->folder, run->state));
	struct reload *reload = is_preview ? reload_create(platform, kiosk, run->folder) : NULL;

	kiosk_run(kiosk);
	remote_destroy(remote);
	updater_destroy(updater);
	reload_destroy(reload);
	machine_kiosk_finish(&made);
}

static bool start_recording(struct run *run, struct error *error)
{
	run->machine.live.seed = run->options.seed;
	run->machine.live.record = fopen(run->record, "we");
	return run->machine.live.record ||
	       error_set(error, "%s: %s; record to a folder that you can write to", run->record,
			 g_strerror(errno));
}

static bool finish_recording(struct run *run, struct error *error)
{
	FILE *file = run->machine.live.record;
	bool failed = ferror(file);

	return (fclose(file) == 0 && !failed) ||
	       error_set(error, "%s: the recording is incomplete; free some space", run->record);
}

static bool open_and_play(struct run *run, struct error *error)
{
	/* First, so that a mistyped folder does not cost the console a flicker. */
	struct exhibit *exhibit = place_open_exhibit(run->named, run->state, error);

	if (!exhibit || (run->record && !start_recording(run, error))) {
		exhibit_close(exhibit);
		return false;
	}
	probation_blame(exhibit->folder);

	struct platform *platform = live_create(&run->machine.live, error);
	bool played = platform != NULL;

	if (played) {
		run->folder = g_strdup(exhibit->folder);
		play(run, platform, exhibit);
		platform->ops->destroy(platform);
	} else {
		exhibit_close(exhibit);
	}
	return (!run->record || finish_recording(run, error)) && played;
}

static bool run_on_machine(struct run *run, struct error *error)
{
	const char *argument = run->options.arguments[0];
	g_autofree char *state = place_of_state(NULL);
	g_autofree char *cache = place_of_cache();
	g_autofree char *named = argument ? g_strdup(argument) : machine_exhibit(&run->machine);

	if (!machine_is_found(&run->machine, &run->options, error))
		return false;
	machine_log_problems(&run->machine);
	adjustments_drop_outdated(&run->machine, state);
	adjustments_apply(&run->machine, &run->options, state);
	if (!run->options.has_seed)
		run->options.seed = g_random_int();
	run->named = named;
	run->state = state;
	picture_use_cache(cache);
	setvbuf(stdout, NULL, _IOLBF, 0);
	/* An exhibit that is named has no other to give way to. */
	probation_start(named ? NULL : state);

	bool played = open_and_play(run, error);

	probation_start(NULL);
	return played;
}

int command_run(int argc, char **argv)
{
	struct run run = {0};
	const GOptionEntry entries[] = {
		{"events", 0, 0, G_OPTION_ARG_NONE, &run.events,
		 "Print what happens as JSON lines"},
		{"record", 0, 0, G_OPTION_ARG_FILENAME, &run.record,
		 "Write touches and keys for replay", "FILE.evemu"},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "[EXHIBIT]",
		.summary = "Plays an exhibit: the one named, else the one installed, else our own.",
		.most = 1,
		.takes = TAKES_SCREEN | TAKES_SEED | TAKES_SHOW | TAKES_SETTINGS | TAKES_SCOPE,
		.entries = entries,
	};
	struct error error;
	int status = STATUS_BAD_USAGE;

	if (options_parse(&run.options, &syntax, argc, argv)) {
		machine_init(&run.machine, &run.options);
		status = run_on_machine(&run, &error) ? STATUS_OK : report_failure(&error);
		machine_finish(&run.machine);
	}
	g_free(run.record);
	g_free(run.folder);
	return status;
}
