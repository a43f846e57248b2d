/* What fingers do to a camera. */
#include "ui/camera_limits.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { TOGETHER_MS = 10, DOUBLE_TAP_MS = 350, SPRING_MS = 220, COAST_MS = 750 };

/* Parts of the window: how far the picture can be pulled past its edge, and how far a slow swipe
 * has to go. */
enum { STRETCH_PARTS = 6, SWIPE_PARTS = 5 };

static const double double_tap_zoom = 2.5, zoom_stretch = 0.3; /* the second is a logarithm */

/* Like rubber, it gives half as much as it is pulled at first, and never as much as `most`. */
static double give(double pull, double most)
{
	return most > 0 ? most * pull / (fabs(pull) + 2 * most) : 0;
}

static double pull_for(double given, double most)
{
	return most > 0 ? 2 * most * given / fmax(most - fabs(given), most / 100) : 0;
}

typedef double elasticity(double excess, double most);

static double stretch_zoom(const struct camera *camera, double zoom, elasticity *stretch)
{
	double limit = fmax(1, fmin(zoom, camera_most_zoom(camera)));

	return limit *
	       exp(stretch(log(zoom / limit), camera->frame.reduced_motion ? 0 : zoom_stretch));
}

/* A picture that barely overflows the window barely stretches, so nothing jumps during a pinch. */
static double stretch_along(double centre, int length, int window, bool is_firm,
			    elasticity *stretch)
{
	double spare = fmax(length - window, 0) / 2 / length;
	double limit = fmax(0.5 - spare, fmin(centre, 0.5 + spare));
	double most = fmin((double)window / STRETCH_PARTS / length, spare);

	return limit + stretch(centre - limit, is_firm ? 0 : most);
}

static struct viewpoint stretch_centre(const struct camera *camera, struct viewpoint view,
				       elasticity *stretch)
{
	struct size size = rect_size(camera_rect_at(camera, view));
	struct size window = rect_size(camera->frame.window);
	bool is_firm = camera->frame.reduced_motion;

	view.centre.x = stretch_along(view.centre.x, size.width, window.width, is_firm, stretch);
	view.centre.y = stretch_along(view.centre.y, size.height, window.height, is_firm, stretch);
	return view;
}

/* The middle of the steering fingers, and how far apart they are. */
struct finger_span {
	double x, y, spread;
};

static struct finger_span span_of(const struct camera *camera)
{
	const struct camera_grip *grip = &camera->grip;
	struct point a = grip->fingers[0].at;
	struct point b = grip->fingers[grip->count > 1].at;

	/* Fingers that meet or cross would otherwise zoom without bound. */
	return (struct finger_span){
		(a.x + b.x) / 2.0, (a.y + b.y) / 2.0,
		fmax(hypot(a.x - b.x, a.y - b.y), fmax(camera->frame.near / 2.0, 1))};
}

static void take_hold(struct camera *camera)
{
	struct finger_span span = span_of(camera);
	struct viewpoint pulled = stretch_centre(camera, camera->view, pull_for);

	camera->grip.held = camera_point_at(camera, pulled, span.x, span.y);
	camera->grip.zoom = stretch_zoom(camera, camera->view.zoom, pull_for);
	camera->grip.spread = span.spread;
	camera->grip.has_slipped = camera_is_gliding(camera);
}

static void steer(struct camera *camera)
{
	const struct camera_grip *grip = &camera->grip;
	struct finger_span span = span_of(camera);
	double zoom = grip->count > 1
			      ? stretch_zoom(camera, grip->zoom * span.spread / grip->spread, give)
			      : camera->view.zoom;

	camera->view = stretch_centre(
		camera, camera_holding(camera, grip->held, span.x, span.y, zoom), give);
	camera->has_left_home = true;
}

static int finger_index(const struct camera *camera, const struct gesture *gesture)
{
	for (int i = 0; i < camera->grip.count; i++)
		if (camera->grip.fingers[i].gesture == gesture)
			return i;
	return -1;
}

