#include "base/log.h"
#include "cli/adjustments.h"
#include "cli/command.h"
#include "cli/machine_kiosk.h"
#include "input/replayer.h"

#include <errno.h>

struct replay {
	struct options options;
	char *state, *notices; /* paths, or NULL */
	int64_t wall_clock;    /* as in sim_options */
	struct machine machine;
};

static bool next_step(void *replayer, struct step *step)
{
	return replayer_next(replayer, step);
}

/* Where nothing can play, the kiosk has said why, and an `open` that failed adds nothing. */
static int conclude(const struct kiosk *kiosk, struct platform *platform, struct replayer *replayer)
{
	struct error error;

	if (sim_succeeded(platform, &error)) {
		if (!replayer_succeeded(replayer, &error))
			return report_failure(&error);
	} else if (kiosk_can_play(kiosk)) {
		replayer_locate_error(replayer, &error);
		return report_failure(&error);
	}
	return kiosk_can_play(kiosk) ? STATUS_OK : STATUS_BAD_INPUT;
}

/* The settings, with the options on top. */
static struct sim_options simulated_machine(const struct replay *replay)
{
	const struct live_options *live = &replay->machine.live;
	struct sim_options sim = options_simulated(&(struct options){.size = live->request.size,
								     .diagonal = live->diagonal,
								     .is_table = live->is_table,
								     .rotation = live->rotation});

	sim.wall_clock = replay->wall_clock;
	return sim;
}

static int run_kiosk(const struct replay *replay, struct platform *platform,
		     struct exhibit *exhibit, struct replayer *replayer)
{
	const struct staff_host_options host = {.machine = &replay->machine,
						.state = replay->state,
						.notices = replay->notices,
						.simulation = platform};
	struct machine_kiosk made =
		machine_kiosk_create(platform, exhibit, &host, &replay->options, stdout);

	kiosk_run(made.kiosk);

	int status = conclude(made.kiosk, platform, replayer);

	machine_kiosk_finish(&made);
	return status;
}

static int play(const struct replay *replay, FILE *input, const char *name)
{
	struct error error;
	struct exhibit *exhibit =
		exhibit_open(replay->options.arguments[0], kiosk_schema(), &error);

	if (!exhibit)
		return report_failure(&error);

	struct sim_options sim = simulated_machine(replay);
	struct screen screen = sim_first_screen(&sim);
	struct replayer *replayer = replayer_create(input, name, &screen);

	sim.next = next_step;
	sim.data = replayer;

	struct platform *platform = sim_create(&sim);
	int status = run_kiosk(replay, platform, exhibit, replayer);

	platform->ops->destroy(platform);
	replayer_destroy(replayer);
	return status;
}

static int play_file(const struct replay *replay, const char *path)
{
	if (strcmp(path, "-") == 0)
		return play(replay, stdin, "standard input");

	FILE *input = fopen(path, "re");

	if (!input) {
		log_line("%s: %s: name a script or an evemu recording", path, g_strerror(errno));
		return STATUS_BAD_INPUT;
	}

	int status = play(replay, input, path);

	fclose(input);
	return status;
}

/* Without --settings, nothing of this machine's plays any part. */
static int play_on_machine(struct replay *replay)
{
	struct machine *machine = &replay->machine;
	struct error error;
	int status;

	machine_init_from(machine, replay->options.settings, &replay->options);
	if (machine_is_found(machine, &replay->options, &error)) {
		machine_log_problems(machine);
		adjustments_drop_outdated(machine, replay->state);
		adjustments_apply(machine, &replay->options, replay->state);
		status = play_file(replay, replay->options.arguments[1]);
	} else {
		status = report_failure(&error);
	}
	machine_finish(machine);
	return status;
}

static bool read_clock(const char *text, int64_t *wall_clock)
{
	struct tm time = {0};
	const char *end = strptime(text, "%Y-%m-%d %H:%M", &time);

	if (!end || *end) {
		fprintf(stderr, "%s: --clock %s: expected a time such as \"2027-03-01 14:30\"\n",
			g_get_prgname(), text);
		return false;
	}
	*wall_clock = timegm(&time);
	return true;
}

int command_replay(int argc, char **argv)
{
	g_autofree char *cache = NULL;
	g_autofree char *state = NULL;
	g_autofree char *notices = NULL;
	g_autofree char *clock = NULL;
	const GOptionEntry entries[] = {
		{"cache", 0, 0, G_OPTION_ARG_FILENAME, &cache, "Keep prepared pictures there",
		 "FOLDER"},
		{"state", 0, 0, G_OPTION_ARG_FILENAME, &state,
		 "Keep the counts, and what staff choose, there", "FOLDER"},
		{"notices", 0, 0, G_OPTION_ARG_FILENAME, &notices, "Show its lines at the start",
		 "FILE"},
		{"clock", 0, 0, G_OPTION_ARG_FILENAME, &clock, "The local time at the start",
		 "\"YYYY-MM-DD HH:MM\""},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "EXHIBIT INPUT",
		.summary = "Plays a script or an evemu recording (- for standard input) on a\n"
			   "simulated screen and clock, and prints what happens as JSON lines.",
		.fewest = 2,
		.most = 2,
		.takes = TAKES_SCREEN | TAKES_SEED | TAKES_SHOW | TAKES_SETTINGS,
		.entries = entries,
	};
	struct replay replay = {0};

	if (!options_parse(&replay.options, &syntax, argc, argv) ||
	    (clock && !read_clock(clock, &replay.wall_clock)))
		return STATUS_BAD_USAGE;
	if (cache)
		picture_use_cache(cache);
	replay.state = state;
	replay.notices = notices;
	return play_on_machine(&replay);
}
