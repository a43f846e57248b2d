/* Turns the picture at once, and turns it back unless that is confirmed. */
#include "kiosk/staff/page.h"

#include "base/memory.h"

#include <glib.h>

enum { TRIAL_SECONDS = 15 };

/* The other tags are quarter turns, clockwise from how the picture is now. */
enum { TAG_KEEP = 4, TAG_UNDO };

static void undo(struct staff *staff)
{
	if (staff->state.rotate.is_trying)
		staff->platform->ops->set_rotation(staff->platform, staff->state.rotate.former);
	staff->state.rotate.is_trying = false;
}

static void show_countdown(struct staff *staff)
{
	int left = seconds_until(staff->state.rotate.undo_at, staff_now(staff));
	g_autofree char *words = label_fill_numbers(staff_label(staff, "staff-turn-ask"), left, 0);

	staff->state.rotate.wait_shown = left;
	staff_view_show_message(staff->view, ICON_UP, words);
}

static void rotate_build(struct staff *staff, struct staff_view *view)
{
	const struct button_spec turns[] = {
		{.name = "turn-left",
		 .label = staff_label(staff, "staff-turn-left"),
		 .icon = ICON_PREVIOUS,
		 .tag = ROTATE_270},
		{.name = "turn-right",
		 .label = staff_label(staff, "staff-turn-right"),
		 .icon = ICON_NEXT,
		 .tag = ROTATE_90},
		{.name = "turn-over",
		 .label = staff_label(staff, "staff-turn-over"),
		 .icon = ICON_DOWN,
		 .tag = ROTATE_180},
	};
	const struct button_spec answers[] = {
		{.name = "keep",
		 .look = BUTTON_PRIMARY,
		 .label = staff_label(staff, "staff-keep"),
		 .tag = TAG_KEEP},
		{.name = "undo", .label = staff_label(staff, "staff-cancel"), .tag = TAG_UNDO},
	};

	if (staff->state.rotate.is_trying) {
		staff_view_add_actions(view, answers, COUNT_OF(answers));
		show_countdown(staff);
		return;
	}

	g_autofree char *note = label_fill_numbers(staff_label(staff, "staff-turn-note"),
						   90 * (int64_t)staff->screen.rotation, 0);

	staff_view_add_heading(view, staff_label(staff, "staff-rotate"));
	staff_view_add_note(view, note);
	staff_view_add_tiles(view, turns, COUNT_OF(turns));
}

static void try_turn(struct staff *staff, int quarters)
{
	staff->state.rotate.is_trying = true;
	staff->state.rotate.former = staff->screen.rotation;
	staff->state.rotate.undo_at = staff_now(staff) + seconds(TRIAL_SECONDS);
	staff->platform->ops->set_rotation(
		staff->platform, (enum rotation)((staff->screen.rotation + quarters) % 4));
}

static void rotate_pressed(struct staff *staff, int tag)
{
	if (tag == TAG_KEEP) {
		staff->state.rotate.is_trying = false;
		staff_perform(staff, &(struct staff_request){.action = STAFF_SAVE_ROTATION,
							     .rotation = staff->screen.rotation});
		return;
	}
	if (tag == TAG_UNDO)
		undo(staff);
	else
		try_turn(staff, tag);
	staff_rebuild(staff);
}

static moment rotate_step(struct staff *staff, moment now)
{
	int left = seconds_until(staff->state.rotate.undo_at, now);

	if (!staff->state.rotate.is_trying)
		return NEVER;
	if (!left) {
		rotate_pressed(staff, TAG_UNDO);
		return NEVER;
	}
	if (left != staff->state.rotate.wait_shown)
		show_countdown(staff);
	return staff->state.rotate.undo_at - seconds(left - 1);
}

const struct staff_page rotate_page = {
	.name = "rotate",
	.leave = undo,
	.build = rotate_build,
	.pressed = rotate_pressed,
	.step = rotate_step,
};
