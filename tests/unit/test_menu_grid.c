/* The menu's plan, on random screens. */
#include "support/test.h"

#include "base/random.h"
#include "kiosk/chrome/bar.h"
#include "kiosk/menu/menu_grid.h"
#include "support/ui_rig.h"

enum { MOST_ACTIVITIES = 40 };

static void check_cards(const struct ui *ui, const struct menu_grid *grid)
{
	for (int i = 0; i < grid->per_page; i++) {
		struct rect card = menu_grid_card(grid, ui, i, grid->per_page);

		assert_true(rect_encloses(bar_room(&ui->screen), card));
		assert_true(card.y0 >= grid->header.y1);
		assert_false(rect_overlaps(card, grid->pager));
		assert_true(int_min(rect_width(card), rect_height(card)) >= ui->metrics.control);
		for (int j = 0; j < i; j++)
			assert_false(
				rect_overlaps(card, menu_grid_card(grid, ui, j, grid->per_page)));
	}
}

TEST(cards_fit_any_screen_and_stay_large_enough_to_touch)
{
	struct random random = {1};
	struct activity activity = {0};
	const struct activity *playable[MOST_ACTIVITIES];

	for (int i = 0; i < MOST_ACTIVITIES; i++)
		playable[i] = &activity;
	for (int round = 0; round < 150; round++) {
		struct ui_rig *rig = ui_rig_create((struct ui_rig_options){
			.size = {random_between(&random, 320, 1920),
				 random_between(&random, 320, 1920)},
			.diagonal = random_between(&random, 3, 55),
			.style = {round % 2 ? "ar" : "en", .large_text = round % 3 == 0}});

		for (int count = 2; count <= MOST_ACTIVITIES; count++) {
			activity.canvas = (struct size){random_between(&random, 1, 3000), 1000};

			struct activity_list activities = {.playable = playable, .count = count};
			struct menu_grid grid = menu_grid_plan(rig->ui, &activities, count % 2);

			assert_in_range(grid.page_count * grid.per_page - count, 0,
					grid.per_page - 1);
			check_cards(rig->ui, &grid);
		}
		ui_rig_destroy(rig);
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cards_fit_any_screen_and_stay_large_enough_to_touch),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
