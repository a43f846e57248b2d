#include "cli/command.h"
#include "cli/options.h"
#include "cli/places.h"
#include "kiosk/usage/summary.h"

#include <inttypes.h>
#include <stdio.h>

static void print_csv(const struct usage *usage)
{
	g_autoptr(GString) csv = usage_print_csv(usage);

	fputs(csv->str, stdout);
}

/* Names come from files, and must not steer the terminal. */
static void print_text(const char *text)
{
	for (; *text; text++)
		putchar(g_ascii_iscntrl(*text) ? ' ' : *text);
}

static void print_table(const struct usage_summary *summary, enum measure measure,
			const char *heading)
{
	int count;
	const struct usage_row *rows = usage_summary_table(summary, measure, &count);

	if (count)
		printf("\n%s\n", heading);
	for (const struct usage_row *row = rows; row < rows + count; row++) {
		printf("%8" PRId64 "  ", row->count);
		if (measure == MEASURE_PLAYS)
			printf("%6" PRId64 "  ", usage_summary_wins(summary, row->name));
		print_text(row->name);
		putchar('\n');
	}
}

static void print_summary(const struct usage *usage)
{
	struct usage_summary summary = usage_summarise(usage);
	int64_t time = summary.seconds;
	int64_t mean = summary.seconds_a_visit;

	if (summary.first) {
		g_autofree char *span =
			g_strdup_printf("Period      %s to %s", summary.first, summary.last);

		print_text(span);
		putchar('\n');
	}
	printf("Visits      %" PRId64 "\n", summary.visits);
	printf("Time spent  %" PRId64 " h %" PRId64 " min; %" PRId64 " min %" PRId64 " s a visit\n",
	       time / 3600, time / 60 % 60, mean / 60, mean % 60);
	printf("Plays       %" PRId64 "\n", summary.plays);
	printf("Wins        %" PRId64 "\n", summary.wins);
	if (summary.answers)
		printf("Answers     %" PRId64 "\n", summary.answers);
	if (summary.votes)
		printf("Votes       %" PRId64 "\n", summary.votes);
	print_table(&summary, MEASURE_PLAYS, "   Plays    Wins  Activity");
	print_table(&summary, MEASURE_LANGUAGES, "  Visits  Language");
	print_table(&summary, MEASURE_TOUCHES, " Touches  Most touched objects");
	print_table(&summary, MEASURE_VOTES, "   Votes  Poll and answer");
	print_table(&summary, MEASURE_ANSWERS, " Answers  Question and answer");
	usage_summary_finish(&summary);
}

static bool read_file(struct usage *usage, const char *path, struct error *error)
{
	int skipped;
	struct error cause;

	if (!usage_read(usage, path, &skipped, &cause))
		return error_set(error, "%s: name a kiosk's usage file that you may read",
				 cause.message);
	if (skipped)
		fprintf(stderr, "%s: passed over %d %s torn or not a usage record\n", path, skipped,
			skipped == 1 ? "line that is" : "lines that are");
	return true;
}

/* The service has a state folder of its own, which whoever runs this has not been told of. */
static bool read_default(struct usage *usage, struct error *error)
{
	static const char service[] = SERVICE_STATE "/" USAGE_NAME;
	g_autofree char *own = place_of_state(USAGE_NAME);

	if (g_file_test(own, G_FILE_TEST_EXISTS))
		return read_file(usage, own, error);
	if (!g_getenv("STATE_DIRECTORY") && g_file_test(service, G_FILE_TEST_EXISTS))
		return read_file(usage, service, error);
	fprintf(stderr, "No visit has been counted yet in %s\n", own);
	return true;
}

int command_stats(int argc, char **argv)
{
	gboolean csv = false;
	const GOptionEntry entries[] = {
		{"csv", 0, 0, G_OPTION_ARG_NONE, &csv, "Print every count, for a spreadsheet"},
		{0},
	};
	const struct syntax syntax = {
		.arguments = "[FILE...]",
		.summary = "Sums up this kiosk's usage counts, or those in the files named.",
		.most = INT_MAX,
		.entries = entries,
	};
	struct options options;
	struct error error;

	if (!options_parse(&options, &syntax, argc, argv))
		return STATUS_BAD_USAGE;

	struct usage *usage = usage_create();
	bool read = options.arguments[0] || read_default(usage, &error);

	for (char **path = options.arguments; read && *path; path++)
		read = read_file(usage, *path, &error);
	if (read)
		(csv ? print_csv : print_summary)(usage);
	usage_destroy(usage);
	return read ? STATUS_OK : report_failure(&error);
}
