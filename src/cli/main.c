#include "base/headroom.h"
#include "check/trial.h"
#include "cli/command.h"

#include <errno.h>
#include <glib.h>
#include <stdio.h>

static const struct command {
	const char *name, *arguments, *summary; /* those without a summary come last, unlisted */
	int (*run)(int argc, char **argv);
} commands[] = {
	{"run", "[EXHIBIT]", "play on the real screen", command_run},
	{"replay", "EXHIBIT INPUT", "play a script or a recording on a simulated screen",
	 command_replay},
	{"check", "EXHIBIT", "find mistakes before opening day", command_check},
	{"new", "FOLDER", "write a starter exhibit.ini for the pictures there", command_new},
	{"studio", "FOLDER", "edit an exhibit in a browser", command_studio},
	{"sheet", "export|import", "move texts to and from a spreadsheet", command_sheet},
	{"solve", "TILE...", "print the moves that solve a sliding puzzle", command_solve},
	{"doctor", "", "list screens, touch panels and permissions, with remedies", command_doctor},
	{"calibrate", "", "line the touch panel up with the picture", command_calibrate},
	{"key", "[STICK]", "let a USB stick update this kiosk", command_key},
	{"stats", "[FILE...]", "sum up the usage counts", command_stats},
	{.name = "card", .run = command_card},
	{"contents", .run = command_contents},
	{"preview", .run = command_preview},
	{"thumbnail", .run = command_thumbnail},
	{"take-in", .run = command_take_in},
	{TRIAL_COMMAND, .run = command_trial},
	{"studio-setup", .run = command_studio_setup},
	{"staff-request", .run = command_staff_request},
	{0},
};

static void print_help(FILE *to)
{
	fputs("Vitrine plays a folder of pictures as touch games.\n\nUsage:\n", to);
	for (const struct command *command = commands; command->summary; command++)
		fprintf(to, "  vitrine %s %-*s %s\n", command->name,
			20 - (int)strlen(command->name), command->arguments, command->summary);
	fputs("  vitrine --version\n\n\"vitrine COMMAND --help\" lists a command's options.\n", to);
}

static int dispatch(int argc, char **argv)
{
	const char *name = argv[0];

	if (g_strv_contains((const char *[]){"--help", "-h", "help", NULL}, name)) {
		print_help(stdout);
		return STATUS_OK;
	}
	if (strcmp(name, "--version") == 0) {
		puts("vitrine " VITRINE_VERSION);
		return STATUS_OK;
	}
	for (const struct command *command = commands; command->name; command++) {
		if (strcmp(name, command->name) == 0) {
			g_autofree char *title = g_strconcat("vitrine ", name, NULL);

			g_set_prgname(title);
			return command->run(argc, argv);
		}
	}
	fprintf(stderr, "vitrine: there is no command \"%s\"; see \"vitrine --help\"\n", name);
	return STATUS_BAD_USAGE;
}

int main(int argc, char **argv)
{
	if (argc < 2) {
		print_help(stderr);
		return STATUS_BAD_USAGE;
	}

	headroom_use_sparingly();

	int status = dispatch(argc - 1, argv + 1);

	if (status == STATUS_OK && (fflush(stdout) != 0 || ferror(stdout))) {
		fprintf(stderr, "vitrine: cannot write the output: %s\n", g_strerror(errno));
		return STATUS_BAD_INPUT;
	}
	return status;
}
