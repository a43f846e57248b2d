#include "kiosk/staff/page.h"

#include "base/memory.h"

/* The other tags are the actions. */
enum { TAG_CONFIRM = 100 };

static void ask(struct staff_view *view, enum staff_action action)
{
	bool restarts = action == STAFF_RESTART;
	const char *deed = ui_label(view->ui, restarts ? "staff-restart" : "staff-shut-down");
	const struct button_spec answers[] = {
		{.name = "cancel", .label = ui_label(view->ui, "staff-cancel"), .tag = TAG_BACK},
		{.name = "confirm", .look = BUTTON_PRIMARY, .label = deed, .tag = TAG_CONFIRM},
	};

	staff_view_add_heading(view, deed);
	staff_view_add_actions(view, answers, COUNT_OF(answers));
	staff_view_show_message(
		view, restarts ? ICON_AGAIN : ICON_POWER,
		ui_label(view->ui, restarts ? "staff-restart-note" : "staff-shut-down-note"));
}

static void power_build(struct staff *staff, struct staff_view *view)
{
	const struct button_spec tiles[] = {
		{.name = "shut-down",
		 .label = staff_label(staff, "staff-shut-down"),
		 .icon = ICON_POWER,
		 .tag = STAFF_SHUT_DOWN},
		{.name = "restart",
		 .label = staff_label(staff, "staff-restart"),
		 .icon = ICON_AGAIN,
		 .tag = STAFF_RESTART},
	};

	if (staff->state.power.is_asking) {
		ask(view, staff->state.power.action);
		return;
	}
	staff_view_add_heading(view, staff_label(staff, "staff-shut-down"));
	staff_view_add_tiles(view, tiles, COUNT_OF(tiles));
}

static void power_pressed(struct staff *staff, int tag)
{
	if (tag == TAG_CONFIRM) {
		staff_perform(staff, &(struct staff_request){.action = staff->state.power.action});
		return;
	}
	staff->state.power.is_asking = true;
	staff->state.power.action = (enum staff_action)tag;
	staff_view_reset_focus(staff->view);
	staff_rebuild(staff);
}

const struct staff_page power_page = {
	.name = "power",
	.build = power_build,
	.pressed = power_pressed,
};
