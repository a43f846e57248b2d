/* Waits for a request, and says how it went. */
#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

enum { TAG_AGAIN };

static const struct {
	const char *name, *title, *meanwhile;
	enum icon icon;
} actions[] = {
	[STAFF_SAVE_ROTATION] = {"rotate", "Rotate", "Saving…", ICON_AGAIN},
	[STAFF_SAVE_CALIBRATION] = {"calibrate", "Calibrate", "Saving…", ICON_TARGET},
	[STAFF_SET_CLOCK] = {"set-clock", "Set the clock", "Setting the clock…", ICON_CLOCK},
	[STAFF_COPY_COUNTS] = {"copy-counts", "Copy counts", "Copying. Leave the stick in.",
			       ICON_STICK},
	[STAFF_RESTART] = {"restart", "Restart", "One moment…", ICON_AGAIN},
	[STAFF_SHUT_DOWN] = {"shut-down", "Shut down", "One moment…", ICON_POWER},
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
	static const struct button_spec buttons[] = {
		{.name = "done", .look = BUTTON_PRIMARY, .label = "Done", .tag = TAG_BACK},
		{.name = "again", .label = "Try again", .tag = TAG_AGAIN},
	};
	enum staff_action action = staff->request.action;
	const char *words = staff->state.result.words;
	bool has_failed = staff->state.result.has_failed;

	staff_view_add_bar(view);
	staff_view_add_title(view, actions[action].title);
	if (!words) {
		staff_view_show_message(view, actions[action].icon, actions[action].meanwhile);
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

static void result_answered(struct staff *staff, const char *answer, const char *failure)
{
	staff_report(staff, failure ? "failure" : "message", failure ? failure : answer);
	if (!failure && !staff->is_unlocked) {
		staff_go_back(staff);
		return;
	}
	staff->state.result.words = g_utf8_make_valid(failure ? failure : answer, -1);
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
