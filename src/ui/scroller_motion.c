#include "ui/scroller_motion.h"

enum { SPRING_MS = 250, SHORTEST_COAST_MS = 500, LONGEST_COAST_MS = 1800 };

/* In pixels a second. Each step of speed coasts for a millisecond longer. */
enum { SPEED_STEP = 3, FASTEST = 12000 };

/* Something that has no more than this many pixels left to coast looks still. */
enum { LOOKS_STILL = 4 };

/* An eased-out glide sets off at this many times its average speed. */
enum { EASE_OUT_SLOPE = 3 };

static double along(const struct scroller_motion *motion, double x, double y)
{
	return x * motion->forward.x + y * motion->forward.y;
}

static double within_ends(const struct scroller_motion *motion, double position)
{
	return fmin(fmax(position, 0), motion->last);
}

int scroller_motion_goal(const struct scroller_motion *motion)
{
	return (int)lround(within_ends(motion, motion->position.to));
}

void scroller_motion_go_to(struct scroller_motion *motion, int position, int ms, moment now)
{
	struct timing timing = {.start = now, .length = millis(ms), .easing = EASE_OUT};
	double goal = within_ends(motion, position);

	motion->finger = NULL;
	motion->is_coasting = false;
	if (ms && !motion->reduced_motion)
		tween_to(&motion->position, goal, timing);
	else
		motion->position = tween_at_rest(goal);
}

static bool stop_coasting(struct scroller_motion *motion, moment now)
{
	double position = tween_value(&motion->position, now);

	if (!motion->is_coasting || fabs(position - motion->position.to) <= LOOKS_STILL)
		return false;
	scroller_motion_go_to(motion, (int)lround(position), 0, now);
	return true;
}

static void drag(struct scroller_motion *motion, const struct gesture *gesture)
{
	struct point travel = gesture_travel(gesture);
	double wanted = motion->grabbed_at - along(motion, travel.x, travel.y);
	double allowed = within_ends(motion, wanted);
	double beyond = wanted - allowed;

	motion->position = tween_at_rest(
		allowed + motion->stretch * beyond / (fabs(beyond) + 2 * motion->stretch + 1));
}

/* A coast that would pass an end sets off at the finger's speed all the same, and stops sooner. */
static void let_go(struct scroller_motion *motion, const struct gesture *gesture)
{
	double position = motion->position.to;
	double speed = -along(motion, gesture->speed_x, gesture->speed_y);

	if (!gesture->is_flick || motion->reduced_motion || fabs(speed) < 1 ||
	    within_ends(motion, position) != position) {
		scroller_motion_go_to(motion, (int)lround(position), SPRING_MS, gesture->time);
		return;
	}
	speed = fmin(fmax(speed, -FASTEST), FASTEST);

	double ms = fmin(SHORTEST_COAST_MS + fabs(speed) / SPEED_STEP, LONGEST_COAST_MS);
	double goal = round(within_ends(motion, position + speed * ms / 1000 / EASE_OUT_SLOPE));

	scroller_motion_go_to(motion, (int)goal,
			      (int)fabs((goal - position) * EASE_OUT_SLOPE * 1000 / speed),
			      gesture->time);
	motion->is_coasting = true;
}

bool scroller_motion_touch(struct scroller_motion *motion, struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		gesture->origin = stop_coasting(motion, gesture->time) || motion->finger;
	if (gesture->starts_drag && gesture->kind != GESTURE_CANCEL) {
		motion->finger = gesture;
		motion->is_coasting = false;
		motion->grabbed_at = tween_value(&motion->position, gesture->time);
	}
	if (motion->finger != gesture)
		return gesture->kind == GESTURE_TAP && !gesture->origin;
	drag(motion, gesture);
	if (!gesture->is_down)
		let_go(motion, gesture);
	return false;
}
