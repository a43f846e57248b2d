#include "studio/publishing/visits.h"

#include "exhibit/names.h"
#include "kiosk/usage/summary.h"
#include "studio/publishing/kiosk_link.h"
#include "studio/publishing/wording.h"
#include "update/filenames.h"
#include "update/remote/socket.h"
#include "update/state.h"

enum { MOST_ANSWERS = 6 };

static char *day_before_today(int days)
{
	g_autoptr(GDateTime) now = g_date_time_new_now_local();
	g_autoptr(GDateTime) then = g_date_time_add_days(now, -days);

	return g_date_time_format(then, "%F");
}

/* A month or a year into which old days were merged counts if any of it is recent enough. */
static struct usage *keep_recent(const struct usage *usage, int days)
{
	g_autofree char *first = day_before_today(days - 1);
	struct usage *recent = usage_create();
	int count;
	g_autofree struct usage_row *rows = usage_rows(usage, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++)
		if (*row->period && strncmp(row->period, first, strlen(row->period)) >= 0)
			usage_add(recent, *row);
	return recent;
}

static struct usage *read_all(struct error *error)
{
	g_auto(kiosk_answer) answer;

	if (kiosk_ask("usage", -1, &answer, error)) {
		g_autofree char *path =
			answer.descriptor >= 0 ? descriptor_path(answer.descriptor, NULL) : NULL;

		return usage_read_own(path, error);
	}

	g_autofree char *own = place_of_state(USAGE_NAME);

	return kiosk_link_is_own() && answer.is_absent ? usage_read_own(own, error) : NULL;
}

struct usage *visits_read(int days, struct error *error)
{
	struct usage *all = read_all(error);

	if (!all || !days)
		return all;

	struct usage *recent = keep_recent(all, days);

	usage_destroy(all);
	return recent;
}

static void describe_periods(struct json_object *list, const struct usage *usage)
{
	int count;
	g_autofree struct usage_row *rows = usage_rows(usage, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		if (row->measure != MEASURE_VISITS)
			continue;

		struct json_object *period = json_append_object(list);

		json_set_string(period, "period", row->period);
		json_set_integer(period, "visits", row->count);
	}
}

static void set_title(struct json_object *item, const char *key, const struct wording *wording,
		      const char *section)
{
	g_autofree char *title = wording_title(wording, section, NULL);

	json_set_string(item, key, title);
}

static void set_activity(struct json_object *item, const struct wording *wording, const char *name)
{
	g_autofree char *activity = g_strndup(name, strcspn(name, "/"));

	set_title(item, "activity", wording, activity);
}

static void describe_table(struct json_object *list, const struct usage_summary *summary,
			   enum measure measure, const struct wording *wording)
{
	int count;
	const struct usage_row *rows = usage_summary_table(summary, measure, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		struct json_object *item = json_append_object(list);

		json_set_string(item, "name", row->name);
		json_set_integer(item, "count", row->count);
		if (measure != MEASURE_LANGUAGES)
			set_title(item, "title", wording, row->name);
		if (measure == MEASURE_PLAYS)
			json_set_integer(item, "wins", usage_summary_wins(summary, row->name));
		if (measure == MEASURE_TOUCHES)
			set_activity(item, wording, row->name);
	}
}

/* An answer may be the path of a picture. */
static char *words_of_answer(const char *text)
{
	if (!text || filename_kind(text) != FILENAME_PICTURE)
		return g_strdup(text);

	g_autofree char *stem = g_path_get_basename(text);
	char *dot = strrchr(stem, '.');

	if (dot)
		*dot = '\0';

	g_autofree char *title = name_as_title(name_without_number(stem));

	return g_strdup_printf("%s (a picture)", title);
}

/* An answer that nobody has chosen is listed too. */
static void describe_answers(struct json_object *list, const struct usage_summary *summary,
			     enum measure measure, const char *question,
			     const struct wording *wording)
{
	const char *right =
		measure == MEASURE_ANSWERS ? wording_value(wording, question, "right") : NULL;

	for (int number = 1; number <= MOST_ANSWERS; number++) {
		g_autofree char *name = usage_answer_name(question, number);
		g_autofree char *text =
			words_of_answer(wording_value(wording, question, strrchr(name, '/') + 1));
		int64_t count = usage_count(summary->all_time, "", measure, name);

		if (!text && !count)
			continue;

		struct json_object *answer = json_append_object(list);

		json_set_integer(answer, "number", number);
		json_set_string(answer, "text", text);
		json_set_integer(answer, "count", count);
		json_set_bool(answer, "right", right && g_ascii_strtoll(right, NULL, 10) == number);
	}
}

static void describe_questions(struct json_object *list, const struct usage_summary *summary,
			       enum measure measure, const struct wording *wording)
{
	int count;
	const struct usage_row *rows = usage_summary_table(summary, measure, &count);
	g_autofree char *last = NULL;

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		g_autofree char *name = g_path_get_dirname(row->name);

		if (g_strcmp0(name, last) == 0)
			continue;

		struct json_object *question = json_append_object(list);

		json_set_string(question, "name", name);
		set_title(question, "text", wording, name);
		json_set_string(question, "text", wording_value(wording, name, "text"));
		set_activity(question, wording, name);
		describe_answers(json_set_array(question, "answers"), summary, measure, name,
				 wording);
		g_free(last);
		last = g_steal_pointer(&name);
	}
}

static void describe_totals(struct json_object *visits, const struct usage_summary *summary,
			    int days)
{
	g_autofree char *today = day_before_today(0);
	g_autofree char *first = days ? day_before_today(days - 1) : NULL;

	json_set_string(visits, "from", days ? first : summary->first);
	json_set_string(visits, "to", days ? today : summary->last);
	json_set_integer(visits, "visits", summary->visits);
	json_set_integer(visits, "seconds", summary->seconds);
	json_set_integer(visits, "secondsAVisit", summary->seconds_a_visit);
	json_set_integer(visits, "plays", summary->plays);
	json_set_integer(visits, "wins", summary->wins);
}

struct json_object *visits_describe(const struct usage *usage, int days)
{
	struct json_object *visits = json_object_new_object();
	struct usage_summary summary = usage_summarise(usage);
	struct wording *wording = wording_create("playing");

	describe_totals(visits, &summary, days);
	describe_periods(json_set_array(visits, "periods"), usage);
	describe_table(json_set_array(visits, "activities"), &summary, MEASURE_PLAYS, wording);
	describe_table(json_set_array(visits, "languages"), &summary, MEASURE_LANGUAGES, wording);
	describe_table(json_set_array(visits, "touches"), &summary, MEASURE_TOUCHES, wording);
	describe_questions(json_set_array(visits, "polls"), &summary, MEASURE_VOTES, wording);
	describe_questions(json_set_array(visits, "questions"), &summary, MEASURE_ANSWERS, wording);
	wording_destroy(wording);
	usage_summary_finish(&summary);
	return visits;
}
