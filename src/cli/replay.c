#include "base/log.h"
#include "cli/command.h"
#include "cli/options.h"
#include "input/playback.h"
#include "kiosk/kiosk.h"

#include <errno.h>

static bool next_step(void *playback, struct step *step)
{
	return playback_next(playback, step);
}

/* Where nothing can play, the kiosk has said why, and an `open` that failed adds nothing. */
static int conclude(const struct kiosk *kiosk, struct platform *platform, struct playback *playback)
{
	struct error error;

	if (sim_succeeded(platform, &error)) {
		if (!playback_succeeded(playback, &error))
			return report_failure(&error);
	} else if (kiosk_can_play(kiosk)) {
		playback_blame(playback, &error);
		return report_failure(&error);
	}
	return kiosk_can_play(kiosk) ? STATUS_OK : STATUS_BAD_INPUT;
}

static int play(const struct options *options, FILE *input, const char *name)
{
	struct error error;
	struct exhibit *exhibit = exhibit_open(options->arguments[0], kiosk_schema(), &error);

	if (!exhibit)
		return report_failure(&error);

	struct sim_options sim = options_simulated(options);
	struct screen screen = screen_from_panel(sim.panel, sim.rotation, sim.diagonal);
	struct playback *playback = playback_create(input, name, &screen);

	sim.next = next_step;
	sim.data = playback;

	struct platform *platform = sim_create(&sim);
	const struct kiosk_options kiosk_options = {
		.seed = options->seed,
		.show = options->show,
		.events = stdout,
		.volume = USUAL_VOLUME,
		.volume_cap = 100,
	};
	struct kiosk *kiosk = kiosk_create(platform, exhibit, &kiosk_options);

	kiosk_run(kiosk);

	int status = conclude(kiosk, platform, playback);

	kiosk_destroy(kiosk);
	platform->ops->destroy(platform);
	playback_destroy(playback);
	return status;
}

static int play_file(const struct options *options, const char *path)
{
	if (strcmp(path, "-") == 0)
		return play(options, stdin, "standard input");

	FILE *input = fopen(path, "re");

	if (!input) {
		log_line("%s: %s: name a script or an evemu recording", path, g_strerror(errno));
		return STATUS_BAD_INPUT;
	}

	int status = play(options, input, path);

	fclose(input);
	return status;
}

int command_replay(int argc, char **argv)
{
	g_autofree char *cache = NULL;
	const GOptionEntry entries[] = {
		{"cache", 0, 0, G_OPTION_ARG_FILENAME, &cache, "Keep prepared pictures there",
		 "FOLDER"},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "EXHIBIT INPUT",
		.summary = "Plays a script or an evemu recording (- for standard input) on a\n"
			   "simulated screen and clock, and prints what happens as JSON lines.",
		.fewest = 2,
		.most = 2,
		.takes = TAKES_SCREEN | TAKES_SEED | TAKES_SHOW,
		.entries = entries,
	};
	struct options options;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	if (cache)
		picture_use_cache(cache);
	return play_file(&options, options.arguments[1]);
}
