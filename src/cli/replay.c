#include "cli/command.h"
#include "cli/options.h"
#include "input/playback.h"
#include "kiosk/kiosk.h"

#include <errno.h>

static bool next_step(void *playback, struct step *step)
{
	return playback_next(playback, step);
}

static bool play(const struct options *options, FILE *input, const char *name, struct error *error)
{
	struct exhibit *exhibit = exhibit_open(options->arguments[0], kiosk_schema(), error);

	if (!exhibit)
		return false;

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
	kiosk_destroy(kiosk);

	bool played = sim_succeeded(platform, error) ? playback_succeeded(playback, error)
						     : playback_blame(playback, error);

	platform->ops->destroy(platform);
	playback_destroy(playback);
	return played;
}

static bool play_file(const struct options *options, const char *path, struct error *error)
{
	if (strcmp(path, "-") == 0)
		return play(options, stdin, "standard input", error);

	FILE *input = fopen(path, "re");

	if (!input)
		return error_set(error, "%s: %s: name a script or an evemu recording", path,
				 g_strerror(errno));

	bool played = play(options, input, path, error);

	fclose(input);
	return played;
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
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;
	if (cache)
		picture_use_cache(cache);
	return play_file(&options, options.arguments[1], &error) ? STATUS_OK
								 : report_failure(&error);
}
