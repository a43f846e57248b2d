#include "support/test.h"

#include "base/random.h"
#include "ui/gesture.h"

#include <math.h>

enum { SLOP = 10 };

static struct gestures gestures;
static moment now;

static void reset(void)
{
	gestures_init(&gestures, &(struct screen){.size = {800, 480}, .pixels_per_mm = 4}, SLOP);
	now = 0;
}

static struct gesture *feed(enum contact_phase phase, int id, int x, int y)
{
	return gestures_feed(
		&gestures, &(struct contact){.phase = phase, .id = id, .at = {x, y}, .time = now});
}

static void hold(int id, int item, int x, int y)
{
	struct gesture *finger = feed(CONTACT_DOWN, id, x, y);

	finger->item = item;
	finger->may_pinch = true;
}

TEST(a_tap_may_roll_as_far_as_the_slop_and_a_drag_stays_one)
{
	reset();
	assert_int_equal(feed(CONTACT_DOWN, 0, 100, 100)->kind, GESTURE_PRESS);
	assert_int_equal(feed(CONTACT_MOVE, 0, 106, 108)->kind, GESTURE_ROLL);
	assert_int_equal(feed(CONTACT_UP, 0, 106, 108)->kind, GESTURE_TAP);
	feed(CONTACT_DOWN, 0, 100, 100);
	assert_true(feed(CONTACT_MOVE, 0, 111, 100)->starts_drag);
	assert_false(feed(CONTACT_MOVE, 0, 100, 100)->starts_drag);
	assert_int_equal(feed(CONTACT_UP, 0, 100, 100)->kind, GESTURE_DROP);
	feed(CONTACT_DOWN, 0, 100, 100);
	assert_int_equal(feed(CONTACT_CANCEL, 0, 100, 100)->kind, GESTURE_CANCEL);
	assert_null(feed(CONTACT_UP, 0, 100, 100));
}

static struct gesture *swipe(int report_ms, int pixels_a_second, int pause_ms)
{
	int x = 0;

	reset();
	feed(CONTACT_DOWN, 0, 0, 100);
	for (int ms = report_ms; ms <= 400; ms += report_ms) {
		now = millis(ms);
		x = pixels_a_second * ms / 1000;
		feed(CONTACT_MOVE, 0, x, 100);
	}
	now += millis(pause_ms);
	return feed(CONTACT_UP, 0, x, 100);
}

TEST(a_flick_has_the_fingers_speed_however_often_the_panel_reports)
{
	for (int report_ms = 4; report_ms <= 40; report_ms += 6) {
		assert_true(swipe(report_ms, 1500, 0)->is_flick);
		assert_float_equal(swipe(report_ms, 1500, 0)->speed_x, 1500, 30);
		assert_false(swipe(report_ms, 300, 0)->is_flick);
		assert_false(swipe(report_ms, 1500, 200)->is_flick);
	}
}

TEST(a_pinch_gives_scale_turn_and_centre_and_neither_finger_taps)
{
	reset();
	hold(0, 1, 100, 100);
	hold(1, 1, 200, 100);

	struct gesture *moved = feed(CONTACT_MOVE, 1, 100, 300);

	assert_int_equal(moved->kind, GESTURE_PINCH);
	assert_float_equal(moved->pinch.scale, 2, 1e-6);
	assert_float_equal(moved->pinch.turn, M_PI / 2, 1e-6);
	assert_true(point_equal(moved->pinch.centre, (struct point){100, 200}));
	assert_int_equal(feed(CONTACT_UP, 0, 100, 100)->kind, GESTURE_DROP);
	assert_int_equal(feed(CONTACT_MOVE, 1, 100, 310)->kind, GESTURE_DRAG);
}

TEST(several_people_pinch_and_drag_at_once)
{
	reset();
	hold(0, 1, 100, 100);
	hold(1, 1, 600, 100);
	hold(2, 1, 150, 100);
	hold(3, 1, 650, 100);
	hold(4, 2, 120, 100);
	assert_float_equal(feed(CONTACT_MOVE, 2, 200, 100)->pinch.scale, 2, 1e-6);
	assert_float_equal(feed(CONTACT_MOVE, 1, 500, 100)->pinch.scale, 3, 1e-6);
	assert_int_equal(feed(CONTACT_MOVE, 4, 120, 200)->kind, GESTURE_DRAG);
}

TEST(the_steps_of_any_pinch_add_up_to_the_whole)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		struct random random = {seed};
		struct point at[2] = {{100, 200}, {500, 200}};
		double scale = 1;
		double turn = 0;

		reset();
		hold(0, 1, at[0].x, at[0].y);
		hold(1, 1, at[1].x, at[1].y);
		for (int step = 0; step < 30; step++) {
			int id = random_below(&random, 2);

			at[id].x = 400 * id + random_below(&random, 80);
			at[id].y = random_below(&random, 400);

			const struct gesture *moved = feed(CONTACT_MOVE, id, at[id].x, at[id].y);

			assert_int_equal(moved->kind, GESTURE_PINCH);
			scale *= moved->pinch.scale;
			turn += moved->pinch.turn;
		}

		struct point span = point_subtract(at[1], at[0]);

		assert_float_equal(scale, hypot(span.x, span.y) / 400, 1e-4);
		assert_float_equal(turn, atan2(span.y, span.x), 1e-4);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_tap_may_roll_as_far_as_the_slop_and_a_drag_stays_one),
		cmocka_unit_test(a_flick_has_the_fingers_speed_however_often_the_panel_reports),
		cmocka_unit_test(a_pinch_gives_scale_turn_and_centre_and_neither_finger_taps),
		cmocka_unit_test(several_people_pinch_and_drag_at_once),
		cmocka_unit_test(the_steps_of_any_pinch_add_up_to_the_whole),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
