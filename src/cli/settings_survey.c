#include "cli/settings_survey.h"

#include "cli/adjustments.h"
#include "cli/secrets.h"
#include "update/stick.h"

enum { NOTICES_MAX_BYTES = 16 << 10 };

static void add_notices(GPtrArray *problems, const struct machine *machine, const char *path)
{
	g_autofree char *folder = g_path_get_dirname(path);
	g_autofree char *name = g_path_get_basename(path);
	g_autoptr(GString) bytes = stick_read(folder, name, NOTICES_MAX_BYTES);
	g_autofree char *valid = g_utf8_make_valid(bytes->str, (gssize)bytes->len);
	g_autofree char *text = secrets_hide_in_text(valid, machine->settings);
	g_auto(GStrv) lines = g_strsplit_set(text, "\r\n", -1);

	for (char **line = lines; *line; line++)
		if (*g_strstrip(*line) &&
		    !g_ptr_array_find_with_equal_func(problems, *line, g_str_equal, NULL))
			g_ptr_array_add(problems, g_strdup(*line));
}

static int compare_lines(gconstpointer a, gconstpointer b)
{
	return strverscmp(*(char *const *)a, *(char *const *)b);
}

char **settings_problems(const struct machine *machine, const char *notices)
{
	GPtrArray *problems = g_ptr_array_new();

	for (guint i = 0; i < machine->problems->len; i++)
		g_ptr_array_add(problems, g_strdup(machine->problems->pdata[i]));
	g_ptr_array_sort(problems, compare_lines);
	if (notices)
		add_notices(problems, machine, notices);
	g_ptr_array_add(problems, NULL);
	return (char **)g_ptr_array_free(problems, FALSE);
}

static void survey_alignment(FILE *out, const struct machine *machine, const char *state)
{
	struct alignment chosen = adjustments_read(machine, state);

	if (chosen.has_rotation)
		fprintf(out, "  rotation: %d, chosen on the screen, until `rotation` is changed\n",
			90 * (int)chosen.rotation);
	else if (machine->written.has_rotation)
		fprintf(out, "  rotation: %d, from kiosk.ini\n",
			90 * (int)machine->written.rotation);
	if (chosen.has_calibration)
		fputs("  calibration: made on the screen, until `calibration` is changed\n", out);
	else if (machine->written.has_calibration)
		fputs("  calibration: from kiosk.ini; it takes the place of udev's\n", out);
	if (adjustments_owe_calibration(machine, state))
		fputs("  calibrate: asked for at each start, until it is done\n", out);
	else if (machine->calibrate)
		fprintf(out, "  calibrate: done; to be asked again, write calibrate = %u\n",
			(unsigned)machine->calibrate % INT_MAX + 1);
}

void settings_survey(struct checkup *checkup, const struct machine *machine, const char *state,
		     const char *notices)
{
	bool exists = g_file_test(machine->path, G_FILE_TEST_EXISTS);
	g_auto(GStrv) problems = settings_problems(machine, notices);

	fprintf(checkup->out, "  %s%s\n", machine->path,
		exists ? "" : ": none, so the defaults hold");
	survey_alignment(checkup->out, machine, state);
	fprintf(checkup->out, "  staff screen: %s\n",
		*machine->pin ? "hold a corner to open it" : "none, as there is no `pin`");
	for (char **problem = problems; *problem; problem++)
		checkup_problem(checkup, "%s", *problem);
}
