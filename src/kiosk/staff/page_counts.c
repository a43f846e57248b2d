/* The counts, as `vitrine stats` sums them. */
#include "kiosk/staff/report.h"

#include "base/memory.h"
#include "kiosk/usage/summary.h"

#include <inttypes.h>

struct counts_job {
	struct staff *staff;
	const char *path;
	struct listing *listing;
	GString *said; /* the totals, for an event */
};

static void add_total(struct counts_job *job, const char *words, char *figure)
{
	listing_add(job->listing, ROW_PLAIN, words, figure);
	g_string_append_printf(job->said, "%s: %s\n", words, figure);
	g_free(figure);
}

static void add_totals(struct counts_job *job, const struct usage_summary *summary)
{
	g_autofree char *period =
		summary->first ? g_strdup_printf("%s to %s", summary->first, summary->last) : NULL;
	int64_t time = summary->seconds;
	int64_t mean = summary->seconds_a_visit;

	listing_add(job->listing, ROW_HEADING, "In all", period);
	add_total(job, "Visits", g_strdup_printf("%" PRId64, summary->visits));
	add_total(job, "Time spent",
		  g_strdup_printf("%" PRId64 " h %" PRId64 " min", time / 3600, time / 60 % 60));
	add_total(job, "Time a visit",
		  g_strdup_printf("%" PRId64 " min %" PRId64 " s", mean / 60, mean % 60));
	add_total(job, "Plays", g_strdup_printf("%" PRId64, summary->plays));
	add_total(job, "Wins", g_strdup_printf("%" PRId64, summary->wins));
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

static void add_summary(struct counts_job *job, const struct usage *usage)
{
	struct usage_summary summary = usage_summarise(usage);

	add_totals(job, &summary);
	add_table(job->listing, &summary, MEASURE_PLAYS, "Activities", "plays / wins");
	add_table(job->listing, &summary, MEASURE_LANGUAGES, "Languages", "visits");
	add_table(job->listing, &summary, MEASURE_TOUCHES, "Most touched", "touches");
	usage_summary_finish(&summary);
}

static void counts_work(void *data)
{
	struct counts_job *job = data;
	struct error error;
	struct usage *usage = usage_read_own(job->path, &error);

	if (usage)
		add_summary(job, usage);
	else
		listing_add(job->listing, ROW_PROBLEM, error.message, NULL);
	usage_destroy(usage);
}

static void counts_finish(void *data, bool cancelled, moment now G_GNUC_UNUSED)
{
	struct counts_job *job = data;

	if (cancelled) {
		listing_destroy(job->listing);
	} else {
		job->staff->state.report.job = NULL;
		staff_report(job->staff, "message", job->said->str);
		report_show(job->staff, job->listing);
	}
	g_string_free(job->said, TRUE);
	free(job);
}

static void counts_enter(struct staff *staff)
{
	static const struct job_type type = {.work = counts_work, .finish = counts_finish};
	struct counts_job *job = memory_create(1, sizeof *job);

	*job = (struct counts_job){.staff = staff,
				   .path = staff->kiosk->usage_file,
				   .listing = listing_create(),
				   .said = g_string_new(NULL)};
	staff->state.report.job = jobs_submit(staff->platform->jobs, &type, job);
}

static void counts_build(struct staff *staff, struct staff_view *view G_GNUC_UNUSED)
{
	report_build(staff, "Counts", ICON_CHART);
}

const struct staff_page counts_page = {
	.name = "counts",
	.enter = counts_enter,
	.leave = report_leave,
	.build = counts_build,
	.pressed = report_turn_page,
};
