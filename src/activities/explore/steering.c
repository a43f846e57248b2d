#include "activities/explore/steering.h"

/* One person's two fingers land within so long of each other, and come this close at some time.
 * Where only one of them moves there is less to go on, so it must be one hand. */
enum { ONE_HAND_MS = 300, TWO_HANDS_MS = 1500, ONE_HAND_MM = 150, TWO_HANDS_MM = 400 };

enum { TAP_MS = 300, DOUBLE_TAP_MS = 350, LEAST_PAUSE_MS = 100, RHYTHM_MS = 30 };

/* The cosine of the widest angle between a pinching finger's path and the line to the other. */
static const double along_the_line = 0.7;

static bool steers(const struct gesture *finger)
{
	return finger->origin == LANDED_AND_STEERS;
}

/* 1 if it has gone straight away from the other, -1 if straight towards it, and otherwise 0. */
static int way_from(const struct gesture *finger, const struct gesture *other)
{
	struct point travel = gesture_travel(finger);
	struct point line = point_subtract(finger->start, other->start);
	double along = (double)travel.x * line.x + (double)travel.y * line.y;

	if (fabs(along) < along_the_line * hypot(travel.x, travel.y) * hypot(line.x, line.y))
		return 0;
	return along < 0 ? -1 : 1;
}

static bool are_within(const struct steering *steering, const struct gesture *a,
		       const struct gesture *b, int ms, int mm)
{
	return llabs(a->began - b->began) <= millis(ms) &&
	       fmin(point_distance(a->start, b->start), point_distance(a->at, b->at)) <=
		       screen_mm(&steering->ui->screen, mm);
}

/* Once somebody has zoomed in, a pinch is the likelier meaning. */
static bool pivots_on(const struct steering *steering, const struct gesture *finger,
		      const struct gesture *still)
{
	if (gestures_count(steering->ui->gestures, finger->owner, ANY_ITEM) > 2)
		return false;
	if (camera_can_zoom(steering->camera, -1))
		return are_within(steering, finger, still, ONE_HAND_MS, TWO_HANDS_MM);
	return are_within(steering, finger, still, ONE_HAND_MS, ONE_HAND_MM) &&
	       finger->origin != LANDED_ON_THING && still->origin != LANDED_ON_THING &&
	       point_distance(finger->at, finger->start) > 2 * finger->slop;
}

/* `finger` has dragged. */
static bool is_pinch(const struct steering *steering, const struct gesture *finger,
		     const struct gesture *other)
{
	int way = way_from(finger, other);

	/* A finger that pans may be joined at any time by a second of the same hand. */
	if (steers(other))
		return (way && are_within(steering, finger, other, INT32_MAX, ONE_HAND_MM)) ||
		       are_within(steering, finger, other, ONE_HAND_MS, TWO_HANDS_MM);
	if (!way || (way < 0 && !camera_can_zoom(steering->camera, -1)))
		return false;
	if (!other->has_dragged)
		return pivots_on(steering, finger, other);
	return way_from(other, finger) == way &&
	       are_within(steering, finger, other, TWO_HANDS_MS, TWO_HANDS_MM);
}

static bool shares_owner(const struct gesture *other, const struct gesture *finger)
{
	return other != finger && other->is_down && other->owner == finger->owner &&
	       other->origin != LANDED_OUTSIDE;
}

static int count_others_steering(const struct steering *steering, const struct gesture *finger)
{
	int count = 0;

	for (int id = 0; id < MAX_CONTACTS; id++)
		count += shares_owner(&steering->ui->gestures->by_id[id], finger) &&
			 steers(&steering->ui->gestures->by_id[id]);
	return count;
}

static struct gesture *find_partner(const struct steering *steering, const struct gesture *finger)
{
	struct gesture *all = steering->ui->gestures->by_id;
	bool is_taken = count_others_steering(steering, finger);
	struct gesture *nearest = NULL;

