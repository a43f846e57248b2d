#include "cli/options.h"

#include "base/memory.h"
#include "cli/command.h"
#include "input/words.h"
#include "kiosk/kiosk.h"

#include <stdio.h>

static bool read_size(const char *value, struct options *options, struct error *error)
{
	return word_size(value, &options->size, error);
}

static bool read_diagonal(const char *value, struct options *options, struct error *error)
{
	return word_diagonal(value, &options->diagonal, error);
}

static bool read_rotation(const char *value, struct options *options, struct error *error)
{
	options->has_rotation = true;
	return word_rotation(value, &options->rotation, error);
}

static bool read_seed(const char *value, struct options *options, struct error *error)
{
	options->has_seed = true;
	return g_ascii_string_to_unsigned(value, 10, 0, UINT64_MAX, &options->seed, NULL) ||
	       error_set(error, "expected a whole number, 0 or more");
}

static bool read_show(const char *value, struct options *options, struct error *error)
{
	static const char *const names[] = {"damage", "picks", "touches", NULL};
	static const unsigned flags[] = {SHOW_DAMAGE, SHOW_PICKS, SHOW_TOUCHES};
	g_auto(GStrv) words = g_strsplit(*value ? value : ",", ",", -1);

	for (char **word = words; *word; word++) {
		int index;

		if (!word_choice(*word, names, &index, error))
			return false;
		options->show |= flags[index];
	}
	return true;
}

static bool read_settings(const char *value, struct options *options, struct error *error)
{
	return (*value && g_strlcpy(options->settings, value, PATH_MAX) < PATH_MAX) ||
	       error_set(error, "expected the name of a file");
}

static const struct shared_option {
	unsigned group;
	const char *name, *value, *help;
	bool (*read)(const char *value, struct options *options, struct error *error);
} shared[] = {
	{TAKES_SCREEN, "size", "WxH", "The panel's own pixels", read_size},
	{TAKES_SCREEN, "diagonal", "INCHES", "The panel's diagonal", read_diagonal},
	{TAKES_SCREEN, "rotate", "0|90|180|270", "Turn picture and touch clockwise", read_rotation},
	{TAKES_SEED, "seed", "N", "Deal the same games every time", read_seed},
	{TAKES_SHOW, "show", "damage|picks|touches", "Draw what is usually unseen", read_show},
	{TAKES_SETTINGS, "settings", "FILE", "In place of /etc/vitrine/kiosk.ini", read_settings},
};

static bool read_shared(char **const *values, struct options *options, struct error *error)
{
	for (int i = 0; i < COUNT_OF(shared); i++)
		for (char **value = values[i]; value && *value; value++)
			if (!shared[i].read(*value, options, error))
				return error_prefix(error, "--%s %s", shared[i].name, *value);
	return true;
}

/* Leaves only the command's name and its arguments in `argv`. */
static bool take_options(struct options *options, const struct syntax *syntax, int *argc,
			 char **argv, char ***values, struct error *error)
{
	gboolean console = FALSE;
	gboolean window = FALSE;
	const GOptionEntry venues[] = {
		{"console", 0, 0, G_OPTION_ARG_NONE, &console, "Use the machine's own screen"},
		{"window", 0, 0, G_OPTION_ARG_NONE, &window,
		 "Use a window (the default on a desktop)"},
		{0},
	};
	gboolean table = FALSE;
	const GOptionEntry mountings[] = {
		{"table", 0, 0, G_OPTION_ARG_NONE, &table,
		 "The screen lies flat, with visitors at both long sides"},
		{0},
	};
	g_autoptr(GOptionContext) context = g_option_context_new(syntax->arguments);
	g_autoptr(GError) failure = NULL;

	g_option_context_set_summary(context, syntax->summary);
	for (int i = 0; i < COUNT_OF(shared); i++) {
		const GOptionEntry entry[] = {{shared[i].name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY,
					       &values[i], shared[i].help, shared[i].value},
					      {0}};

		if (syntax->takes & shared[i].group)
			g_option_context_add_main_entries(context, entry, NULL);
	}
	if (syntax->takes & TAKES_SCREEN)
		g_option_context_add_main_entries(context, mountings, NULL);
	if (syntax->takes & TAKES_SCOPE)
		g_option_context_add_main_entries(context, venues, NULL);
	if (syntax->entries)
		g_option_context_add_main_entries(context, syntax->entries, NULL);
	if (!g_option_context_parse(context, argc, &argv, &failure))
		return error_set(error, "%s; see \"%s --help\"", failure->message, g_get_prgname());
	options->is_table = table;
	if (console || window)
		options->scope = console ? SCOPE_CONSOLE : SCOPE_WINDOW;
	return !(console && window) || error_set(error, "choose either --console or --window");
}

static bool take_arguments(struct options *options, const struct syntax *syntax, int argc,
			   char **argv, struct error *error)
{
	/* GLib leaves the separator in when a word after it starts with a dash. */
	int first = argc > 1 && strcmp(argv[1], "--") == 0 ? 2 : 1;

	argv[argc] = NULL;
	options->arguments = argv + first;
	if (argc - first >= syntax->fewest && argc - first <= syntax->most)
		return true;
	return error_set(error, "expected %s; see \"%s --help\"",
			 syntax->most ? syntax->arguments : "no arguments", g_get_prgname());
}

bool options_parse(struct options *options, const struct syntax *syntax, int argc, char **argv)
{
	char **values[COUNT_OF(shared)] = {0};
	struct error error;

	*options = (struct options){.seed = 1};

	bool parsed = take_options(options, syntax, &argc, argv, values, &error) &&
		      read_shared(values, options, &error) &&
		      take_arguments(options, syntax, argc, argv, &error);

	for (int i = 0; i < COUNT_OF(shared); i++)
		g_strfreev(values[i]);
	if (!parsed)
		fprintf(stderr, "%s: %s\n", g_get_prgname(), error.message);
	return parsed;
}

struct sim_options options_simulated(const struct options *options)
{
	return (struct sim_options){
		.panel = options->size.width ? options->size : (struct size){1920, 1080},
		.rotation = options->rotation,
		.diagonal = options->diagonal > 0 ? options->diagonal : USUAL_DIAGONAL,
		.is_table = options->is_table,
	};
}

int report_failure(const struct error *error)
{
	fprintf(stderr, "%s\n", error->message);
	return STATUS_BAD_INPUT;
}
