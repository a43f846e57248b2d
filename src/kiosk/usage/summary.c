#include "kiosk/usage/summary.h"

#include "input/words.h"

#include <inttypes.h>
#include <stdlib.h>

static int compare_rows(const void *left, const void *right)
{
	const struct usage_row *a = left;
	const struct usage_row *b = right;

	if (a->measure != b->measure)
		return a->measure < b->measure ? -1 : 1;
	if (a->count != b->count && a->measure != MEASURE_ANSWERS && a->measure != MEASURE_VOTES)
		return a->count < b->count ? 1 : -1;
	return strcmp(a->name, b->name);
}

static int64_t sum(const struct usage_summary *summary, enum measure measure, const char *name)
{
	int64_t total = 0;

	for (int i = 0; i < summary->row_count; i++) {
		const struct usage_row *row = &summary->rows[i];

		if (row->measure == measure && (!name || strcmp(row->name, name) == 0))
			total += row->count;
	}
	return total;
}

static void merge_periods(struct usage_summary *summary, const struct usage *usage)
{
	int count;
	g_autofree struct usage_row *rows = usage_rows(usage, &count);
	const char *first = NULL;
	const char *last = NULL;

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		usage_add(summary->all_time, (struct usage_row){.period = "",
								.measure = row->measure,
								.name = row->name,
								.count = row->count});
		if (row->measure == MEASURE_VISITS && *row->period) {
			first = first ? first : row->period;
			last = row->period;
		}
	}
	summary->first = g_strdup(first);
	summary->last = g_strdup(last);
}

struct usage_summary usage_summarise(const struct usage *usage)
{
	struct usage_summary summary = {.all_time = usage_create()};

	merge_periods(&summary, usage);
	summary.rows = usage_rows(summary.all_time, &summary.row_count);
	qsort(summary.rows, summary.row_count, sizeof *summary.rows, compare_rows);
	summary.visits = sum(&summary, MEASURE_VISITS, NULL);
	summary.seconds = sum(&summary, MEASURE_SECONDS, NULL);
	summary.plays = sum(&summary, MEASURE_PLAYS, NULL);
	summary.wins = sum(&summary, MEASURE_WINS, NULL);
	summary.answers = sum(&summary, MEASURE_ANSWERS, NULL);
	summary.votes = sum(&summary, MEASURE_VOTES, NULL);
	if (summary.visits)
		summary.seconds_a_visit = (summary.seconds + summary.visits / 2) / summary.visits;
	return summary;
}

void usage_summary_finish(struct usage_summary *summary)
{
	g_free(summary->first);
	g_free(summary->last);
	free(summary->rows);
	usage_destroy(summary->all_time);
}

const struct usage_row *usage_summary_table(const struct usage_summary *summary,
					    enum measure measure, int *count)
{
	int first = 0;

	while (first < summary->row_count && summary->rows[first].measure < measure)
		first++;
	*count = 0;
	while (first + *count < summary->row_count &&
	       summary->rows[first + *count].measure == measure)
		++*count;
	if (measure == MEASURE_TOUCHES)
		*count = MIN(*count, TOP_OBJECTS);
	return summary->rows + first;
}

int64_t usage_summary_wins(const struct usage_summary *summary, const char *activity)
{
	return sum(summary, MEASURE_WINS, activity);
}

/* A spreadsheet would run a cell that starts like a formula, and an apostrophe stops it. */
static void add_cell(GString *csv, const char *text)
{
	g_autofree char *valid = g_utf8_make_valid(text, -1);
	g_autoptr(GString) cell = g_string_new(valid);
	char first = valid[strspn(valid, " ")];

	g_string_replace(cell, "\"", "\"\"", 0);
	g_string_append_printf(csv, "\"%s%s\",", first && strchr("=+-@\t\r\n", first) ? "'" : "",
			       cell->str);
}

/* Without the byte-order mark, Excel does not read it as UTF-8. */
GString *usage_print_csv(const struct usage *usage)
{
	GString *csv = g_string_new(BYTE_ORDER_MARK "period,measure,name,count\r\n");
	int count;
	g_autofree struct usage_row *rows = usage_rows(usage, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		add_cell(csv, row->period);
		add_cell(csv, measure_names[row->measure]);
		add_cell(csv, row->name);
		g_string_append_printf(csv, "%" PRId64 "\r\n", row->count);
	}
	return csv;
}

struct usage *usage_read_own(const char *path, struct error *error)
{
	struct usage *usage = usage_create();
	int skipped;

	if (path && g_file_test(path, G_FILE_TEST_EXISTS) &&
	    !usage_read(usage, path, &skipped, error))
		g_clear_pointer(&usage, usage_destroy);
	return usage;
}
