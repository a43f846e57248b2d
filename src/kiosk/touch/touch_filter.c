#include "kiosk/touch/touch_filter.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
	/* Long enough that a zero-length tap gets no feedback, and too short to delay a frame. */
	FEEDBACK_DELAY_MS = 1,
	JITTER_MM = 2,
};

struct filtered_contact {
	enum { FINGER_FREE, FINGER_NEW, FINGER_UNCONFIRMED, FINGER_DOWN } state;
	struct contact landing;
	struct point at, resting_at;
	moment palm_time;
	bool moved;
};

struct touch_filter {
	struct touch_filter_listener listener;
	struct filtered_contact all[MAX_CONTACTS];
};

struct touch_filter *touch_filter_create(const struct touch_filter_listener *listener)
{
	struct touch_filter *filter = memory_create(1, sizeof *filter);

	filter->listener = *listener;
	return filter;
}

void touch_filter_destroy(struct touch_filter *filter)
{
	free(filter);
}

static void pass_on(const struct touch_filter *filter, const struct filtered_contact *finger,
		    struct contact contact, bool deliberate)
{
	contact.id = (int)(finger - filter->all);
	filter->listener.contact(filter->listener.data, &contact, deliberate);
}

static void show_landing(const struct touch_filter *filter, struct filtered_contact *finger)
{
	if (finger->state != FINGER_NEW)
		return;
	finger->state = FINGER_UNCONFIRMED;
	filter->listener.landing(filter->listener.data, &finger->landing);
}

static void confirm_landing(const struct touch_filter *filter, struct filtered_contact *finger)
{
	show_landing(filter, finger);
	if (finger->state != FINGER_UNCONFIRMED)
		return;
	finger->state = FINGER_DOWN;
	pass_on(filter, finger, finger->landing, false);
}

static bool is_beyond(struct point a, struct point b, int pixels)
{
	return point_distance_squared(a, b) > (int64_t)pixels * pixels;
}

static void land(struct touch_filter *filter, const struct contact *contact)
{
	for (struct filtered_contact *finger = filter->all; finger < filter->all + MAX_CONTACTS;
	     finger++) {
		if (finger->state != FINGER_FREE)
			continue;
		*finger = (struct filtered_contact){.state = FINGER_NEW,
						    .landing = *contact,
						    .at = contact->at,
						    .resting_at = contact->at,
						    .palm_time = contact->time + millis(PALM_MS)};
		return;
	}
}

static void move(const struct touch_filter *filter, struct filtered_contact *finger,
		 const struct contact *contact, const struct screen *screen)
{
	bool dragged = is_beyond(contact->at, finger->resting_at, screen_mm(screen, ROLL_MM));

	finger->at = contact->at;
	finger->moved |= is_beyond(contact->at, finger->landing.at, screen_mm(screen, JITTER_MM));
	if (dragged) {
		finger->resting_at = contact->at;
		finger->palm_time = contact->time + millis(PAUSE_MS);
	}
	if (finger->moved)
		confirm_landing(filter, finger);
	if (finger->state == FINGER_DOWN)
		pass_on(filter, finger, *contact, dragged);
}

static void lift(const struct touch_filter *filter, struct filtered_contact *finger,
		 struct contact contact)
{
	if (!finger->moved && contact.time - finger->landing.time < millis(GHOST_MS))
		contact.phase = CONTACT_CANCEL;
	if (contact.phase == CONTACT_UP)
		confirm_landing(filter, finger);

	bool seen = finger->state == FINGER_DOWN;

	finger->state = FINGER_FREE;
	if (seen)
		pass_on(filter, finger, contact, contact.phase == CONTACT_UP);
}

static moment step_finger(const struct touch_filter *filter, struct filtered_contact *finger,
			  moment now)
{
	moment shows = finger->landing.time + millis(FEEDBACK_DELAY_MS);
	moment hold_ends = finger->landing.time + millis(GHOST_MS);

	if (finger->state == FINGER_NEW && now < shows)
		return shows;
	show_landing(filter, finger);
	if (finger->state == FINGER_UNCONFIRMED && now < hold_ends)
		return hold_ends;
	confirm_landing(filter, finger);
	if (finger->state == FINGER_DOWN && now >= finger->palm_time)
		lift(filter, finger,
		     (struct contact){.phase = CONTACT_CANCEL,
				      .id = finger->landing.id,
				      .at = finger->at,
				      .time = now});
	return finger->state == FINGER_FREE ? NEVER : finger->palm_time;
}

moment touch_filter_step(struct touch_filter *filter, moment now)
{
	moment wake = NEVER;

	for (int i = 0; i < MAX_CONTACTS; i++)
		wake = moment_earlier(wake, step_finger(filter, &filter->all[i], now));
	return wake;
}

/* A palm is forgotten once it is cancelled, so the rest of its reports find no finger. */
void touch_filter_feed(struct touch_filter *filter, const struct contact *contact,
		       const struct screen *screen)
{
	touch_filter_step(filter, contact->time);
	if (contact->phase == CONTACT_DOWN) {
		land(filter, contact);
		return;
	}
	for (struct filtered_contact *finger = filter->all; finger < filter->all + MAX_CONTACTS;
	     finger++) {
		if (finger->state == FINGER_FREE || finger->landing.id != contact->id)
			continue;
		if (contact->phase == CONTACT_MOVE)
			move(filter, finger, contact, screen);
		else
			lift(filter, finger, *contact);
	}
}
