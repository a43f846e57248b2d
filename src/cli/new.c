#include "cli/command.h"
#include "cli/options.h"
#include "exhibit/starter.h"
#include "exhibit/suggestions.h"
#include "kiosk/kiosk.h"

#include <errno.h>
#include <unistd.h>

#define KEPT "this exhibit has one already, and it is left as it is: to start again, move it away"

static bool write_new_file(const char *path, const char *text, struct error *error)
{
	FILE *file = fopen(path, "wxe");

	if (!file && errno == EEXIST)
		return error_set(error, "%s: " KEPT, path);
	if (!file)
		return error_set(error, "%s: %s: choose a folder that you may write in", path,
				 g_strerror(errno));

	bool written = fputs(text, file) >= 0;

	if (fclose(file) == 0 && written)
		return true;
	error_describe(error, "%s: %s: make room on the disk", path, g_strerror(errno));
	unlink(path);
	return false;
}

static void tell_of_suggestions(const GArray *suggestions)
{
	bool has_translations = false;

	for (guint i = 0; i < suggestions->len; i++)
		has_translations |=
			g_array_index(suggestions, struct suggestion, i).language != NULL;
	if (suggestions->len)
		printf("Some titles, stories and credits came from the pictures' own files: read "
		       "them before visitors do.\n");
	if (has_translations)
		printf("Their translations are shown once \"languages\" in [exhibit] lists them.\n");
}

static bool write_starter(const struct exhibit *exhibit, struct error *error)
{
	g_autofree char *path = g_build_filename(exhibit->folder, INI_NAME, NULL);

	if (exhibit->has_ini)
		return error_set(error, "%s: " KEPT, path);
	for (int i = 0; i < exhibit->problem_count; i++)
		fprintf(stderr, "%s\n", exhibit->problems[i]);
	for (int i = 0; i < exhibit->advice_count; i++)
		fprintf(stderr, "advice: %s\n", exhibit->advice[i]);
	if (!exhibit->activity_count)
		return error_set(error, "%s: not written, as nothing here can be played yet", path);

	g_autoptr(GArray) suggestions = exhibit_suggest_words(exhibit, error);

	if (!suggestions)
		return false;

	g_autofree char *text = starter_text(exhibit, suggestions);

	if (!write_new_file(path, text, error))
		return false;
	printf("Wrote %s, for %d %s. Open it in a text editor.\n", path, exhibit->activity_count,
	       exhibit->activity_count == 1 ? "activity" : "activities");
	tell_of_suggestions(suggestions);
	return true;
}

int command_new(int argc, char **argv)
{
	const struct syntax syntax = {
		.arguments = "FOLDER",
		.summary = "Writes a commented exhibit.ini for the pictures in a folder.\n"
			   "It never replaces one that is there.",
		.fewest = 1,
		.most = 1,
	};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	struct exhibit *exhibit = exhibit_open(options.arguments[0], kiosk_schema(), &error);
	bool written = exhibit && write_starter(exhibit, &error);

	exhibit_close(exhibit);
	return written ? STATUS_OK : report_failure(&error);
}
