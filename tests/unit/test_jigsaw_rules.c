/* The jigsaw's cut and rules, with no screen. */
#include "support/test.h"

#include "activities/jigsaw/hands.h"
#include "activities/jigsaw/piece_art.h"
#include "activities/jigsaw/uncover.h"
#include "base/memory.h"

#include <math.h>

static const struct rect wide_table = {9, 9, 1911, 950};
static const struct size photograph = {3000, 2000};
static struct jigsaw_table table;
static struct jigsaw_hands hands;

static void deal_on(struct rect room, struct size shape, int pieces, bool turns)
{
	struct jigsaw_layout layout = jigsaw_layout_of(room, shape, cut_grid(shape, pieces), turns);

	table_deal(&table, &layout, 7, 24, &(struct random){.state = 1});
	hands = (struct jigsaw_hands){.table = &table};
}

static void deal(int pieces, bool turns)
{
	deal_on(wide_table, photograph, pieces, turns);
}

static struct point centre(int piece)
{
	return vector_round(table_centre(&table, piece));
}

static struct point home(int piece, int right, int down)
{
	return point_add(vector_round(table_home(&table, piece)), (struct point){right, down});
}

static void hold(int finger, int piece, struct point to)
{
	hands_press(&hands, finger, piece, centre(piece), true);
	hands_move(&hands, finger, to, true);
}

static enum jigsaw_outcome drag(int piece, struct point to)
{
	hold(9, piece, to);
	return hands_lift(&hands, 9, LIFT_DROP);
}

static enum jigsaw_outcome tap(int piece, struct point at)
{
	hands_press(&hands, 9, piece, at, piece != NO_PIECE);
	return hands_lift(&hands, 9, LIFT_TAP);
}

static void assert_near(struct point a, struct point b)
{
	assert_in_range(point_distance_squared(a, b), 0, 2);
}

TEST(the_grid_has_about_so_many_pieces_near_to_square)
{
	static const struct size shapes[] = {{3, 2}, {1, 1}, {9, 16}, {6000, 1000}, {500, 2000}};

	for (int i = 0; i < COUNT_OF(shapes); i++)
		for (int wanted = JIGSAW_MIN_PIECES; wanted <= JIGSAW_MAX_PIECES; wanted++) {
			struct size grid = cut_grid(shapes[i], wanted);
			int count = grid.width * grid.height;

			assert_in_range(count, int_max(4, wanted * 3 / 4),
					int_min(300, wanted * 4 / 3));
			assert_in_range(100 * shapes[i].width * grid.height / shapes[i].height /
						grid.width,
					wanted < 30 ? 48 : 70, wanted < 30 ? 205 : 143);
		}
	assert_true(size_equal(cut_grid(photograph, 12), (struct size){4, 3}));
}

static struct bitmap draw_all(const struct jigsaw_cut *cut, uint64_t *shapes)
{
	struct bitmap picture = bitmap_create(cut->picture);
	struct bitmap whole = bitmap_create(cut->picture);

	bitmap_fill(&picture, rect_of(picture.size), 0xff808080);
	for (int piece = 0; piece < cut_count(cut); piece++) {
		struct piece_drawing drawing = piece_draw(cut, &picture, piece, ROTATE_0);
		const struct bitmap *face = &drawing.face.bitmap;

		for (int i = 0; i < rect_area(rect_of(face->size)); i++)
			shapes[piece] = shapes[piece] * 31 + (pixel_alpha(face->pixels[i]) > 127);
		bitmap_draw(&whole, face, drawing.face.offset, 255);
		bitmap_finish(&drawing.face.bitmap);
		bitmap_finish(&drawing.resting.bitmap);
	}
	bitmap_finish(&picture);
	return whole;
}

TEST(no_two_pieces_are_alike_and_together_they_leave_no_gap)
{
	static const struct jigsaw_cut cuts[] = {{.grid = {4, 3}, .picture = {401, 267}},
						 {.grid = {20, 15}, .picture = {610, 431}},
						 {.grid = {7, 1}, .picture = {333, 31}}};

	for (const struct jigsaw_cut *cut = cuts; cut < cuts + COUNT_OF(cuts); cut++) {
		uint64_t shapes[JIGSAW_MAX_PIECES] = {0};
		struct bitmap whole = draw_all(cut, shapes);

		for (int i = 0; i < rect_area(rect_of(whole.size)); i++)
			assert_int_equal(pixel_alpha(whole.pixels[i]), 255);
		for (int i = 0; i < cut_count(cut); i++)
			for (int j = 0; j < i; j++)
				assert_true(shapes[i] != shapes[j]);
		bitmap_finish(&whole);
	}
}

