#include "kiosk/staff/corner_hold.h"

#include "kiosk/touch/touch_filter.h"
#include "ui/ui.h"

/* Generous, since the panel may be in need of calibrating. */
static struct rect nearest_corner(const struct screen *screen, struct point at)
{
	int side = metrics_of(screen).large_control;
	struct point origin = {at.x < screen->size.width / 2 ? 0 : screen->size.width - side,
			       at.y < screen->size.height / 2 ? 0 : screen->size.height - side};

	return rect_at(origin, (struct size){side, side});
}

/* A second finger means a whole hand, or a second visitor. */
static void land(struct corner_hold *hold, const struct contact *contact,
		 const struct screen *screen, bool is_visited)
{
	struct rect corner = nearest_corner(screen, contact->at);

	*hold = (struct corner_hold){
		.is_held = !hold->is_held && rect_contains(corner, contact->at),
		.id = contact->id,
		.corner = rect_inset(corner, -screen_mm(screen, ROLL_MM) / 2),
		.due = contact->time + (is_visited ? millis(PALM_MS) : seconds(HOLD_SECONDS))};
}

void corner_hold_follow(struct corner_hold *hold, const struct contact *contact, bool deliberate,
			const struct screen *screen, bool is_visited)
{
	if (contact->phase == CONTACT_DOWN)
		land(hold, contact, screen, is_visited);
	else if (contact->id != hold->id)
		hold->is_held &= !deliberate;
	else
		hold->is_held &= !contact_ends(contact) && rect_contains(hold->corner, contact->at);
}

moment corner_hold_due(const struct corner_hold *hold)
{
	return hold->is_held ? hold->due : NEVER;
}
