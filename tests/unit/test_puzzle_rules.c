#include "support/test.h"

#include "activities/puzzle/deal.h"
#include "activities/puzzle/match.h"
#include "activities/puzzle/solver.h"

#include <glib.h>

/* A picture of flat tiles, each in the grey that its letter stands for; "a" and "b" differ by 8. */
static struct likeness likeness_of(struct size grid, const char *letters)
{
	struct bitmap picture = bitmap_create((struct size){grid.width * 30, grid.height * 30});

	for (int cell = 0; letters[cell]; cell++)
		bitmap_fill(&picture, patch_of(picture.size, grid, cell),
			    0xff000000 | 0x080808U * (uint32_t)(letters[cell] - 'a'));

	struct likeness likeness = likeness_measure(&picture, grid);

	bitmap_finish(&picture);
	return likeness;
}

static void deal(struct match *match, struct deal_spec spec, const char *letters, uint64_t seed)
{
	struct likeness likeness = likeness_of(spec.grid, letters);

	spec.likeness = &likeness;
	match_deal(match, &spec, &(struct random){seed});
}

static void plan(struct match *match)
{
	struct board board = match->board;

	likeness_simplify(&match->likeness, &board);
	match_set_plan(match, solver_solve(&board));
}

static int shortest(const struct board *board)
{
	struct path path = solver_solve(board);
	int length = path.length;

	path_finish(&path);
	return length;
}

TEST(the_grid_follows_the_picture)
{
	assert_true(size_equal(board_grid((struct size){900, 900}, 3), (struct size){3, 3}));
	assert_true(size_equal(board_grid((struct size){1920, 1080}, 3), (struct size){5, 3}));
	assert_true(size_equal(board_grid((struct size){400, 600}, 4), (struct size){4, 6}));
	assert_true(size_equal(board_grid((struct size){30000, 1}, 3), (struct size){18, 3}));
	assert_true(size_equal(board_grid((struct size){1, 30000}, 8), (struct size){8, 32}));
}

/* By counting pairs out of order, as the textbooks do. */
static bool is_solvable_by_inversions(const struct board *board)
{
	int count = board->columns % 2 ? 0 : board->rows - 1 - board->gap / board->columns;

	for (int a = 0; a < board_cells(board); a++)
		for (int b = 0; b < a; b++)
			count += board->tiles[a] && board->tiles[b] > board->tiles[a];
	return count % 2 == 0;
}

TEST(shuffles_are_solvable_on_every_grid)
{
	struct random random = {1};
	struct board board;

	for (int round = 0; round < 500; round++) {
		board_init(&board, (struct size){random_between(&random, 2, 9),
						 random_between(&random, 2, 9)});
		deal_shuffle(&board, &random);
		assert_true(is_solvable_by_inversions(&board));
		board_swap(&board, random_below(&random, board_cells(&board)), 0);
		assert_int_equal(board_is_solvable(&board), is_solvable_by_inversions(&board));
	}
}

/* Chi-squared over the 360 positions of a 3x2 board: 447 is passed one time in a thousand. */
TEST(shuffles_are_uniform)
{
	enum { POSITIONS = 360, EACH = 100 };
	g_autofree int *counts = g_new0(int, 6 * 6 * 6 * 6 * 6 * 6);
	struct random random = {2};
	struct board board;
	double squares = 0;

	for (int round = 0; round < POSITIONS * EACH; round++) {
		int code = 0;

		board_init(&board, (struct size){3, 2});
		deal_shuffle(&board, &random);
		for (int cell = 0; cell < 6; cell++)
			code = code * 6 + board.tiles[cell];
		squares += 2 * counts[code]++ + 1;
	}
	assert_in_range((int)(squares / EACH) - POSITIONS * EACH, 280, 447);
}

TEST(a_short_deal_is_just_that_far_from_solved)
{
	struct random random = {3};
	struct board board;

	for (int moves = 1; moves <= 22; moves++) {
		board_init(&board, (struct size){3, 3});
		deal_slides(&board, moves, &random);
		assert_int_equal(shortest(&board), moves);
		board_init(&board, (struct size){5, 3});
		deal_slides(&board, moves, &random);
		assert_int_equal(board_disorder(&board), moves);
	}
}

TEST(a_gentle_deal_is_6_to_14_moves_from_solved_and_looks_shuffled)
{
	static struct match match;
	const struct size grids[] = {{3, 2}, {3, 3}, {4, 3}, {3, 5}, {6, 3}, {5, 5}};

	for (int seed = 0; seed < 120; seed++) {
		struct size grid = grids[seed % G_N_ELEMENTS(grids)];
		int cells = grid.width * grid.height;
		g_autofree char *letters = g_strndup("azbycxdwevfugthsirjqkplom", cells);
		int moved = 0;

		deal(&match, (struct deal_spec){grid, .moves = DEAL_GENTLE}, letters, seed);
		assert_in_range(shortest(&match.board), 6, 14);
		for (int cell = 0; cell < cells; cell++)
			moved += board_home(&match.board, match.board.tiles[cell]) != cell;
		assert_true(2 * moved >= int_min(cells, 20));
		assert_false(match_is_nearly_won(&match) && cells > 6);
	}
}

