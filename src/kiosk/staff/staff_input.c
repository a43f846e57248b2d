/* Touches and keys: those that open the staff screen, and those on it. */
#include "kiosk/staff/page.h"

/* The way in for a kiosk with no touch. */
enum { OPENING_PRESSES = 5, OPENING_PRESSES_SECONDS = 3 };

static bool can_open(const struct staff *staff)
{
	return staff->options->pin && staff->scene &&
	       (!staff->page || staff->page == &notices_page);
}

bool staff_is_secret(struct staff *staff, const struct contact *contact)
{
	struct contact followed = *contact;

	if (!staff || (contact->phase == CONTACT_DOWN && staff->page != &pin_page))
		return false;
	return contacts_follow(&staff->secret, &followed);
}

void staff_contact(struct staff *staff, const struct contact *contact)
{
	if (staff && staff->view && staff->page->contact)
		staff->page->contact(staff, contact);
}

/* A button may lead to another page, which spends the finger. */
static void touch_on_page(struct staff *staff, const struct contact *contact)
{
	staff_view_touch(staff->view, contact);
	if (staff->fingers[contact->id] == FINGER_OF_STAFF && contact->phase == CONTACT_UP &&
	    staff->page->tapped)
		staff->page->tapped(staff, contact->at);
}

bool staff_touch(struct staff *staff, const struct contact *contact, bool deliberate,
		 bool is_visited)
{
	if (!staff)
		return false;
	/* The touch filter ends a palm at the very time that a hold is complete. */
	if (contact->time >= corner_hold_due(&staff->hold))
		staff_open_keypad(staff);
	if (can_open(staff))
		corner_hold_follow(&staff->hold, contact, deliberate, &staff->screen, is_visited);
	else
		staff->hold.is_held = false;
	if (deliberate)
		staff->last_used = staff_now(staff);
	if (contact->phase == CONTACT_DOWN)
		staff->fingers[contact->id] = staff->page ? FINGER_OF_STAFF : FINGER_OF_VISIT;
	if (staff->view && staff->fingers[contact->id] == FINGER_OF_STAFF)
		touch_on_page(staff, contact);
	return staff->fingers[contact->id] != FINGER_OF_VISIT;
}

static bool completes_opening(struct staff *staff, enum press key, moment now)
{
	if (key != PRESS_BACK || now - staff->first_back_press > seconds(OPENING_PRESSES_SECONDS))
		staff->back_presses = 0;
	if (key != PRESS_BACK)
		return false;
	if (!staff->back_presses)
		staff->first_back_press = now;
	staff->back_presses = (staff->back_presses + 1) % OPENING_PRESSES;
	return staff->back_presses == 0;
}

static void press_on_page(struct staff *staff, enum press key, moment now)
{
	if (staff->page->press && staff->page->press(staff, key))
		return;
	if (key == PRESS_BACK)
		staff_go_back(staff);
	else
		staff_view_press(staff->view, key, now);
}

bool staff_press(struct staff *staff, enum press key)
{
	if (!staff)
		return false;

	moment now = staff_now(staff);

	staff->hold.is_held = false;
	staff->last_used = now;
	if (can_open(staff) && completes_opening(staff, key, now))
		staff_open_keypad(staff);
	else if (staff->view)
		press_on_page(staff, key, now);
	else
		return staff->page != NULL;
	return true;
}
