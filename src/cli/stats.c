#include "cli/command.h"
#include "cli/options.h"
#include "cli/places.h"
#include "input/words.h"
#include "kiosk/usage/usage.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { TOP_OBJECTS = 10 };

/* A spreadsheet would run a cell that starts like a formula, and an apostrophe stops it. */
static void print_cell(const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	char first = valid[strspn(valid, " ")];

	printf("\"%s", first && strchr("=+-@\t\r\n", first) ? "'" : "");
	for (const char *c = valid; *c; c++)
		printf(*c == '"' ? "\"%c" : "%c", *c);
	printf("\",");
}

/* Without the byte-order mark, Excel does not read it as UTF-8. */
static void print_csv(const struct usage_row *rows, int count)
{
	printf(BYTE_ORDER_MARK "period,measure,name,count\r\n");
	for (const struct usage_row *row = rows; row < rows + count; row++) {
		print_cell(row->period);
		print_cell(measure_names[row->measure]);
		print_cell(row->name);
		printf("%" PRId64 "\r\n", row->count);
	}
}

static int compare_counts(const void *left, const void *right)
{
	const struct usage_row *a = left;
	const struct usage_row *b = right;

	if (a->count != b->count)
		return a->count < b->count ? 1 : -1;
	return strcmp(a->name, b->name);
}

static int64_t sum(const struct usage_row *rows, int count, enum measure measure, const char *name)
{
	int64_t total = 0;

	for (const struct usage_row *row = rows; row < rows + count; row++)
		if (row->measure == measure && (!name || strcmp(row->name, name) == 0))
			total += row->count;
	return total;
}

/* Names come from files, and must not steer the terminal. */
static void print_text(const char *text)
{
	for (; *text; text++)
		putchar(g_ascii_iscntrl(*text) ? ' ' : *text);
}

static void print_table(const struct usage_row *rows, int count, enum measure measure,
			const char *heading, int most)
{
	int printed = 0;

	for (const struct usage_row *row = rows; row < rows + count && printed < most; row++) {
		if (row->measure != measure)
			continue;
		if (!printed++)
			printf("\n%s\n", heading);
		printf("%8" PRId64 "  ", row->count);
		if (measure == MEASURE_PLAYS)
			printf("%6" PRId64 "  ", sum(rows, count, MEASURE_WINS, row->name));
		print_text(row->name);
		putchar('\n');
	}
}

static void print_totals(const struct usage_row *rows, int count)
{
	int64_t visits = sum(rows, count, MEASURE_VISITS, NULL);
	int64_t time = sum(rows, count, MEASURE_SECONDS, NULL);
	int64_t mean = visits ? (time + visits / 2) / visits : 0;

	printf("Visits      %" PRId64 "\n", visits);
	printf("Time spent  %" PRId64 " h %" PRId64 " min; %" PRId64 " min %" PRId64 " s a visit\n",
	       time / 3600, time / 60 % 60, mean / 60, mean % 60);
	printf("Plays       %" PRId64 "\n", sum(rows, count, MEASURE_PLAYS, NULL));
	printf("Wins        %" PRId64 "\n", sum(rows, count, MEASURE_WINS, NULL));
	print_table(rows, count, MEASURE_PLAYS, "   Plays    Wins  Activity", count);
	print_table(rows, count, MEASURE_LANGUAGES, "  Visits  Language", count);
	print_table(rows, count, MEASURE_TOUCHES, " Touches  Most touched objects", TOP_OBJECTS);
}

static void print_summary(const struct usage_row *rows, int count)
{
	struct usage *all_time = usage_create();
	const char *first = "";
	const char *last = "";

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		usage_add(all_time, (struct usage_row){"", row->measure, row->name, row->count});
		if (row->measure == MEASURE_VISITS) {
			first = *first ? first : row->period;
			last = row->period;
		}
	}
	if (*first) {
		g_autofree char *span = g_strdup_printf("Period      %s to %s", first, last);

		print_text(span);
		putchar('\n');
	}

	struct usage_row *totals = usage_rows(all_time, &count);

	qsort(totals, count, sizeof *totals, compare_counts);
	print_totals(totals, count);
	free(totals);
	usage_destroy(all_time);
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
	int count;

	for (char **path = options.arguments; read && *path; path++)
		read = read_file(usage, *path, &error);

	struct usage_row *rows = usage_rows(usage, &count);

	if (read)
		(csv ? print_csv : print_summary)(rows, count);
	free(rows);
	usage_destroy(usage);
	return read ? STATUS_OK : report_failure(&error);
}
