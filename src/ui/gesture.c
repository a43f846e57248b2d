#include "ui/gesture.h"

#include <math.h>
#include <stddef.h>

static const double flick_mm_a_second = 150, speed_memory_seconds = 0.08;

void gestures_init(struct gestures *gestures, const struct screen *screen, int slop)
{
	*gestures = (struct gestures){.slop = slop,
				      .flick_speed = flick_mm_a_second * screen->pixels_per_mm};
}

static bool holds(const struct gesture *finger, const void *owner, int item)
{
	return finger->is_down && finger->owner == owner &&
	       (item == ANY_ITEM || finger->item == item);
}

int gestures_count(const struct gestures *gestures, const void *owner, int item)
{
	int count = 0;

	for (int id = 0; id < MAX_CONTACTS; id++)
		count += holds(&gestures->by_id[id], owner, item);
	return count;
}

void gestures_release(struct gestures *gestures, const void *owner, int item)
{
	for (int id = 0; id < MAX_CONTACTS; id++)
		if (holds(&gestures->by_id[id], owner, item))
			gestures->by_id[id].owner = NULL;
}

/* The speed fades with time, so a finger that stops before it lifts has not flicked. */
static void follow(struct gesture *finger, const struct contact *contact)
{
	double elapsed = fmax(moment_seconds(contact->time - finger->time), 0);
	double kept = exp(-elapsed / speed_memory_seconds);
	double weight = elapsed > 0 ? (1 - kept) / elapsed : 1 / speed_memory_seconds;

	finger->speed_x = finger->speed_x * kept + (contact->at.x - finger->at.x) * weight;
	finger->speed_y = finger->speed_y * kept + (contact->at.y - finger->at.y) * weight;
	finger->at = contact->at;
	finger->time = contact->time;
	finger->has_dragged |= point_distance_squared(finger->at, finger->start) >
			       (int64_t)finger->slop * finger->slop;
}

/* The nearest, so that two people who each pinch one picture keep their own pairs. Neither of a
 * pair can end as a tap. */
static void find_partner(struct gestures *gestures, struct gesture *finger)
{
	int64_t least = INT64_MAX;

	for (struct gesture *other = gestures->by_id; other < gestures->by_id + MAX_CONTACTS;
	     other++) {
		int64_t distance = point_distance_squared(other->at, finger->at);

		if (other != finger && other->may_pinch && !other->partner && distance < least &&
		    holds(other, finger->owner, finger->item)) {
			least = distance;
			finger->partner = other;
		}
	}
	if (finger->partner) {
		finger->partner->partner = finger;
		finger->has_dragged = finger->partner->has_dragged = true;
	}
}

static struct point midway(struct point a, struct point b)
{
	return (struct point){(a.x + b.x) / 2, (a.y + b.y) / 2};
}

/* One finger has gone from `before` to `after`, while the other lay at `pivot`. */
static struct pinch pinch_of(struct point pivot, struct point before, struct point after)
{
	struct point was = point_subtract(before, pivot);
	struct point is = point_subtract(after, pivot);

	return (struct pinch){
		.centre = midway(pivot, after),
		.shift = point_subtract(midway(pivot, after), midway(pivot, before)),
		.scale = fmax(hypot(is.x, is.y), 1) / fmax(hypot(was.x, was.y), 1),
		.turn = atan2(was.x * is.y - was.y * is.x, was.x * is.x + was.y * is.y)};
}

static void move(struct gestures *gestures, struct gesture *finger, struct point before)
{
	if (finger->may_pinch && finger->has_dragged && !finger->partner)
		find_partner(gestures, finger);
	finger->kind = finger->has_dragged ? GESTURE_DRAG : GESTURE_ROLL;
	if (!finger->partner)
		return;
	finger->kind = GESTURE_PINCH;
	finger->pinch = pinch_of(finger->partner->at, before, finger->at);
}

static void lift(const struct gestures *gestures, struct gesture *finger, bool cancelled)
{
	finger->is_down = false;
	finger->kind = cancelled             ? GESTURE_CANCEL
		       : finger->has_dragged ? GESTURE_DROP
					     : GESTURE_TAP;
	finger->is_flick = finger->kind == GESTURE_DROP && !finger->partner &&
			   hypot(finger->speed_x, finger->speed_y) > gestures->flick_speed;
	if (finger->partner)
		finger->partner->partner = NULL;
}

struct gesture *gestures_feed(struct gestures *gestures, const struct contact *contact)
{
	struct gesture *finger = &gestures->by_id[contact->id];
	/* The first pinch includes what the finger rolled before it was known to be one. */
	struct point before = finger->has_dragged ? finger->at : finger->start;

	if (contact->phase == CONTACT_DOWN) {
		*finger = (struct gesture){.kind = GESTURE_PRESS,
					   .start = contact->at,
					   .at = contact->at,
					   .began = contact->time,
					   .time = contact->time,
					   .item = NO_ITEM,
					   .slop = gestures->slop,
					   .is_down = true};
		return finger;
	}
	if (!finger->is_down)
		return NULL;

	bool had_dragged = finger->has_dragged;

	follow(finger, contact);
	finger->starts_drag = finger->has_dragged && !had_dragged;
	if (contact->phase == CONTACT_MOVE)
		move(gestures, finger, before);
	else
		lift(gestures, finger, contact->phase == CONTACT_CANCEL);
	return finger;
}

void gesture_turn(struct gesture *gesture, struct quarter_turn turn)
{
	gesture->start = turn_point(turn, gesture->start);
	gesture->at = turn_point(turn, gesture->at);
	gesture->pinch.centre = turn_point(turn, gesture->pinch.centre);
	gesture->pinch.shift = turn_vector(turn.rotation, gesture->pinch.shift);
	for (int i = 0; i < (int)turn.rotation; i++) {
		double speed_x = gesture->speed_x;

		gesture->speed_x = -gesture->speed_y;
		gesture->speed_y = speed_x;
	}
}
