#include "support/test.h"

#include "activities/puzzle/layout.h"
#include "base/random.h"

#include <stdlib.h>

static void check(const struct screen *screen, struct size shape, bool has_slider)
{
	struct metrics metrics = metrics_of(screen);
	struct rect room = {0, 0, screen->size.width,
			    screen->size.height - metrics.control - 2 * metrics.margin};
	struct puzzle_layout layout = puzzle_layout_of(screen, room, shape, has_slider);
	struct rect tray = rect_inset(layout.picture, -layout.rim);
	struct size size = rect_size(layout.picture);

	assert_true(rect_encloses(room, tray) && rect_encloses(room, layout.words));
	assert_true(rect_encloses(room, layout.buttons) && rect_encloses(room, layout.tools));
	assert_true(rect_encloses(room, layout.won_picture) && rect_encloses(room, layout.story));
	assert_false(rect_overlaps(tray, rect_union(layout.words, layout.buttons)));
	assert_false(rect_overlaps(layout.buttons, layout.words));
	assert_false(rect_overlaps(layout.buttons, layout.tools));
	assert_false(rect_overlaps(layout.won_picture, layout.story));
	assert_true(rect_height(layout.words) >= metrics.control * 2 / 3);
	assert_true(rect_height(layout.buttons) == metrics.control);
	assert_true(rect_width(layout.buttons) >= 2 * metrics.control);
	/* The picture keeps its shape, to the nearest pixel. */
	assert_true(2 * abs(size.width * shape.height - size.height * shape.width) <=
		    int_max(shape.width, shape.height));
}

TEST(picture_words_and_controls_stay_apart_on_any_screen)
{
	struct random random = {1};

	for (int round = 0; round < 20000; round++) {
		struct size panel = {random_between(&random, 240, 3840),
				     random_between(&random, 240, 3840)};
		struct size shape = {random_between(&random, 100, 3000),
				     random_between(&random, 100, 3000)};
		struct screen screen =
			screen_from_panel(panel, ROTATE_0, random_between(&random, 3, 55));

		check(&screen, shape, round % 4);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(picture_words_and_controls_stay_apart_on_any_screen),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