static void assert_dealt_apart(void)
{
	for (int i = 0; i < table.count; i++) {
		struct rect area = table_group_area(&table, i);

		assert_true(rect_encloses(table.layout.table, area));
		assert_false(rect_overlaps(area, table.layout.board));
		assert_true((table.groups[i].pose.degrees != 0) == table.layout.turns);
		for (int j = 0; j < i; j++)
			assert_true(
				vector_distance(table_centre(&table, i), table_centre(&table, j)) >
				1.1 * cut_shorter(&table.cut));
		assert_int_equal(table_snap(&table, i), FIT_NONE);
	}
}

TEST(a_deal_lays_every_piece_on_the_table_clear_of_the_board_and_the_others)
{
	static const struct rect rooms[] = {
		{8, 8, 792, 330}, {9, 130, 1911, 950}, {9, 9, 1071, 1790}};
	static const struct size shapes[] = {{3, 2}, {8, 1}, {1, 3}};
	static const int counts[] = {4, 12, 300};

	for (int i = 0; i < 54; i++) {
		deal_on(rooms[i % 3], shapes[i / 3 % 3], counts[i / 9 % 3], i / 27);
		assert_dealt_apart();
	}
}

TEST(a_piece_snaps_near_its_place_and_not_at_anothers)
{
	deal(12, false);
	assert_int_equal(drag(0, home(1, 0, 0)), OUTCOME_PUT_DOWN);
	assert_near(centre(0), home(1, 0, 0));
	assert_int_equal(drag(0, home(0, 30, -20)), OUTCOME_HOME);
	assert_near(centre(0), home(0, 0, 0));
}

TEST(neighbours_join_anywhere_and_then_move_as_one)
{
	deal(12, false);
	drag(0, home(0, 300, 200));
	drag(2, home(2, 305, 210));
	assert_int_equal(drag(1, home(1, 290, 190)), OUTCOME_JOINED);
	assert_int_equal(table_group(&table, 0)->size, 3);
	assert_int_equal(drag(2, home(2, 10, 10)), OUTCOME_HOME);
	assert_near(centre(0), home(0, 0, 0));
	assert_int_equal(table.home_count, 3);
}

TEST(a_piece_goes_to_one_in_another_hand_which_does_not_move)
{
	deal(12, false);
	hold(0, 0, home(0, 300, 200));
	assert_int_equal(drag(1, home(1, 320, 210)), OUTCOME_JOINED);
	assert_near(centre(0), home(0, 300, 200));
	hands_move(&hands, 0, home(0, 0, 0), true);
	assert_int_equal(hands_lift(&hands, 0, LIFT_DROP), OUTCOME_HOME);
	assert_int_equal(table.home_count, 2);
}

TEST(of_two_children_on_one_piece_the_first_has_it_and_then_the_second)
{
	deal(12, false);
	hold(0, 0, (struct point){900, 400});
	hold(1, 0, (struct point){500, 500});
	assert_near(centre(0), (struct point){900, 400});
	hands_lift(&hands, 0, LIFT_DROP);
	hands_move(&hands, 1, (struct point){510, 520}, true);
	assert_near(centre(0), (struct point){910, 420});
}

TEST(a_resting_hand_does_not_keep_a_piece_from_its_place)
{
	deal(12, false);
	hands_press(&hands, 0, 5, centre(5), true);
	assert_int_equal(drag(5, home(5, 0, 0)), OUTCOME_HOME);
	hands_move(&hands, 0, (struct point){50, 50}, true);
	assert_int_equal(hands_lift(&hands, 0, LIFT_DROP), OUTCOME_NOTHING);
	assert_near(centre(5), home(5, 0, 0));
}

TEST(a_cancelled_finger_places_nothing_and_leaves_nothing_off_the_table)
{
	deal(12, false);
	hold(0, 0, home(0, 5, 5));
	hold(1, 7, (struct point){1919, 1079});
	hands_let_go(&hands);
	assert_int_equal(table.home_count, 0);
	assert_true(rect_encloses(wide_table, table_group_area(&table, 7)));
}

TEST(several_children_tap_a_piece_and_then_its_place)
{
	deal(12, false);
	tap(0, centre(0));
	tap(6, centre(6));
	assert_int_equal(tap(NO_PIECE, home(11, 0, 0)), OUTCOME_MISSED);
	assert_int_equal(tap(NO_PIECE, home(0, 40, 40)), OUTCOME_HOME);
	drag(3, home(6, 0, 0));
	assert_int_equal(tap(3, home(6, 0, 0)), OUTCOME_HOME);
	assert_true(table_group(&table, 0)->is_home && table_group(&table, 6)->is_home);
}

