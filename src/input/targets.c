#include "input/targets.h"

enum { SHORTEST_PRESS_MS = 10, RESTING_SECONDS = 3 };

/* As fractions of the device's axes. */
#define MAX_DEVIATION 0.015
#define MIN_SEPARATION 0.04

struct targets targets_begin(const struct screen *screen)
{
	return (struct targets){.screen = *screen};
}

struct point target_position(const struct screen *screen, int index)
{
	static const struct point tenths[TARGET_COUNT] = {{1, 1}, {9, 1}, {9, 9}, {1, 9}, {5, 5}};

	return (struct point){screen->size.width * tenths[index].x / 10,
			      screen->size.height * tenths[index].y / 10};
}

struct point targets_correct(const struct targets *targets, struct point at)
{
	struct unit_point raw = unit_point_from_screen(at, &targets->screen);

	return unit_point_to_screen(calibration_apply(&targets->result, raw), &targets->screen);
}

/* Three touches determine a matrix, so with five, one that missed shows as a large residual. */
static bool fit(struct targets *targets)
{
	const struct screen *screen = &targets->screen;
	double allowed =
		fmax(0.015 * hypot(screen->size.width, screen->size.height), screen_mm(screen, 2));
	struct unit_point expected[TARGET_COUNT];

	for (int i = 0; i < TARGET_COUNT; i++)
		expected[i] = unit_point_from_screen(target_position(screen, i), screen);
	if (!calibration_fit(targets->touched, expected, TARGET_COUNT, &targets->result))
		return false;
	for (int i = 0; i < TARGET_COUNT; i++) {
		struct unit_point point = calibration_apply(&targets->result, targets->touched[i]);
		int64_t miss = point_distance_squared(unit_point_to_screen(point, screen),
						      target_position(screen, i));

		if ((double)miss > allowed * allowed)
			return false;
	}
	return true;
}

static enum target_result finish_touch(struct targets *targets, double held)
{
	struct unit_point mean = {targets->sum.x / held, targets->sum.y / held};
	double variance = targets->sum_of_squares / held - mean.x * mean.x - mean.y * mean.y;

	if (variance > MAX_DEVIATION * MAX_DEVIATION)
		return TARGET_SLID;
	for (const struct unit_point *old = targets->touched;
	     old < targets->touched + targets->taken; old++)
		if (hypot(old->x - mean.x, old->y - mean.y) < MIN_SEPARATION)
			return TARGET_REPEATED;
	targets->touched[targets->taken++] = mean;
	if (targets->taken < TARGET_COUNT)
		return TARGET_TAKEN;
	if (fit(targets))
		return TARGET_DONE;
	targets->taken = 0;
	return TARGET_DISAGREE;
}

static enum target_result begin_touch(struct targets *targets, const struct contact *contact)
{
	if (targets->following && contact->time - targets->landed < seconds(RESTING_SECONDS)) {
		targets->following = false;
		return TARGET_CROWDED;
	}
	targets->following = true;
	targets->finger = *contact;
	targets->landed = contact->time;
	targets->sum = (struct unit_point){0, 0};
	targets->sum_of_squares = 0;
	return TARGET_NONE;
}

enum target_result targets_touch(struct targets *targets, const struct contact *contact)
{
	if (contact->phase == CONTACT_DOWN)
		return begin_touch(targets, contact);
	if (!targets->following || contact->id != targets->finger.id)
		return TARGET_NONE;

	struct unit_point was = unit_point_from_screen(targets->finger.at, &targets->screen);
	double duration = moment_seconds(contact->time - targets->finger.time);
	moment held = contact->time - targets->landed;

	targets->sum.x += duration * was.x;
	targets->sum.y += duration * was.y;
	targets->sum_of_squares += duration * (was.x * was.x + was.y * was.y);
	targets->finger = *contact;
	targets->following = contact->phase == CONTACT_MOVE;
	if (contact->phase != CONTACT_UP || held < millis(SHORTEST_PRESS_MS))
		return TARGET_NONE;
	return finish_touch(targets, moment_seconds(held));
}