static void remove_finger(struct camera *camera, int index)
{
	struct camera_grip *grip = &camera->grip;

	memmove(&grip->fingers[index], &grip->fingers[index + 1],
		(size_t)(--grip->count - index) * sizeof *grip->fingers);
	if (grip->count && index < 2)
		take_hold(camera);
}

static void spring_back(struct camera *camera, struct point about, moment now)
{
	double zoom = camera_limit(camera, camera->view).zoom;
	struct viewpoint to = camera->view;

	if (camera_is_gliding(camera))
		return;
	if (zoom != to.zoom)
		to = camera_holding(camera, camera_to_picture(camera, about), about.x, about.y,
				    zoom);
	camera_glide(camera, to, GLIDE_EASED, SPRING_MS, now);
}

void camera_drop_lost_fingers(struct camera *camera, moment now)
{
	for (int i = camera->grip.count; i-- > 0;) {
		struct camera_finger finger = camera->grip.fingers[i];

		if (finger.gesture->is_down && finger.gesture->began == finger.began &&
		    finger.gesture->owner == finger.owner)
			continue;
		remove_finger(camera, i);
		if (!camera->grip.count)
			spring_back(camera, finger.at, now);
	}
}

/* It sets off at the finger's speed, which for its easing is three times the mean. */
static void coast(struct camera *camera, const struct gesture *flick)
{
	struct rect from = camera_rect(camera);
	struct viewpoint to = camera->view;
	double duration = COAST_MS / 3000.0;

	to.centre.x -= flick->speed_x * duration / rect_width(from);
	to.centre.y -= flick->speed_y * duration / rect_height(from);

	struct rect end = camera_rect_at(camera, camera_limit(camera, to));
	double ms = 3000 * hypot(end.x0 - from.x0, end.y0 - from.y0) /
		    fmax(hypot(flick->speed_x, flick->speed_y), 1);

	camera_glide(camera, to, GLIDE_COASTING, int_clamp((int)ms, SPRING_MS, COAST_MS),
		     flick->time);
}

/* Of two fingers that land together, the first may be heard to move before the second lands. */
static void hold_from_landing(struct camera *camera, const struct gesture *second)
{
	struct camera_grip *grip = &camera->grip;
	struct camera_finger *first = &grip->fingers[0];

	if (grip->count != 1 || second->began - first->began > millis(TOGETHER_MS))
		return;
	first->at = first->start;
	if (grip->kind == GRIP_MOVING && !grip->has_slipped)
		steer(camera);
}

static struct camera_report land(struct camera *camera, const struct gesture *gesture)
{
	struct camera_grip *grip = &camera->grip;
	struct camera_report report = {0};
	int stale = finger_index(camera, gesture);

	if (stale >= 0)
		remove_finger(camera, stale);
	if (grip->count == MAX_CONTACTS)
		return report;
	if (!grip->count)
		*grip = (struct camera_grip){0};
	if (grip->kind == GRIP_SWIPING) {
		report.kind = CAMERA_SWIPED;
		report.travel = gesture_travel(grip->fingers[0].gesture).x;
		grip->kind = GRIP_MOVING;
	}
	if (camera_is_gliding(camera) && camera->glide.kind == GLIDE_COASTING) {
		camera->glide.length = 0;
		grip->has_caught = true;
	}

	struct point first_at = grip->fingers[0].at;

	hold_from_landing(camera, gesture);
	grip->fingers[grip->count++] = (struct camera_finger){.gesture = gesture,
							      .owner = gesture->owner,
							      .began = gesture->began,
							      .start = gesture->start,
							      .at = gesture->at};
	grip->has_pinched |= grip->count > 1;
	if (grip->count <= 2)
		take_hold(camera);
	if (grip->count == 2)
		grip->fingers[0].at = first_at;
	return report;
}

static struct camera_report move(struct camera *camera, int index, const struct gesture *gesture)
{
	struct camera_grip *grip = &camera->grip;
	struct point travel = gesture_travel(gesture);
	/* Two fingers are seldom tapping, so a pinch need not wait as long as a drag. */
	bool has_moved = gesture->has_dragged ||
			 (grip->count > 1 && hypot(travel.x, travel.y) > gesture->slop / 3.0);

