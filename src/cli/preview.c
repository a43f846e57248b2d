/* The studio's child: it plays the draft for a browser, or draws one of its pictures. */
#include "base/headroom.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/places.h"
#include "kiosk/kiosk.h"
#include "preview/backdrop.h"
#include "preview/session.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <unistd.h>

enum { NICENESS = 5 };

/* A kiosk may be playing on this machine, and its visitors come first. */
static void give_way(void)
{
	int64_t board = headroom_of_board((int64_t)sysconf(_SC_PHYS_PAGES) * getpagesize());

	setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + NICENESS);
	headroom_prefer_oom_kill();
	headroom_confine(MIN(board / 2, available_bytes()));
}

static bool print_backdrop(const char *folder, const char *section, struct error *error)
{
	struct exhibit *exhibit = exhibit_open(folder, kiosk_schema(), error);
	g_autoptr(GBytes) file = exhibit ? backdrop_draw(exhibit, section, error) : NULL;

	if (file)
		fwrite(g_bytes_get_data(file, NULL), 1, g_bytes_get_size(file), stdout);
	exhibit_close(exhibit);
	return file != NULL;
}

/* Whatever a library or a decoder's child might print must not get among the messages. */
static bool play(const char *folder, struct error *error)
{
	int link = fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);

	dup2(STDERR_FILENO, STDOUT_FILENO);

	bool played = preview_run(folder, STDIN_FILENO, link, error);

	close(link);
	return played;
}

int command_preview(int argc, char **argv)
{
	g_autofree char *section = NULL;
	const GOptionEntry entries[] = {
		{"backdrop", 0, 0, G_OPTION_ARG_FILENAME, &section,
		 "Only print the picture that its places are on", "SECTION"},
		{0},
	};
	const struct syntax syntax = {.arguments = "EXHIBIT",
				      .summary = "Plays an exhibit for the studio.",
				      .fewest = 1,
				      .most = 1,
				      .entries = entries};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	g_autofree char *cache = place_of_cache();
	g_autofree char *name = section ? g_utf8_make_valid(section, -1) : NULL;

	give_way();
	picture_use_cache(cache);
	return (name ? print_backdrop(options.arguments[0], name, &error)
		     : play(options.arguments[0], &error))
		       ? STATUS_OK
		       : report_failure(&error);
}