TEST(taps_turn_a_piece_until_it_is_upright_and_only_then_does_it_fit)
{
	deal(12, true);

	int taps = 4 - (int)cut_dealt_turn(&table.cut, 5);

	assert_int_equal(drag(5, home(5, 0, 0)), OUTCOME_PUT_DOWN);
	for (int i = 1; i < taps; i++)
		assert_int_equal(tap(5, centre(5)), OUTCOME_TURNED);
	assert_int_equal(tap(5, centre(5)), OUTCOME_HOME);
	for (int i = 0; i < 5; i++)
		tap(0, centre(0));
	assert_true(table_group(&table, 0)->pose.degrees == 0);
}

TEST(two_fingers_turn_a_whole_group_about_the_point_between_them)
{
	deal(12, true);
	for (int piece = 0; piece < 2; piece++) {
		for (int i = 0; i < 3; i++)
			tap(piece, centre(piece));
		drag(piece, home(piece, 300, 200));
	}

	struct point pivot = centre(0);
	int apart = centre(1).x - pivot.x;

	hands_press(&hands, 0, 0, pivot, true);
	hands_press(&hands, 1, 1, centre(1), true);
	hands_move(&hands, 1, (struct point){pivot.x, pivot.y + apart}, true);
	hands_lift(&hands, 0, LIFT_TAP);
	hands_lift(&hands, 1, LIFT_DROP);
	assert_near(centre(0), pivot);
	assert_near(centre(1), (struct point){pivot.x, pivot.y + apart});
}

TEST(a_group_that_grows_large_rights_itself_and_two_fingers_then_only_move_it)
{
	deal(12, true);
	for (int piece = 0; piece < 4; piece++) {
		table_move(&table, piece,
			   (struct vector){1300 - piece * cut_cell(&table.cut).x, 800}, 180);
		drag(piece, point_add(centre(piece), (struct point){1, 0}));
		assert_true(table_group(&table, 0)->pose.degrees == (piece < 3 ? 180 : 0));
	}
	hands_press(&hands, 0, 0, centre(0), true);
	hold(1, 3, (struct point){900, 300});
	assert_near(centre(3), (struct point){900, 300});
	assert_int_equal(centre(0).y, 300);
}

TEST(buried_pieces_come_out_and_the_top_one_stays)
{
	const struct point pile = {700, 500};

	deal(100, false);
	for (int piece = 0; piece < 40; piece++)
		drag(piece, pile);
	table_uncover(&table);
	assert_near(centre(39), pile);
	for (int i = 0; i < table.count; i++)
		for (int j = 0; j < i; j++)
			assert_true(
				vector_distance(table_centre(&table, i), table_centre(&table, j)) >
				0.6 * cut_shorter(&table.cut));
}

TEST(another_screen_keeps_what_is_joined_and_what_is_home)
{
	const struct rect tall = {9, 9, 471, 700};
	struct jigsaw_layout layout =
		jigsaw_layout_of(tall, photograph, (struct size){4, 3}, false);

	deal(12, false);
	drag(11, home(11, 0, 0));
	drag(0, home(0, -300, 200));
	drag(1, home(1, -300, 200));
	table_rearrange(&table, &layout, 24, &(struct random){.state = 2});
	assert_near(centre(11), home(11, 0, 0));
	assert_int_equal(table_group(&table, 0)->size, 2);
	for (int i = 0; i < table.count; i++)
		assert_true(rect_encloses(tall, table_group_area(&table, i)));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(the_grid_has_about_so_many_pieces_near_to_square),
		cmocka_unit_test(no_two_pieces_are_alike_and_together_they_leave_no_gap),
		cmocka_unit_test(
			a_deal_lays_every_piece_on_the_table_clear_of_the_board_and_the_others),
		cmocka_unit_test(a_piece_snaps_near_its_place_and_not_at_anothers),
		cmocka_unit_test(neighbours_join_anywhere_and_then_move_as_one),
		cmocka_unit_test(a_piece_goes_to_one_in_another_hand_which_does_not_move),
		cmocka_unit_test(of_two_children_on_one_piece_the_first_has_it_and_then_the_second),
		cmocka_unit_test(a_resting_hand_does_not_keep_a_piece_from_its_place),
		cmocka_unit_test(
			a_cancelled_finger_places_nothing_and_leaves_nothing_off_the_table),
		cmocka_unit_test(several_children_tap_a_piece_and_then_its_place),
		cmocka_unit_test(taps_turn_a_piece_until_it_is_upright_and_only_then_does_it_fit),
		cmocka_unit_test(two_fingers_turn_a_whole_group_about_the_point_between_them),
		cmocka_unit_test(
			a_group_that_grows_large_rights_itself_and_two_fingers_then_only_move_it),
		cmocka_unit_test(buried_pieces_come_out_and_the_top_one_stays),
		cmocka_unit_test(another_screen_keeps_what_is_joined_and_what_is_home),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
