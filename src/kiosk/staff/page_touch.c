/* Draws every contact as the panel reports it, ghosts and palms included. */
#include "kiosk/staff/page.h"

#include "kiosk/debug_overlay.h"

#include <glib.h>

static void show_count(struct staff *staff)
{
	g_autofree char *words =
		label_fill_numbers(staff_label(staff, "staff-touch-note"),
				   staff->state.touch.fingers.count, staff->state.touch.most);

	staff_view_show_message(staff->view, ICON_HAND, words);
}

static void touch_build(struct staff *staff, struct staff_view *view)
{
	staff->state.touch.marks = debug_overlay_create(staff->scene, &staff->screen, SHOW_TOUCHES);
	staff_view_add_heading(view, staff_label(staff, "staff-touch"));
	show_count(staff);
}

static void touch_hide(struct staff *staff)
{
	g_clear_pointer(&staff->state.touch.marks, debug_overlay_destroy);
	staff->state.touch.fingers.count = 0;
}

static void touch_contact(struct staff *staff, const struct contact *contact)
{
	struct contacts *fingers = &staff->state.touch.fingers;
	struct contact followed = *contact;

	if (!contacts_follow(fingers, &followed))
		return;
	debug_overlay_contact(staff->state.touch.marks, &followed);
	staff->state.touch.most = int_max(staff->state.touch.most, fingers->count);
	if (contact->phase != CONTACT_MOVE)
		show_count(staff);
}

const struct staff_page touch_page = {
	.name = "touch",
	.build = touch_build,
	.hide = touch_hide,
	.contact = touch_contact,
};