	if (grip->kind == GRIP_UNDECIDED && has_moved && index < 2)
		grip->kind = camera->frame.swipes && !grip->has_pinched &&
					     camera_goal(camera).zoom == 1 &&
					     abs(travel.x) > abs(travel.y)
				     ? GRIP_SWIPING
				     : GRIP_MOVING;

	bool steers = grip->kind == GRIP_MOVING && index < 2;

	if (steers && grip->has_slipped) {
		camera->glide.length = 0;
		take_hold(camera);
	}
	grip->fingers[index].at = gesture->at;
	if (steers)
		steer(camera);
	if (grip->kind == GRIP_SWIPING)
		return (struct camera_report){.kind = CAMERA_SWIPING, .travel = travel.x};
	return (struct camera_report){0};
}

static struct camera_report end_swipe(const struct camera *camera, const struct gesture *gesture)
{
	int travel = gesture_travel(gesture).x;
	int way = travel > 0 ? 1 : -1;
	bool goes = gesture->is_flick
			    ? gesture->speed_x * way > 0
			    : abs(travel) * SWIPE_PARTS > rect_width(camera->frame.window);

	return (struct camera_report){.kind = CAMERA_SWIPED,
				      .travel = travel,
				      .way = goes && gesture->kind != GESTURE_CANCEL ? way : 0};
}

/* Each goes further in, as far as the file has detail, and the next goes home. */
static void double_tap(struct camera *camera, const struct gesture *tap)
{
	double home = camera_home(camera).zoom;
	double closest = fmax(camera_own_zoom(camera), 2 * home);
	double zoom = camera_goal(camera).zoom;
	double next = zoom * double_tap_zoom;

	if (zoom * 1.1 > closest)
		next = home;
	else if (next * 1.3 > closest)
		next = closest;
	camera_zoom_about(camera, next, tap->at, tap->time);
}

static struct camera_report tap(struct camera *camera, const struct gesture *gesture)
{
	int64_t near = camera->frame.near;
	bool is_alone = !camera->grip.has_pinched;

	if (is_alone && gesture->began < camera->tap_expires &&
	    point_distance_squared(gesture->at, camera->tap_at) <= near * near) {
		camera_forget_tap(camera);
		double_tap(camera, gesture);
		return (struct camera_report){0};
	}
	camera->tap_at = gesture->at;
	camera->tap_expires = is_alone ? gesture->time + millis(DOUBLE_TAP_MS) : 0;
	return (struct camera_report){.kind = CAMERA_TAP};
}

bool camera_is_pinched(const struct camera *camera)
{
	return camera->grip.count > 1;
}

void camera_forget_tap(struct camera *camera)
{
	camera->tap_expires = 0;
}

static struct camera_report lift(struct camera *camera, int index, const struct gesture *gesture)
{
	const struct camera_grip *grip = &camera->grip;

	if (gesture->kind == GESTURE_DROP)
		move(camera, index, gesture);
	remove_finger(camera, index);
	if (grip->kind == GRIP_SWIPING)
		return end_swipe(camera, gesture);
	if (!grip->count && gesture->is_flick && !grip->has_pinched &&
	    !camera->frame.reduced_motion)
		coast(camera, gesture);
	else if (!grip->count)
		spring_back(camera, gesture->at, gesture->time);
	if (gesture->kind == GESTURE_TAP && grip->kind == GRIP_UNDECIDED && !grip->has_caught &&
	    !gesture->has_rested)
		return tap(camera, gesture);
	camera_forget_tap(camera);
	return (struct camera_report){0};
}

struct camera_report camera_touch(struct camera *camera, const struct gesture *gesture)
{
	if (gesture->kind == GESTURE_PRESS)
		return land(camera, gesture);

	int index = finger_index(camera, gesture);

	if (index < 0)
		return (struct camera_report){0};
	if (gesture_lifts(gesture) || gesture->kind == GESTURE_CANCEL)
		return lift(camera, index, gesture);
	return move(camera, index, gesture);
}
