/* The kiosk.ini that version 0.1.0 stored. test_stored.py has the rest of what it stored. */
#include "cli/machine.h"
#include "support/test.h"

TEST(every_value_is_read_as_it_was)
{
	enum { MONDAY = 1 };
	const struct options options = {.settings = "tests/stored/format-1/kiosk.ini"};
	struct machine machine;

	machine_init(&machine, &options);
	assert_int_equal(machine.problems->len, 0);
	assert_string_equal(machine.live.request.connector, "HDMI-A-1");
	assert_true(size_equal(machine.live.request.size, (struct size){1280, 720}));
	assert_int_equal(machine.live.rotation, ROTATE_90);
	assert_float_equal(machine.live.diagonal, 10.1, 1e-6);
	assert_true(calibration_is_rotation(&machine.live.calibration, ROTATE_90));
	assert_string_equal(machine.live.sound_device, "plughw:1");
	assert_true(machine.volume == 40 && machine.volume_cap == 100);
	assert_true(machine.has_hours && machine.live.trust_clock);
	for (int day = 0; day < 7; day++) {
		assert_int_equal(machine.hours.days[day].opens, day == MONDAY ? 0 : 9 * 60 + 30);
		assert_int_equal(machine.hours.days[day].closes, day == MONDAY ? 0 : 17 * 60);
	}
	machine_finish(&machine);
}

int main(void)
{
	const struct CMUnitTest tests[] = {cmocka_unit_test(every_value_is_read_as_it_was)};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
