#include "support/test.h"

#include "activities/puzzle/deal.h"
#include "activities/puzzle/line_solver.h"
#include "activities/puzzle/solver.h"

#include <glib.h>

/* Checks each step, and returns how many there were. */
static int solve_and_check(const struct board *start)
{
	struct board board = *start;
	struct path path = solver_solve(&board);
	int length = path.length;

	for (int i = 0; i < length; i++) {
		assert_int_equal(board_distance(&board, board.gap, path.cells[i]), 1);
		board_swap(&board, board.gap, path.cells[i]);
	}
	assert_int_equal(board_disorder(&board), 0);
	path_finish(&path);
	return length;
}

static int pack(const struct board *board)
{
	int code = 0;

	for (int cell = board_cells(board) - 1; cell >= 0; cell--)
		code = code * 9 + board->tiles[cell];
	return code;
}

static void unpack(struct board *board, int code)
{
	for (int cell = 0; cell < board_cells(board); cell++, code /= 9) {
		board->tiles[cell] = (uint16_t)(code % 9);
		if (!board->tiles[cell])
			board->gap = cell;
	}
}

/* Walks outwards from the solved board, breadth first, and returns how many positions it met. */
static int check_every_position(struct size grid)
{
	g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
	g_autoptr(GArray) queue = g_array_new(false, false, sizeof(int));
	struct board board;
	int depth = 0;

	board_init(&board, grid);
	g_array_append_vals(queue, (int[]){pack(&board)}, 1);
	g_hash_table_add(seen, GINT_TO_POINTER(pack(&board)));
	for (guint head = 0, level_end = 1; head < queue->len; head++) {
		int next[4];

		if (head == level_end) {
			level_end = queue->len;
			depth++;
		}
		unpack(&board, g_array_index(queue, int, head));
		assert_int_equal(solve_and_check(&board), depth);
		for (int gap = board.gap, i = board_neighbours(&board, gap, next); i-- > 0;) {
			board_slide(&board, next[i]);
			if (g_hash_table_add(seen, GINT_TO_POINTER(pack(&board))))
				g_array_append_vals(queue, (int[]){pack(&board)}, 1);
			board_slide(&board, gap);
		}
	}
	return (int)queue->len;
}

TEST(every_3x3_position_gets_a_shortest_solution)
{
	assert_int_equal(check_every_position((struct size){3, 3}), 181440);
}

TEST(so_does_every_position_of_smaller_boards)
{
	assert_int_equal(check_every_position((struct size){2, 2}), 12);
	assert_int_equal(check_every_position((struct size){3, 2}), 360);
	assert_int_equal(check_every_position((struct size){2, 3}), 360);
}

TEST(large_and_oblong_boards_are_solved)
{
	static const struct size grids[] = {{4, 2}, {2, 5}, {12, 2}, {5, 3},  {3, 18},
					    {7, 4}, {6, 6}, {32, 8}, {20, 20}};
	struct random random = {1};
	struct board board;

	for (size_t i = 0; i < G_N_ELEMENTS(grids); i++) {
		board_init(&board, grids[i]);
		deal_shuffle(&board, &random);
		assert_true(solve_and_check(&board) > 0);
	}
}

TEST(solving_a_line_never_gets_stuck)
{
	struct random random = {2};
	struct board board;

	for (int round = 0; round < 600; round++) {
		struct path path = {0};

		board_init(&board, (struct size){random_between(&random, 2, 7),
						 random_between(&random, 2, 7)});
		deal_shuffle(&board, &random);
		while (board_cells(&board) > 4) {
			solve_first_line(&board, &path);
			assert_true(board_is_solvable(&board));
		}
		path_finish(&path);
	}
}

TEST(random_5x5_boards_take_under_125_moves)
{
	struct random random = {3};
	struct board board;
	int total = 0;

	board_init(&board, (struct size){5, 5});
	for (int round = 0; round < 6; round++) {
		deal_shuffle(&board, &random);
		total += solve_and_check(&board);
	}
	assert_in_range(total / 6, 1, 125);
}

TEST(a_large_board_that_is_nearly_done_gets_a_short_way_home)
{
	struct random random = {4};
	struct board board;

	board_init(&board, (struct size){14, 8});
	deal_slides(&board, 20, &random);
	assert_int_equal(solve_and_check(&board), 20);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_3x3_position_gets_a_shortest_solution),
		cmocka_unit_test(so_does_every_position_of_smaller_boards),
		cmocka_unit_test(large_and_oblong_boards_are_solved),
		cmocka_unit_test(solving_a_line_never_gets_stuck),
		cmocka_unit_test(random_5x5_boards_take_under_125_moves),
		cmocka_unit_test(a_large_board_that_is_nearly_done_gets_a_short_way_home),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
