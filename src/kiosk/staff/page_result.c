/* Waits for a request, and says how it went. */
#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

enum { TAG_AGAIN };

static const struct {
	const char *name;
	enum icon icon;
	const char *title, *meanwhile, *success, *failure; /* labels */
} actions[] = {
	[STAFF_SAVE_ROTATION] = {"rotate", ICON_AGAIN, "staff-rotate", "staff-wait", "staff-saved",
				 "staff-failed"},
	[STAFF_SAVE_CALIBRATION] = {"calibrate", ICON_TARGET, "staff-calibrate", "staff-wait",
				    "staff-saved", "staff-failed"},
	[STAFF_SET_CLOCK] = {"set-clock", ICON_CLOCK, "staff-clock", "staff-wait", "staff-saved",
			     "staff-failed"},
	[STAFF_COPY_COUNTS] = {"copy-counts", ICON_STICK, "staff-copy", "staff-copying",
			       "update-stick-out", "staff-copy-failed"},
	[STAFF_RESTART] = {"restart", ICON_AGAIN, "staff-restart", "staff-wait", "staff-wait",
			   "staff-failed"},
	[STAFF_SHUT_DOWN] = {"shut-down", ICON_POWER, "staff-shut-down", "staff-wait", "staff-wait",
			     "staff-failed"},
};

void staff_perform(struct staff *staff, const struct staff_request *request)
{
	staff->request = *request;
	staff_go(staff, &result_page);
}

static void result_enter(struct staff *staff)
{
	staff_report(staff, "action", actions[staff->request.action].name);
	staff_task_start(staff);
}

static void result_leave(struct staff *staff)
{
	g_free(staff->state.result.words);
}

static void result_build(struct staff *staff, struct staff_view *view)
{
	const struct button_spec buttons[] = {
		{.name = "done",
		 .look = BUTTON_PRIMARY,
		 .label = staff_label(staff, "staff-done"),
		 .tag = TAG_BACK},
		{.name = "again", .label = staff_label(staff, "staff-again"), .tag = TAG_AGAIN},
	};
	enum staff_action action = staff->request.action;
	const char *words = staff->state.result.words;
	bool has_failed = staff->state.result.has_failed;

	staff_view_add_bar(view);
	staff_view_add_title(view, staff_label(staff, actions[action].title));
	if (!words) {
		staff_view_show_message(view, actions[action].icon,
					staff_label(staff, actions[action].meanwhile));
		return;
	}
	staff_view_add_actions(view, buttons, has_failed ? COUNT_OF(buttons) : 1);
	staff_view_show_message(view, has_failed ? ICON_WARNING : ICON_TICK, words);
}

static void result_pressed(struct staff *staff, int tag G_GNUC_UNUSED)
{
	staff_go(staff, &result_page);
}

/* There is no way back while it waits, so that two requests never run at once. */
static bool result_press(struct staff *staff, enum press key G_GNUC_UNUSED)
{
	return !staff->state.result.words;
}

/* An answer is in English, so in any other language its gist comes first. */
static char *explain(const struct staff *staff, const char *answer, bool has_failed)
{
	enum staff_action action = staff->request.action;
	const char *name = has_failed ? actions[action].failure : actions[action].success;
	const char *gist = staff_label(staff, name);
	g_autofree char *valid = g_utf8_make_valid(answer, -1);

	if (strcmp(gist, label_built_in(name, "en")) == 0)
		return g_steal_pointer(&valid);
	return g_strdup_printf("%s\n" ISOLATED("%s"), gist, valid);
}

static void result_answered(struct staff *staff, const char *answer, const char *failure)
{
	staff_report(staff, failure ? "failure" : "message", failure ? failure : answer);
	if (!failure && !staff->is_unlocked) {
		staff_go_back(staff);
		return;
	}
	staff->state.result.words = explain(staff, failure ? failure : answer, failure != NULL);
	staff->state.result.has_failed = failure != NULL;
	staff_rebuild(staff);
}

const struct staff_page result_page = {
	.name = "result",
	.enter = result_enter,
	.leave = result_leave,
	.build = result_build,
	.pressed = result_pressed,
	.press = result_press,
	.answered = result_answered,
};