TEST(no_deal_looks_finished)
{
	static struct match match;

	for (int seed = 0; seed < 200; seed++) {
		deal(&match, (struct deal_spec){{2, 2}, .moves = seed % 25, .swapping = seed % 2},
		     "aazz", seed);
		assert_false(match_is_won(&match));
		assert_true(match.swapping || board_is_solvable(&match.board));
	}
}

TEST(twins_and_soft_near_twins_stand_in_for_each_other)
{
	static struct match match;

	deal(&match, (struct deal_spec){{3, 3}}, "aaaghmqvz", 1);
	assert_false(match.likeness.numbered[0] || match.likeness.numbered[3]);
	board_init(&match.board, (struct size){3, 3});
	board_swap(&match.board, 0, 2);
	assert_true(match_is_won(&match));
	board_swap(&match.board, 3, 4);
	assert_true(match_is_won(&match));
	board_swap(&match.board, 5, 6);
	assert_true(!match_is_won(&match) && match_is_nearly_won(&match));
	for (int cell = 0; cell < 9; cell++)
		assert_int_equal(match_is_astray(&match, cell), cell == 5 || cell == 6);
}

TEST(near_twins_are_numbered_where_nothing_stands_out)
{
	static struct match match;

	deal(&match, (struct deal_spec){{2, 2}}, "abeh", 1);
	assert_true(match.likeness.numbered[0] && match.likeness.numbered[1]);
	assert_false(match.likeness.numbered[2]);
	board_init(&match.board, (struct size){2, 2});
	board_swap(&match.board, 0, 1);
	assert_false(match_is_won(&match));
}

TEST(a_blank_picture_is_played_by_numbers)
{
	struct likeness likeness = likeness_of((struct size){3, 3}, "mmmmmmmmm");

	for (int cell = 0; cell < 9; cell++) {
		assert_int_equal(likeness.look[cell], cell);
		assert_true(likeness.numbered[cell]);
	}
}

TEST(hints_reach_the_end_whatever_came_before)
{
	static struct match match;

	for (int seed = 0; seed < 12; seed++) {
		deal(&match, (struct deal_spec){{4, 3}, .swapping = seed % 3 == 0}, "aaaaaehknqtw",
		     seed);
		if (seed % 2 && match.swapping)
			match_move(&match, (struct move){0, 7});
		match_set_swapping(&match, seed % 4 == 0);
		if (!match.swapping)
			plan(&match);
		for (int left = match_steps_left(&match); !match_is_won(&match); left--) {
			assert_in_range(match_steps_left(&match), 1, left);
			match_move(&match, match_next_step(&match));
		}
	}
	match_finish(&match);
}

TEST(leaving_the_plan_drops_it)
{
	static struct match match;

	deal(&match, (struct deal_spec){{3, 3}}, "adgjmpsvy", 5);
	plan(&match);
	match_move(&match, match_next_step(&match));
	assert_int_equal(match_steps_left(&match), shortest(&match.board));
	match_undo(&match);
	assert_int_equal(match_steps_left(&match), 0);
}

TEST(undo_takes_back_whole_runs)
{
	static struct match match;
	struct random random = {6};

	deal(&match, (struct deal_spec){{4, 3}}, "acegikmoqsuw", 6);

	struct board dealt = match.board;

	while (match.move_count < 50) {
		int cell = random_below(&random, 12);

		if (board_can_slide(&match.board, cell))
			match_move(&match, (struct move){cell, match.board.gap});
	}
	while (match.undoable)
		match_undo(&match);
	assert_int_equal(match.move_count, 0);
	assert_memory_equal(match.board.tiles, dealt.tiles, 12 * sizeof *dealt.tiles);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_grid_follows_the_picture),
		cmocka_unit_test(shuffles_are_solvable_on_every_grid),
		cmocka_unit_test(shuffles_are_uniform),
		cmocka_unit_test(a_short_deal_is_just_that_far_from_solved),
		cmocka_unit_test(no_deal_looks_finished),
		cmocka_unit_test(a_gentle_deal_is_6_to_14_moves_from_solved_and_looks_shuffled),
		cmocka_unit_test(twins_and_soft_near_twins_stand_in_for_each_other),
		cmocka_unit_test(near_twins_are_numbered_where_nothing_stands_out),
		cmocka_unit_test(a_blank_picture_is_played_by_numbers),
		cmocka_unit_test(hints_reach_the_end_whatever_came_before),
		cmocka_unit_test(leaving_the_plan_drops_it),
		cmocka_unit_test(undo_takes_back_whole_runs),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
