#include "check/check.h"

#include "base/headroom.h"
#include "base/log.h"
#include "check/boards.h"
#include "check/playthrough.h"
#include "check/progress.h"
#include "check/report.h"
#include "check/trial.h"
#include "kiosk/json.h"
#include "kiosk/kiosk.h"

static void report_all(struct checker *checker, const struct findings *findings)
{
	for (guint i = 0; i < findings->list->len; i++) {
		const struct finding *finding = findings_at(findings, i);

		checker_report(checker, finding->severity,
			       (struct location){.source = finding->source}, "%s",
			       finding->message);
	}
}

static bool show_trial(void *stage, double done)
{
	progress_show(*(enum trial_stage *)stage == TRIAL_PREPARING ? "Preparing pictures"
								    : "Reading",
		      (int)(done * 99), 100, NULL);
	return true;
}

static void begin_stage(void *shown, enum trial_stage stage)
{
	*(enum trial_stage *)shown = stage;
	if (stage == TRIAL_PREPARING)
		show_trial(shown, 0);
}

/* Runs the same trial as an update: it reads every file to its end, and measures memory. */
static void check_by_trial(struct checker *checker)
{
	enum trial_stage stage = TRIAL_PLAYING;
	const struct trial_plan plan = {.program = THIS_PROGRAM,
					.folder = checker->options->folder,
					.screen = checker->screen,
					.room = MAX(headroom_least(headroom_now()), 0),
					.begin_stage = begin_stage,
					.progress = show_trial,
					.data = &stage};
	struct trial_result result;
	struct error error;

	if (!trial_run(&plan, &result, &error))
		checker_report(checker, SEVERITY_ERROR, (struct location){0}, "%s", error.message);
	report_all(checker, &result.findings);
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

static void print_field(const char *name, const char *text)
{
	if (!text)
		return;
	printf(", \"%s\": ", name);
	json_write_string(stdout, text);
}

static void print_finding(const struct check_options *options, const struct finding *finding)
{
	bool is_advice = finding->severity == SEVERITY_ADVICE;

	if (!options->json) {
		fprintf(stderr, "%s%s\n", is_advice ? "advice: " : "", finding->message);
		return;
	}
	printf("{\"severity\": \"%s\"", is_advice ? "advice" : "error");
	print_field("message", finding->message);
	print_field("file", finding->source.file);
	if (finding->source.line)
		printf(", \"line\": %d", finding->source.line);
	print_field("section", finding->source.section);
	print_field("key", finding->source.key);
	print_field("language", finding->source.language);
	puts("}");
}

/* Returns false. */
static bool print_failure(const struct check_options *options, const struct error *error)
{
	print_finding(options,
		      &(struct finding){.severity = SEVERITY_ERROR, .message = error->message});
	return false;
}

static void print_verdict(const struct checker *checker)
{
	g_autofree char *summary = boards_summary(checker);

	if (checker->exhibit->activity_count) {
		g_autofree char *description = report_describe_run(checker);

		printf("%s%s\n", checker->findings.list->len ? "\n" : "", description);
		boards_print(checker);
	}
	printf("%s.\n", summary);
}

static bool write_report(const struct checker *checker)
{
	const char *path = checker->options->report;
	struct error error;

	if (path && !report_write(checker, path, &error))
		return print_failure(checker->options, &error);
	if (path && !checker->options->json)
		printf("Wrote %s. Open it in a web browser.\n", path);
	return true;
}

bool check_exhibit(const struct check_options *options)
{
	struct error error;
	struct exhibit *exhibit = exhibit_open(options->folder, kiosk_schema(), &error);
	struct checker checker;
	struct sim_kiosk sim;

	if (!exhibit)
		return print_failure(options, &error);
	log_silence();
	checker_init(&checker, options, exhibit);
	report_all(&checker, &exhibit->findings);
	check_by_trial(&checker);
	sim_kiosk_init(&sim, &checker, exhibit);
	playthrough_run(&sim);
	boards_advise(&checker);
	g_array_sort(checker.findings.list, compare_severity);
	progress_clear();
	for (guint i = 0; i < checker.findings.list->len; i++)
		print_finding(options, findings_at(&checker.findings, i));
	if (!options->json)
		print_verdict(&checker);

	bool is_ready = write_report(&checker) && !checker.findings.counts[SEVERITY_ERROR];

	sim_kiosk_finish(&sim);
	checker_finish(&checker);
	return is_ready;
}
