#include "support/test.h"

#include "base/random.h"
#include "ui/layout.h"

#include <stdlib.h>

TEST(cells_stay_inside_never_overlap_and_mirror)
{
	struct random random = {1};

	for (int round = 0; round < 2000; round++) {
		struct rect area = {20, 30, random_between(&random, 300, 2000), 0};
		int count = random_between(&random, 1, 20);

		area.y1 = random_between(&random, 300, 2000);

		struct grid_layout grid = grid_layout_fit(area, count, random_below(&random, 12));

		grid.count = round % 2 ? count : 0;

		struct grid_layout mirrored = grid;

		mirrored.mirrored = true;
		for (int i = 0; i < count; i++) {
			struct rect cell = grid_layout_cell(&grid, i);
			struct rect twin = grid_layout_cell(&mirrored, i);

			assert_true(rect_encloses(area, cell) && rect_area(cell) > 0);
			assert_int_equal(twin.y0, cell.y0);
			assert_true(abs(area.x1 - twin.x1 - (cell.x0 - area.x0)) <= 1);
			for (int j = 0; j < i; j++)
				assert_true(rect_is_empty(
					rect_intersect(cell, grid_layout_cell(&grid, j))));
		}
	}
}

TEST(a_row_starts_where_reading_does)
{
	struct row_layout row = {.rest = {0, 0, 100, 10}, .gap = 5, .mirrored = true};

	assert_true(rect_equal(row_layout_take_start(&row, 20), (struct rect){80, 0, 100, 10}));
	assert_true(rect_equal(row_layout_take_end(&row, 30), (struct rect){0, 0, 30, 10}));
	assert_true(rect_equal(row.rest, (struct rect){35, 0, 75, 10}));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(cells_stay_inside_never_overlap_and_mirror),
		cmocka_unit_test(a_row_starts_where_reading_does),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
