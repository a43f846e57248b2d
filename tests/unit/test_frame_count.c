/* Which refreshes count as missed. */
#include "kiosk/frame_count.h"
#include "support/test.h"

enum { PERIOD = 16667 };

/* Times are in refreshes. */
static void show(struct frame_count *count, double shown, double took, bool wants_next)
{
	frame_count_add(count,
			&(struct presented_frame){.shown = (moment)(shown * PERIOD),
						  .took = (moment)(took * PERIOD),
						  .wants_next = wants_next},
			PERIOD);
}

TEST(a_gap_in_a_movement_counts_once_and_jitter_does_not)
{
	struct frame_count count = {0};

	show(&count, 1, 0.5, true);
	show(&count, 2.3, 0.5, true);
	show(&count, 3, 2.5, true);
	show(&count, 6, 0.5, false);
	assert_int_equal(count.frames, 4);
	assert_int_equal(count.missed, 2);
}

TEST(a_still_picture_misses_nothing_but_a_late_one_does)
{
	struct frame_count count = {0};

	show(&count, 1, 0.5, false);
	show(&count, 100, 0.5, true);
	frame_count_add(&count, NULL, PERIOD);
	show(&count, 200, 0.5, false);
	assert_int_equal(count.missed, 0);
	show(&count, 300, 2.5, false);
	assert_int_equal(count.missed, 2);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_gap_in_a_movement_counts_once_and_jitter_does_not),
		cmocka_unit_test(a_still_picture_misses_nothing_but_a_late_one_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