	for (struct gesture *other = all; other < all + MAX_CONTACTS; other++)
		if (shares_owner(other, finger) && steers(other) == is_taken &&
		    is_pinch(steering, finger, other) &&
		    (!nearest || point_distance(other->at, finger->at) <
					 point_distance(nearest->at, finger->at)))
			nearest = other;
	return nearest;
}

/* From where it landed, so that what was under it then stays under it. */
static void hand_over(const struct steering *steering, struct gesture *finger)
{
	if (steers(finger))
		return;
	finger->origin = LANDED_AND_STEERS;
	finger->has_dragged = true;
	viewer_touch_as(steering->viewer, finger, GESTURE_PRESS, finger->start);
}

static void judge_drag(const struct steering *steering, struct gesture *finger)
{
	int others = count_others_steering(steering, finger);
	struct gesture *partner = others + steers(finger) < 2 && !steering->only_pans
					  ? find_partner(steering, finger)
					  : NULL;

	if (partner) {
		hand_over(steering, partner);
		hand_over(steering, finger);
		viewer_touch_as(steering->viewer, partner, GESTURE_DRAG, partner->at);
	} else if (!others && !camera_is_whole(steering->camera)) {
		hand_over(steering, finger);
	}
}

/* A double tap is two taps with none just before, after or beside them. Its zoom waits as long as
 * the gap between them, to be sure of that; each tap has chosen at once all the same. */
static void count_tap(struct steering *steering, const struct gesture *tap)
{
	moment gap = tap->began - steering->tap_time;
	bool counts = tap->kind == GESTURE_TAP && tap->origin == LANDED_ON_DETAIL &&
		      !steering->only_pans && tap->time - tap->began <= millis(TAP_MS) &&
		      !gestures_count(steering->ui->gestures, tap->owner, ANY_ITEM);

	steering->has_double_tap =
		counts && steering->has_first_tap && gap <= millis(DOUBLE_TAP_MS) &&
		point_distance(tap->at, steering->tap_at) <= steering->ui->metrics.near;
	steering->double_tap_due =
		tap->time + moment_later(gap + millis(RHYTHM_MS), millis(LEAST_PAUSE_MS));
	steering->has_first_tap = counts && tap->began >= steering->quiet_from;
	steering->quiet_from = tap->time + millis(DOUBLE_TAP_MS) + 1;
	steering->tap_at = tap->at;
	steering->tap_time = tap->time;
}

bool steering_touch(struct steering *steering, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS) {
		steering->has_double_tap = false;
		/* A finger stops a picture that is still sliding from a flick. */
		if (steering->is_coasting && gesture->origin != LANDED_OUTSIDE &&
		    camera_is_gliding(steering->camera))
			gesture->origin = LANDED_AND_STEERS;
		steering->is_coasting = false;
	} else if (gesture->kind == GESTURE_DRAG && gesture->origin != LANDED_OUTSIDE) {
		judge_drag(steering, gesture);
	} else if (!gesture->is_down) {
		count_tap(steering, gesture);
		steering->is_coasting = steers(gesture) && gesture->is_flick;
	}
	if (steers(gesture))
		viewer_touch(steering->viewer, gesture);
	return steers(gesture);
}

void steering_update(struct steering *steering, moment now)
{
	steering->is_coasting &= camera_is_gliding(steering->camera);
	if (!steering->has_double_tap || !ui_is_due(steering->ui, steering->double_tap_due, now))
		return;

	struct gesture tap = {.start = steering->tap_at, .began = now, .time = now};

	steering->has_double_tap = false;
	for (int i = 0; i < 2; i++) {
		tap.is_down = true;
		viewer_touch_as(steering->viewer, &tap, GESTURE_PRESS, tap.start);
		tap.is_down = false;
		viewer_touch_as(steering->viewer, &tap, GESTURE_TAP, tap.start);
	}
}
