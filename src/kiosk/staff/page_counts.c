/* The counts, as `vitrine stats` sums them. */
#include "kiosk/staff/report.h"

#include "base/memory.h"
#include "kiosk/usage/summary.h"

#include <inttypes.h>

struct counts_job {
	struct staff *staff;
	const char *path;
	struct usage *usage; /* NULL if it could not be read */
	struct usage_summary summary;
	struct error error;
};

/* `said` gathers the totals, for an event. */
static void add_totals(struct listing *listing, const struct staff *staff,
		       const struct usage_summary *summary, GString *said)
{
	g_autofree char *period =
		summary->first ? g_strdup_printf("%s – %s", summary->first, summary->last) : NULL;
	int64_t time = summary->seconds;
	int64_t mean = summary->seconds_a_visit;
	const struct {
		const char *label, *form;
		int64_t first, second;
	} totals[] = {
		{"staff-visits", "{1}", summary->visits},
		{"staff-time", staff_label(staff, "staff-hours"), time / 3600, time / 60 % 60},
		{"staff-visit-time", staff_label(staff, "staff-minutes"), mean / 60, mean % 60},
		{"staff-plays", "{1}", summary->plays},
		{"staff-wins", "{1}", summary->wins},
	};

	listing_add(listing, ROW_HEADING, staff_label(staff, "staff-total"), period);
	for (int i = 0; i < COUNT_OF(totals); i++) {
		const char *words = staff_label(staff, totals[i].label);
		g_autofree char *figure =
			label_fill_numbers(totals[i].form, totals[i].first, totals[i].second);

		listing_add(listing, ROW_PLAIN, words, figure);
		g_string_append_printf(said, "%s: %s\n", words, figure);
	}
}

static void add_table(struct listing *listing, const struct usage_summary *summary,
		      enum measure measure, const char *heading, const char *unit)
{
	int count;
	const struct usage_row *rows = usage_summary_table(summary, measure, &count);

	if (count)
		listing_add(listing, ROW_HEADING, heading, unit);
	for (const struct usage_row *row = rows; row < rows + count; row++) {
		g_autofree char *figure =
			measure == MEASURE_PLAYS
				? g_strdup_printf("%" PRId64 " / %" PRId64, row->count,
						  usage_summary_wins(summary, row->name))
				: g_strdup_printf("%" PRId64, row->count);

		listing_add(listing, ROW_PLAIN, row->name, figure);
	}
}

static void add_tables(struct listing *listing, const struct staff *staff,
		       const struct usage_summary *summary)
{
	g_autofree char *both = g_strdup_printf("%s / %s", staff_label(staff, "staff-plays"),
						staff_label(staff, "staff-wins"));

	add_table(listing, summary, MEASURE_PLAYS, staff_label(staff, "staff-activities"), both);
	add_table(listing, summary, MEASURE_LANGUAGES, staff_label(staff, "language"),
		  staff_label(staff, "staff-visits"));
	add_table(listing, summary, MEASURE_TOUCHES, staff_label(staff, "staff-touched"), NULL);
}

static void counts_work(void *data)
{
	struct counts_job *job = data;

	job->usage = usage_read_own(job->path, &job->error);
	if (job->usage)
		job->summary = usage_summarise(job->usage);
}

static void show_counts(struct staff *staff, const struct counts_job *job)
{
	struct listing *listing = listing_create();
	g_autoptr(GString) said = g_string_new(NULL);

	if (job->usage) {
		add_totals(listing, staff, &job->summary, said);
		add_tables(listing, staff, &job->summary);
	} else {
		listing_add(listing, ROW_PROBLEM, job->error.message, NULL);
	}
	staff_report(staff, "message", said->str);
	report_show(staff, listing);
}

static void counts_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct counts_job *job = data;

	if (!cancelled) {
		job->staff->state.report.job = NULL;
		show_counts(job->staff, job);
	}
	if (job->usage)
		usage_summary_finish(&job->summary);
	usage_destroy(job->usage);
	free(job);
}

static void counts_enter(struct staff *staff)
{
	static const struct job_type type = {.work = counts_work, .finish = counts_finish};
	struct counts_job *job = memory_create(1, sizeof *job);

	*job = (struct counts_job){.staff = staff, .path = staff->kiosk->usage_file};
	staff->state.report.job = jobs_submit(staff->platform->jobs, &type, job);
}

static void counts_build(struct staff *staff, struct staff_view *view G_GNUC_UNUSED)
{
	report_build(staff, "staff-counts", ICON_CHART);
}

const struct staff_page counts_page = {
	.name = "counts",
	.enter = counts_enter,
	.leave = report_leave,
	.build = counts_build,
	.pressed = report_turn_page,
};
