#include "input/targets.h"

enum { SHORTEST_PRESS_MS = 10, RESTING_SECONDS = 3 };

/* As fractions of the device's axes. */
#define WIDEST_WOBBLE 0.015
#define NEAREST_TARGETS 0.04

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
	struct unit_point raw = spot_from_screen(at, &targets->screen);

	return spot_to_screen(calibration_apply(&targets->result, raw), &targets->screen);
}

/* Three touches fix a calibration, so five show up one that missed. */
static bool fit(struct targets *targets)
{
	const struct screen *screen = &targets->screen;
	double allowed =
		fmax(0.015 * hypot(screen->size.width, screen->size.height), screen_mm(screen, 2));
	struct unit_point aims[TARGET_COUNT];

	for (int i = 0; i < TARGET_COUNT; i++)
		aims[i] = spot_from_screen(target_position(screen, i), screen);
	if (!calibration_fit(targets->touched, aims, TARGET_COUNT, &targets->result))
		return false;
	for (int i = 0; i < TARGET_COUNT; i++) {
		struct unit_point spot = calibration_apply(&targets->result, targets->touched[i]);
		int64_t miss = point_distance_squared(spot_to_screen(spot, screen),
						      target_position(screen, i));

		if ((double)miss > allowed * allowed)
			return false;
	}
	return true;
}

static enum target_result judge(struct targets *targets, double held)
{
	struct unit_point mean = {targets->sum.x / held, targets->sum.y / held};
	double variance = targets->sum_of_squares / held - mean.x * mean.x - mean.y * mean.y;

	if (variance > WIDEST_WOBBLE * WIDEST_WOBBLE)
		return TARGET_SLID;
	for (const struct unit_point *old = targets->touched;
	     old < targets->touched + targets->taken; old++)
		if (hypot(old->x - mean.x, old->y - mean.y) < NEAREST_TARGETS)
			return TARGET_REPEATED;
	targets->touched[targets->taken++] = mean;
	if (targets->taken < TARGET_COUNT)
		return TARGET_TAKEN;
	if (fit(targets))
		return TARGET_DONE;
	targets->taken = 0;
	return TARGET_DISAGREE;
}

static enum target_result land(struct targets *targets, const struct contact *contact)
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
		return land(targets, contact);
	if (!targets->following || contact->id != targets->finger.id)
		return TARGET_NONE;

	struct unit_point was = spot_from_screen(targets->finger.at, &targets->screen);
	double stay = moment_seconds(contact->time - targets->finger.time);
	moment held = contact->time - targets->landed;

	targets->sum.x += stay * was.x;
	targets->sum.y += stay * was.y;
	targets->sum_of_squares += stay * (was.x * was.x + was.y * was.y);
	targets->finger = *contact;
	targets->following = contact->phase == CONTACT_MOVE;
	if (contact->phase != CONTACT_UP || held < millis(SHORTEST_PRESS_MS))
		return TARGET_NONE;
	return judge(targets, moment_seconds(held));
}
