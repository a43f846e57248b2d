#include "studio/publishing/metrics.h"

#include "kiosk/usage/summary.h"
#include "studio/publishing/kiosk_link.h"
#include "studio/publishing/visits.h"

#include <inttypes.h>

struct metric {
	const char *name, *help;
	const char *labels[4]; /* ends with NULL */
};

static void declare(GString *text, const struct metric *metric)
{
	g_string_append_printf(text, "# HELP vitrine_%s %s\n# TYPE vitrine_%s %s\n", metric->name,
			       metric->help, metric->name,
			       g_str_has_suffix(metric->name, "_total") ? "counter" : "gauge");
}

static void append_label(GString *text, const char *name, const char *value)
{
	g_autofree char *valid = g_utf8_make_valid(value ? value : "", -1);
	g_autoptr(GString) escaped = g_string_new(valid);

	g_string_replace(escaped, "\\", "\\\\", 0);
	g_string_replace(escaped, "\"", "\\\"", 0);
	g_string_replace(escaped, "\n", "\\n", 0);
	g_string_append_printf(text, "%s=\"%s\"", name, escaped->str);
}

/* `values` has one for each of the metric's labels, unless it ends sooner with NULL. */
static void add_sample(GString *text, const struct metric *metric, const char *const *values,
		       int64_t number)
{
	g_string_append_printf(text, "vitrine_%s", metric->name);
	for (int i = 0; metric->labels[i]; i++) {
		g_string_append_c(text, i ? ',' : '{');
		append_label(text, metric->labels[i], *values);
		values += *values != NULL;
	}
	g_string_append_printf(text, "%s %" PRId64 "\n", metric->labels[0] ? "}" : "", number);
}

static void add(GString *text, const char *name, int64_t number, const char *help)
{
	const struct metric metric = {.name = name, .help = help};

	declare(text, &metric);
	add_sample(text, &metric, NULL, number);
}

static void add_info(GString *text, const struct metric *metric, const char *value)
{
	declare(text, metric);
	add_sample(text, metric, (const char *[]){value, NULL}, 1);
}

static bool is_showing(const struct json_object *status, const char *what)
{
	return g_strcmp0(json_string_at(status, "showing"), what) == 0;
}

static void add_health(GString *text, const struct json_object *status)
{
	const struct json_object *exhibit = json_object_at(status, "exhibit");

	add(text, "up", status != NULL, "Whether the kiosk is running and its loop answers.");
	add(text, "healthy",
	    json_is_true_at(exhibit, "canPlay") && !json_integer_at(exhibit, "problems", 0) &&
		    !is_showing(status, "no-screen"),
	    "Whether it is up, has a screen, and plays an exhibit with no mistakes.");
}

static void add_kiosk(GString *text, const struct json_object *status)
{
	static const struct metric build = {"build_info", "The kiosk's release.", {"version"}};

	add_info(text, &build, json_string_at(status, "version"));
	add(text, "start_time_seconds", json_integer_at(status, "started", 0),
	    "When the kiosk started, in seconds since 1970.");
	add(text, "screen_connected", !is_showing(status, "no-screen"), "Whether it has a screen.");
	add(text, "open", !is_showing(status, "closed"),
	    "0 while the screen is off for the night.");
	add(text, "in_use", json_is_true_at(status, "inUse"), "Whether a visitor is there.");
	add(text, "frames_total", json_integer_at(status, "frames", 0),
	    "Frames drawn since the kiosk started.");
	add(text, "missed_frames_total", json_integer_at(status, "missedFrames", 0),
	    "Refreshes of the screen that should have had a new frame and had none.");
}

static void add_exhibit(GString *text, const struct json_object *status)
{
	static const struct metric info = {"exhibit_info", "The exhibit that plays.", {"title"}};
	const struct json_object *exhibit = json_object_at(status, "exhibit");

	add_info(text, &info, json_string_at(exhibit, "title"));
	add(text, "exhibit_activities", json_integer_at(exhibit, "activities", 0),
	    "Activities in the exhibit.");
	add(text, "exhibit_problems", json_integer_at(exhibit, "problems", 0),
	    "Mistakes that the kiosk found when it opened the exhibit.");
	add(text, "exhibit_waiting", json_is_true_at(status, "waiting"),
	    "Whether the exhibit is new, and waits for a visitor to finish a game.");
}

static void add_table(GString *text, const struct usage_summary *summary, enum measure measure,
		      const struct metric *metric)
{
	int count;
	const struct usage_row *rows = usage_summary_table(summary, measure, &count);

	if (count)
		declare(text, metric);
	for (const struct usage_row *row = rows; row < rows + count; row++) {
		g_auto(GStrv) parts =
			g_strsplit(row->name, "/", (int)g_strv_length((char **)metric->labels));

		add_sample(text, metric, (const char *const *)parts, row->count);
	}
}

static void add_counts(GString *text, const struct usage *usage)
{
	static const struct metric tables[MEASURE_COUNT] = {
		[MEASURE_PLAYS] = {"plays_total", "Openings of an activity.", {"activity"}},
		[MEASURE_WINS] = {"wins_total", "Games that a visitor won.", {"activity"}},
		/* It falls when a visitor changes language, so it is no counter. */
		[MEASURE_LANGUAGES] = {"language_visits",
				       "Visits that ended in a language.",
				       {"language"}},
		[MEASURE_ANSWERS] = {"answers_total",
				     "Answers to a quiz's question.",
				     {"activity", "question", "answer"}},
		[MEASURE_VOTES] = {"votes_total",
				   "Votes in a poll.",
				   {"activity", "question", "answer"}},
	};
	struct usage_summary summary = usage_summarise(usage);

	add(text, "visits_total", summary.visits, "Visits, from waking to the reset.");
	add(text, "visit_seconds_total", summary.seconds, "Time that visitors have spent.");
	for (enum measure measure = 0; measure < MEASURE_COUNT; measure++)
		if (tables[measure].name)
			add_table(text, &summary, measure, &tables[measure]);
	usage_summary_finish(&summary);
}

GString *metrics_print(void)
{
	GString *text = g_string_new(NULL);
	g_auto(kiosk_answer) status;
	struct error error;
	bool is_up = kiosk_ask("status", -1, &status, &error);
	struct usage *usage = visits_read(0, &error);

	add_health(text, is_up ? status.json : NULL);
	if (is_up) {
		add_kiosk(text, status.json);
		add_exhibit(text, status.json);
	}
	if (usage)
		add_counts(text, usage);
	usage_destroy(usage);
	return text;
}
