#include "check/check.h"

#include "base/headroom.h"
#include "base/log.h"
#include "check/boards.h"
#include "check/playthrough.h"
#include "check/progress.h"
#include "check/report.h"
#include "check/trial.h"

static bool show_trial(void *data G_GNUC_UNUSED, double done)
{
	progress_show("Reading", (int)(done * 99), 100, NULL);
	return true;
}

/* Holds the trial that an update would: every byte of every file, and the memory that it takes. */
static void check_by_trial(struct checker *checker)
{
	const struct trial_plan plan = {THIS_PROGRAM, checker->options->folder, checker->screen,
					MAX(headroom_least(headroom_now()), 0),
					.progress = show_trial};
	struct trial_result result;
	struct error error;

	if (!trial_run(&plan, &result, &error))
		checker_report(checker, SEVERITY_ERROR, (struct location){0}, "%s", error.message);
	for (guint i = 0; i < result.problems->len; i++)
		checker_report(checker, SEVERITY_ERROR, (struct location){0}, "%s",
			       (const char *)result.problems->pdata[i]);
	for (int i = 0; i < MIN((int)result.peaks->len, checker->exhibit->activity_count + 1); i++)
		(i ? &checker->loads[i - 1] : &checker->shell)->peak_bytes =
			g_array_index(result.peaks, int64_t, i);
	trial_result_finish(&result);
}

static int compare_severity(const void *a, const void *b)
{
	return (int)((const struct finding *)a)->severity -
	       (int)((const struct finding *)b)->severity;
}

static void print_verdict(const struct checker *checker)
{
	const struct findings *findings = &checker->findings;
	g_autofree char *summary = boards_summary(checker);

	for (guint i = 0; i < findings->list->len; i++)
		fprintf(stderr, "%s%s\n",
			findings_at(findings, i)->severity == SEVERITY_ADVICE ? "advice: " : "",
			findings_at(findings, i)->message);
	if (checker->exhibit->activity_count) {
		g_autofree char *setting = report_setting(checker);

		printf("%s%s\n", findings->list->len ? "\n" : "", setting);
		boards_print(checker);
	}
	printf("%s.\n", summary);
}

static bool write_report(const struct checker *checker)
{
	const char *path = checker->options->report;
	struct error error;

	if (!path)
		return true;
	if (!report_write(checker, path, &error)) {
		fprintf(stderr, "%s\n", error.message);
		return false;
	}
	printf("Wrote %s. Open it in a web browser.\n", path);
	return true;
}

bool check_exhibit(const struct check_options *options)
{
	struct error error;
	struct exhibit *exhibit = exhibit_open(options->folder, kiosk_schema(), &error);
	struct checker checker;
	struct sim_kiosk sim;

	if (!exhibit) {
		fprintf(stderr, "%s\n", error.message);
		return false;
	}
	log_silence();
	checker_init(&checker, options, exhibit);
	for (int i = 0; i < exhibit->problem_count; i++)
		checker_report(&checker, SEVERITY_ERROR, (struct location){0}, "%s",
			       exhibit->problems[i]);
	for (int i = 0; i < exhibit->advice_count; i++)
		checker_report(&checker, SEVERITY_ADVICE, (struct location){0}, "%s",
			       exhibit->advice[i]);
	check_by_trial(&checker);
	sim_kiosk_init(&sim, &checker, exhibit);
	playthrough_run(&sim);
	boards_advise(&checker);
	g_array_sort(checker.findings.list, compare_severity);
	progress_clear();
	print_verdict(&checker);

	bool is_ready = write_report(&checker) && !checker.findings.counts[SEVERITY_ERROR];

	sim_kiosk_finish(&sim);
	checker_finish(&checker);
	return is_ready;
}
