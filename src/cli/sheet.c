#include "cli/command.h"
#include "cli/options.h"
#include "exhibit/values.h"
#include "kiosk/kiosk.h"
#include "sheet/export.h"
#include "sheet/file.h"
#include "sheet/import.h"

enum { MAX_SHEET_FINDINGS = 1000 };

struct sheet_options {
	char *into;
	gboolean skips_unmatched;
	char **languages;
};

static const char *plural(int count)
{
	return count == 1 ? "" : "s";
}

static int export_texts(const struct inventory *inventory, const char *path, char *const *languages)
{
	g_autoptr(workbook) book = sheet_export(inventory, languages);
	const struct worksheet *sheet = book->worksheets->pdata[0];
	int rows = g_array_index(sheet->cells, struct sheet_cell, sheet->cells->len - 1).row;
	struct error error;

	/* A line with a mistake may be a text that the sheet then lacks. */
	for (int i = 0; i < inventory->exhibit->problem_count; i++)
		fprintf(stderr, "advice: %s\n", inventory->exhibit->problems[i]);
	if (!sheet_file_write(sheet, path, &error))
		return report_failure(&error);
	printf("Wrote %s, with %d text%s.\n", path, rows, plural(rows));
	return STATUS_OK;
}

static void print_findings(const struct findings *findings, enum severity severity)
{
	for (guint i = 0; i < findings->list->len; i++)
		if (findings_at(findings, i)->severity == severity)
			fprintf(stderr, "%s%s\n", severity == SEVERITY_ADVICE ? "advice: " : "",
				findings_at(findings, i)->message);
	if (findings->counts[severity] >= findings->limit)
		fprintf(stderr, "Only the first %d of those are listed.\n", findings->limit);
}

static void print_outcome(const struct import_outcome *outcome,
			  const struct import_request *request, const char *ini_path)
{
	fputs(outcome->old_texts->str, stdout);
	if (!outcome->added && !outcome->replaced)
		printf("%s is unchanged, as the sheet has nothing new.\n", ini_path);
	else
		printf("Saved %s: %d value%s added, %d replaced.\n", ini_path, outcome->added,
		       plural(outcome->added), outcome->replaced);
	if (outcome->is_new_activity && outcome->added)
		printf("There is a new quiz, [%s].\n", request->into);
	if (outcome->new_objects)
		printf("New questions or places: %d.\n", outcome->new_objects);
	for (guint i = 0; i < outcome->languages->len; i++)
		printf("Visitors can now choose the language %s.\n",
		       (char *)outcome->languages->pdata[i]);
	if (outcome->unmatched)
		printf("Left out %d row%s that matched nothing.\n", outcome->unmatched,
		       plural(outcome->unmatched));
}

static int import_sheet(struct inventory *inventory, const char *path,
			const struct sheet_options *options)
{
	g_autoptr(GPtrArray) languages = g_ptr_array_new_with_free_func(g_free);
	g_autofree char *into = options->into ? name_of_file(options->into) : NULL;
	struct import_request request = {path, into, options->skips_unmatched};
	g_autoptr(GString) old_texts = g_string_new(NULL);
	struct import_outcome outcome = {.languages = languages, .old_texts = old_texts};
	struct findings findings;

	findings_init(&findings, MAX_SHEET_FINDINGS);

	bool is_imported = sheet_import(inventory, &request, &outcome, &findings);

	print_findings(&findings, SEVERITY_ADVICE);
	print_findings(&findings, SEVERITY_ERROR);
	findings_finish(&findings);
	if (is_imported)
		print_outcome(&outcome, &request, inventory->ini_path);
	else if (outcome.unmatched && !request.skips_unmatched)
		fputs("Nothing was imported. Mend the sheet, or add --skip-unmatched to leave out the rows that match nothing.\n",
		      stderr);
	else
		fputs("Nothing was imported.\n", stderr);
	return is_imported ? STATUS_OK : STATUS_BAD_INPUT;
}

static bool check_usage(const char *action, struct sheet_options *options, struct error *error)
{
	bool exports = strcmp(action, "export") == 0;

	if (!exports && strcmp(action, "import") != 0)
		return error_set(error, "expected export or import, not \"%s\"", action);
	if (exports && (options->into || options->skips_unmatched))
		return error_set(error, "--into and --skip-unmatched are for import");
	if (!exports && options->languages)
		return error_set(error, "--language is for export");
	for (char **language = options->languages; language && *language; language++) {
		char *code = language_code(*language);

		if (!code)
			return error_set(error,
					 "--language %s: expected a code such as cy or pt-BR",
					 *language);
		g_free(*language);
		*language = code;
	}
	return true;
}

static int run_action(char *const *arguments, struct sheet_options *options)
{
	struct error error;

	if (!check_usage(arguments[0], options, &error)) {
		fprintf(stderr, "%s: %s\n", g_get_prgname(), error.message);
		return STATUS_BAD_USAGE;
	}

	struct inventory *opened = inventory_open(arguments[1], kiosk_schema(), &error);

	if (!opened)
		return report_failure(&error);

	int status = strcmp(arguments[0], "export") == 0
			     ? export_texts(opened, arguments[2], options->languages)
			     : import_sheet(opened, arguments[2], options);

	inventory_close(opened);
	return status;
}

int command_sheet(int argc, char **argv)
{
	struct sheet_options own = {0};
	const GOptionEntry entries[] = {
		{"into", 0, 0, G_OPTION_ARG_FILENAME, &own.into,
		 "Import a table with a row for each of its objects or questions", "ACTIVITY"},
		{"skip-unmatched", 0, 0, G_OPTION_ARG_NONE, &own.skips_unmatched,
		 "Import the other rows where some match nothing"},
		{"language", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &own.languages,
		 "Export a column for a new language too", "CODE"},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "export|import EXHIBIT FILE",
		.summary =
			"Writes an exhibit's texts to a spreadsheet, or reads one into exhibit.ini.\n"
			"FILE is .xlsx, .csv or tab-separated text.",
		.fewest = 3,
		.most = 3,
		.entries = entries,
	};
	struct options options;
	int status = options_parse(&options, &syntax, argc, argv)
			     ? run_action(options.arguments, &own)
			     : STATUS_BAD_USAGE;

	g_free(own.into);
	g_strfreev(own.languages);
	return status;
}
