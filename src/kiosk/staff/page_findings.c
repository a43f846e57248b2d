/* What `vitrine doctor` prints, with its problems first. */
#include "kiosk/staff/report.h"

#include "platform/checkup.h"

#include <glib.h>

static void findings_enter(struct staff *staff)
{
	staff->request = (struct staff_request){.action = STAFF_EXAMINE};
	staff_task_start(staff);
}

static void findings_build(struct staff *staff, struct staff_view *view G_GNUC_UNUSED)
{
	report_build(staff, "staff-findings", ICON_FIND);
}

static void add_problems(struct staff *staff, struct listing *listing, char *const *lines)
{
	int count = 0;

	for (char *const *line = lines; *line; line++)
		count += g_str_has_prefix(*line, PROBLEM_PREFIX);

	g_autofree char *heading =
		label_fill_numbers(staff_label(staff, "staff-problems"), count, 0);

	listing_add(listing, ROW_HEADING, heading, NULL);
	for (char *const *line = lines; *line; line++) {
		if (g_str_has_prefix(*line, PROBLEM_PREFIX)) {
			listing_add(listing, ROW_PROBLEM, *line + strlen(PROBLEM_PREFIX), NULL);
			staff_report(staff, "problem", *line + strlen(PROBLEM_PREFIX));
		}
	}
}

/* A line that is not indented is a heading, and is left out if nothing comes under it. */
static void add_details(struct listing *listing, char *const *lines)
{
	const char *heading = NULL;

	for (char *const *line = lines; *line; line++) {
		if (**line != ' ') {
			heading = *line;
		} else if (!g_str_has_prefix(*line, PROBLEM_PREFIX)) {
			if (heading)
				listing_add(listing, ROW_HEADING, g_steal_pointer(&heading), NULL);
			listing_add(listing, ROW_DETAIL, *line + strspn(*line, " "), NULL);
		}
	}
}

static void findings_answered(struct staff *staff, const char *answer, const char *failure)
{
	g_autofree char *text = failure ? g_strconcat(PROBLEM_PREFIX, failure, NULL) : NULL;
	g_auto(GStrv) lines = g_strsplit(text ? text : answer, "\n", -1);
	struct listing *listing = listing_create();

	add_problems(staff, listing, lines);
	add_details(listing, lines);
	staff_report(staff, "message", text ? text : answer);
	report_show(staff, listing);
}

const struct staff_page findings_page = {
	.name = "findings",
	.enter = findings_enter,
	.leave = report_leave,
	.build = findings_build,
	.pressed = report_turn_page,
	.answered = findings_answered,
};
