#include "check/check.h"

#include "base/headroom.h"
#include "base/log.h"
#include "check/boards.h"
#include "check/playthrough.h"
#include "check/progress.h"
#include "check/report.h"
#include "check/trial.h"

void inspection_each_settings(struct inspection *inspection, settings_visitor *visit, void *data)
{
	const struct exhibit *exhibit = inspection->exhibit;

	visit(inspection, exhibit->settings, NULL, data);
	visit(inspection, exhibit->labels, NULL, data);
	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		visit(inspection, activity->settings, activity, data);
		for (int j = 0; j < activity->object_count; j++)
			visit(inspection, activity->objects[j].settings, activity, data);
	}
}

static void inspection_init(struct inspection *inspection, const struct check_options *options,
			    const struct exhibit *exhibit)
{
	const struct sim_options *sim = &options->sim;

	*inspection = (struct inspection){
		.options = options,
		.exhibit = exhibit,
		.screen = screen_from_panel(sim->panel, sim->rotation, sim->diagonal),
		.album = options->report ? album_create() : NULL,
		.unplayable = g_new0(bool, exhibit->activity_count),
		.loads = g_new0(struct load, exhibit->activity_count),
	};
	findings_init(&inspection->findings);
	for (int i = 0; i < exhibit->problem_count; i++)
		findings_add(&inspection->findings, SPOILS, (struct location){0}, "%s",
			     exhibit->problems[i]);
	for (int i = 0; i < exhibit->advice_count; i++)
		findings_add(&inspection->findings, ADVICE, (struct location){0}, "%s",
			     exhibit->advice[i]);
}

static void inspection_finish(struct inspection *inspection)
{
	findings_finish(&inspection->findings);
	album_destroy(inspection->album);
	g_free(inspection->unplayable);
	g_free(inspection->loads);
}

static bool show_trial(void *data G_GNUC_UNUSED, double done)
{
	progress_show("Reading", (int)(done * 99), 100, NULL);
	return true;
}

/* Holds the trial that an update would: every byte of every file, and the memory that it takes. */
static void inspect_by_trial(struct inspection *inspection)
{
	const struct trial_plan plan = {THIS_PROGRAM, inspection->options->folder,
					inspection->screen, MAX(headroom_least(headroom_now()), 0),
					.progress = show_trial};
	struct trial_result result;
	struct error error;

	if (!trial_run(&plan, &result, &error))
		findings_add(&inspection->findings, SPOILS, (struct location){0}, "%s",
			     error.message);
	for (guint i = 0; i < result.problems->len; i++)
		findings_add(&inspection->findings, SPOILS, (struct location){0}, "%s",
			     (const char *)result.problems->pdata[i]);
	for (int i = 0; i < MIN((int)result.peaks->len, inspection->exhibit->activity_count + 1);
	     i++)
		(i ? &inspection->loads[i - 1] : &inspection->shell)->peak_bytes =
			g_array_index(result.peaks, int64_t, i);
	trial_result_finish(&result);
}

static void print_verdict(const struct inspection *inspection)
{
	const struct findings *findings = &inspection->findings;
	g_autofree char *summary = boards_summary(inspection);

	for (guint i = 0; i < findings->list->len; i++)
		fprintf(stderr, "%s%s\n",
			findings_at(findings, i)->severity == ADVICE ? "advice: " : "",
			findings_at(findings, i)->message);
	if (inspection->exhibit->activity_count) {
		g_autofree char *setting = report_setting(inspection);

		printf("%s%s\n", findings->list->len ? "\n" : "", setting);
		boards_print(inspection);
	}
	printf("%s.\n", summary);
}

static bool write_report(const struct inspection *inspection)
{
	const char *path = inspection->options->report;
	struct error error;

	if (!path)
		return true;
	if (!report_write(inspection, path, &error)) {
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
	struct inspection inspection;
	struct sim_kiosk sim;

	if (!exhibit) {
		fprintf(stderr, "%s\n", error.message);
		return false;
	}
	log_silence();
	inspection_init(&inspection, options, exhibit);
	inspect_by_trial(&inspection);
	sim_kiosk_init(&sim, &inspection, exhibit);
	playthrough_run(&sim);
	boards_advise(&inspection);
	findings_sort(&inspection.findings);
	progress_clear();
	print_verdict(&inspection);

	bool is_ready = write_report(&inspection) && !inspection.findings.counts[SPOILS];

	sim_kiosk_finish(&sim);
	inspection_finish(&inspection);
	return is_ready;
}
