#include "check/checker.h"

#include "exhibit/names.h"

#include <string.h>

void checker_each_settings(struct checker *checker, settings_visitor *visit, void *data)
{
	const struct exhibit *exhibit = checker->exhibit;

	visit(checker, exhibit->settings, NULL, data);
	visit(checker, exhibit->labels, NULL, data);
	for (int i = 0; i < exhibit->submenu_count; i++)
		visit(checker, exhibit->submenus[i]->settings, NULL, data);
	for (int i = 0; i < exhibit->activity_count; i++) {
		const struct activity *activity = &exhibit->activities[i];

		visit(checker, activity->settings, activity, data);
		for (int j = 0; j < activity->object_count; j++)
			visit(checker, activity->objects[j].settings, activity, data);
	}
}

void checker_init(struct checker *checker, const struct check_options *options,
		  const struct exhibit *exhibit)
{
	const struct sim_options *sim = &options->sim;

	*checker = (struct checker){
		.options = options,
		.exhibit = exhibit,
		.screen = sim_first_screen(sim),
		.reported = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
		.screenshots = options->report ? screenshots_create() : NULL,
		.unplayable = g_new0(bool, exhibit->activity_count),
		.loads = g_new0(struct resource_use, exhibit->activity_count),
	};
	findings_init(&checker->findings, INT_MAX);
}

void checker_finish(struct checker *checker)
{
	findings_finish(&checker->findings);
	g_hash_table_unref(checker->reported);
	screenshots_destroy(checker->screenshots);
	g_free(checker->unplayable);
	g_free(checker->loads);
}

void checker_report(struct checker *checker, enum severity severity, struct location location,
		    const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	g_autofree char *message = g_strdup_vprintf(format, arguments);

	va_end(arguments);
	if (!g_hash_table_add(checker->reported, name_of_file(message)))
		return;
	if (location.activity)
		location.source = source_or(location.source, location.activity->source);

	struct finding *finding =
		findings_add(&checker->findings, severity, location.source, "%s", message);

	finding->screenshot = location.screenshot;
	finding->area = location.area;
}

static bool leaves_files_out(const struct findings *findings)
{
	for (guint i = 0; i < findings->list->len; i++)
		if (strstr(findings_at(findings, i)->message, LEFT_OUT))
			return true;
	return false;
}

char *checker_summary(const struct checker *checker)
{
	const struct findings *findings = &checker->findings;
	int problems = findings->counts[SEVERITY_ERROR];
	int advice = findings->counts[SEVERITY_ADVICE];
	g_autofree char *first = problems ? g_strdup_printf("%d %s to mend", problems,
							    problems == 1 ? "problem" : "problems")
					  : g_strdup(leaves_files_out(findings)
							     ? "Plays, but some files are left out"
							     : "Ready for visitors");

	if (!advice)
		return g_steal_pointer(&first);
	return g_strdup_printf("%s, with %d %s of advice", first, advice,
			       advice == 1 ? "piece" : "pieces");
}
