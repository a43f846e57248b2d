#include "check/check.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/places.h"
#include "media/picture.h"

#include <stdio.h>

enum { HIGHEST_MM = 3000, FLAT_DEGREES = 90 };

static bool read_mounting(const char *height, const char *tilt, struct check_options *check,
			  struct error *error)
{
	guint64 millimetres = 0;
	guint64 degrees = 0;

	if (height && !g_ascii_string_to_unsigned(height, 10, 0, HIGHEST_MM, &millimetres, NULL))
		return error_set(error, "--height %s: expected whole millimetres, 0 to %d", height,
				 HIGHEST_MM);
	if (tilt && !g_ascii_string_to_unsigned(tilt, 10, 0, FLAT_DEGREES, &degrees, NULL))
		return error_set(error, "--tilt %s: expected 0 (upright) to %d (a table)", tilt,
				 FLAT_DEGREES);
	check->has_height = height;
	check->height = (double)millimetres;
	check->tilt = (double)degrees;
	return true;
}

int command_check(int argc, char **argv)
{
	g_autofree char *report = NULL;
	g_autofree char *height = NULL;
	g_autofree char *tilt = NULL;
	gboolean json = FALSE;
	const GOptionEntry entries[] = {
		{"height", 0, 0, G_OPTION_ARG_FILENAME, &height,
		 "From the floor to the picture's lower edge", "MM"},
		{"tilt", 0, 0, G_OPTION_ARG_FILENAME, &tilt, "Back from upright: 90 is a table",
		 "DEGREES"},
		{"report", 0, 0, G_OPTION_ARG_FILENAME, &report,
		 "Draw every screen and problem there", "FILE.html"},
		{"json", 0, 0, G_OPTION_ARG_NONE, &json, "Print only the findings, as JSON lines"},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "EXHIBIT",
		.summary =
			"Plays an exhibit on a simulated screen, and names each problem with its remedy.\n"
			"Exits with 1 for what would spoil a visit, and with 0 for advice.",
		.fewest = 1,
		.most = 1,
		.takes = TAKES_SCREEN | TAKES_SEED,
		.entries = entries,
	};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	struct check_options check = {.folder = options.arguments[0],
				      .sim = options_simulated(&options),
				      .seed = options.seed,
				      .report = report,
				      .json = json};

	if (!read_mounting(height, tilt, &check, &error)) {
		fprintf(stderr, "%s: %s\n", g_get_prgname(), error.message);
		return STATUS_BAD_USAGE;
	}

	/* Each language shows the menu's pictures again, and a curator checks after every edit. */
	g_autofree char *cache = place_of_cache();

	picture_use_cache(cache);
	return check_exhibit(&check) ? STATUS_OK : STATUS_BAD_INPUT;
}
