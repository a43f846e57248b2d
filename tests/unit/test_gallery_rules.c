/* A gallery's dates, its wall and the way that it scrolls, with no screen. */
#include "support/test.h"

#include "activities/gallery/date.h"
#include "activities/gallery/wall_layout.h"
#include "base/memory.h"
#include "base/random.h"

static struct date parsed(const char *text)
{
	struct date date;

	if (!date_parse(text, ORDER_UNKNOWN, &date))
		fail_msg("\"%s\" is not placed", text);
	return date;
}

TEST(dates_are_placed_as_registrars_mean_them)
{
	static const struct {
		const char *text;
		double year;
		int month, day;
	} cases[] = {
		{"1954", 1954},
		{"c. 1890", 1890},
		{"c.1890", 1890},
		{"circa 1890?", 1890},
		{"[1890]", 1890},
		{"before 1900", 1900},
		{"1890s", 1890},
		{"1890's", 1890},
		{"late 1890s", 1897},
		{"1914–18", 1914},
		{"1914-1918", 1914},
		{"1905-06", 1905},
		{"1890/91", 1890},
		{"19th century", 1800},
		{"mid-19th century", 1833},
		{"late nineteenth century", 1867},
		{"2nd half of the 19th century", 1833},
		{"18th-19th century", 1700},
		{"C19", 1800},
		{"XIXe siècle", 1800},
		{"siglo XVIII", 1700},
		{"19. Jahrhundert", 1800},
		{"5th century BC", -500},
		{"3rd millennium BCE", -3000},
		{"300 BC", -300},
		{"c. 300 B.C.", -300},
		{"300-250 BCE", -300},
		{"52 av. J.-C.", -52},
		{"-44", -44},
		{"AD 79", 79},
		{"79 CE", 79},
		{"79", 79},
		{"10,000 BC", -10000},
		{"12,000 years ago", -10050},
		{"66 million years ago", 1950 - 66e6},
		{"1.5 million years ago", 1950 - 1.5e6},
		{"12 March 1954", 1954, 3, 12},
		{"12th March, 1954", 1954, 3, 12},
		{"March 12, 1954", 1954, 3, 12},
		{"Mar. 1954", 1954, 3},
		{"Summer 1954", 1954},
		{"1954-03-12", 1954, 3, 12},
		{"1954-03", 1954, 3},
		{"1954:03:12 10:30:00", 1954, 3, 12},
		{"19540312", 1954, 3, 12},
		{"12/03/1954", 1954, 3, 12},
		{"03/25/1954", 1954, 3, 25},
		{"12. März 1954", 1954, 3, 12},
		{"1er août 1914", 1914, 8, 1},
		{"15 March 44 BC", -44, 3, 15},
		{"١٩٥٤", 1954},
		{"1954年3月12日", 1954, 3, 12},
		{"昭和29年", 1954},
		{"1300 AH", 1882},
	};
	int wrong = 0;

	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct date date = parsed(cases[i].text);

		if (date.year == cases[i].year && date.month == cases[i].month &&
		    date.day == cases[i].day)
			continue;
		print_error("\"%s\" gives %.0f %d %d\n", cases[i].text, date.year, date.month,
			    date.day);
		wrong++;
	}
	assert_int_equal(wrong, 0);
}

TEST(what_names_no_year_is_not_guessed)
{
	static const char *const texts[] = {"",         "Victorian", "March", "12/03/21",
					    "12 March", "0",         "99999", "undated"};
	struct date date;

	for (int i = 0; i < COUNT_OF(texts); i++)
		if (date_parse(texts[i], ORDER_UNKNOWN, &date))
			fail_msg("\"%s\" is placed in %.0f", texts[i], date.year);
	assert_true(date_is_unknown("n.d."));
	assert_false(date_is_unknown("Victorian"));
}

TEST(any_text_gives_a_real_date_or_none)
{
	static const char *const parts[] = {
		"1",     "19",      "1890", "99999999999", "-",    "–",        "/",
		".",     ",",       " ",    "s",           "th",   "BC",       "century",
		"March", "million", " ago", "\xff",        "年",   "C",        "AH",
		"half",  "٤",       "昭和", "XIX",         "late", "00000000", "\xe2\x80"};
	struct random random = {.state = 1};

	for (int i = 0; i < 3000; i++) {
		g_autoptr(GString) text = g_string_new(NULL);
		struct date date;

		for (int count = random_below(&random, i % 50 ? 7 : 200); count > 0; count--)
			g_string_append(text, parts[random_below(&random, COUNT_OF(parts))]);
		if (!date_parse(text->str, ORDER_UNKNOWN, &date))
			continue;
		assert_true(isfinite(date.year) && date.year <= 2200);
		assert_in_range(date.month, 0, 12);
		assert_in_range(date.day, 0, 31);
	}
}

static struct size random_shape(struct random *random)
{
	int most = random_below(random, 8) ? 3000 : 30000;
	int least = random_below(random, 8) ? 1500 : 1;

	return (struct size){random_between(random, least, most),
			     random_between(random, least, 3000)};
}

static void assert_hung(struct wall_layout layout, const struct size *shapes, int count,
			struct size window, bool runs_across)
{
	struct rect wall = rect_of(runs_across ? (struct size){layout.length, window.height}
					       : (struct size){window.width, layout.length});

	for (int i = 0; i < count; i++) {
		struct rect area = layout.cells[i].area;
		struct size size = rect_size(layout.cells[i].placeholder);
		struct rect before = layout.cells[int_max(i - 1, 0)].area;
		int64_t skew = (int64_t)size.width * shapes[i].height -
			       (int64_t)size.height * shapes[i].width;

		assert_true(size.width > 0 && size.height > 0);
		assert_true(rect_encloses(wall, area));
		assert_true(rect_encloses(area, layout.cells[i].placeholder));
		assert_true(rect_width(area) <= window.width && rect_height(area) <= window.height);
		assert_true(llabs(skew) <= int_max(shapes[i].width, shapes[i].height));
		assert_true(runs_across ? area.x0 >= before.x0 : area.y0 >= before.y0);
		for (int j = 0; j < i; j++)
			assert_false(rect_overlaps(area, layout.cells[j].area));
	}
	free(layout.cells);
}

TEST(every_picture_hangs_whole_in_order_and_clear_of_the_rest)
{
	for (uint64_t seed = 0; seed < 300; seed++) {
		struct random random = {.state = seed};
		struct size shapes[100];
		int count = random_between(&random, 1, seed % 3 ? 12 : COUNT_OF(shapes));
		struct wall_rules rules = {.window = {random_between(&random, 300, 2000),
						      random_between(&random, 200, 2000)},
					   .usual_height = random_between(&random, 80, 300),
					   .gap = random_between(&random, 4, 30),
					   .caption = random_below(&random, 3) * 40,
					   .least = {random_between(&random, 40, 160), 40}};

		for (int i = 0; i < count; i++)
			shapes[i] = random_shape(&random);
		assert_hung(wall_layout_rows(shapes, count, &rules), shapes, count, rules.window,
			    false);
		assert_hung(wall_layout_bands(shapes, count, &rules), shapes, count, rules.window,
			    true);
	}
}

TEST(rows_of_photographs_reach_from_side_to_side)
{
	struct wall_rules rules = {.window = {1800, 900}, .usual_height = 260, .gap = 20};
	struct random random = {.state = 1};
	struct size shapes[200];

	for (int i = 0; i < COUNT_OF(shapes); i++)
		shapes[i] = (struct size){random_between(&random, 2000, 4500), 3000};

	struct wall_layout layout = wall_layout_rows(shapes, COUNT_OF(shapes), &rules);

	for (int i = 1; i < COUNT_OF(shapes); i++) {
		if (layout.cells[i].area.y0 == layout.cells[i - 1].area.y0)
			continue;
		assert_int_equal(layout.cells[i - 1].area.x1, 1800);
		assert_int_equal(layout.cells[i].area.x0, 0);
	}
	free(layout.cells);
}

static struct gestures gestures;
static struct scroller_motion motion;

static void start(bool reduced_motion)
{
	gestures_init(&gestures, &(struct screen){.size = {1920, 1080}, .pixels_per_mm = 4}, 20);
	motion = (struct scroller_motion){
		.forward = {0, 1}, .last = 5000, .stretch = 80, .reduced_motion = reduced_motion};
}

static bool touch(enum contact_phase phase, int id, int y, moment time)
{
	struct contact contact = {.phase = phase, .id = id, .at = {500, y}, .time = time};

	return scroller_motion_touch(&motion, gestures_feed(&gestures, &contact));
}

/* 400 pixels upwards, ending at 160 ms. */
static void stroke(void)
{
	touch(CONTACT_DOWN, 0, 900, 0);
	for (int i = 1; i <= 10; i++)
		touch(CONTACT_MOVE, 0, 900 - 40 * i, millis(16 * i));
	assert_int_equal(scroller_motion_goal(&motion), 400);
}

TEST(a_flick_sets_off_at_the_fingers_speed_and_slows_to_rest)
{
	start(false);
	stroke();
	touch(CONTACT_UP, 0, 500, millis(160));
	assert_in_range(tween_value(&motion.position, millis(176)) - 400, 34, 44);
	assert_in_range(scroller_motion_goal(&motion), 1000, 2500);
	assert_false(tween_is_moving(&motion.position, seconds(3)));
}

TEST(a_finger_that_pauses_or_wants_less_motion_leaves_it_where_it_is)
{
	for (int is_reduced = 0; is_reduced < 2; is_reduced++) {
		start(is_reduced);
		stroke();
		touch(CONTACT_UP, 0, 500, millis(is_reduced ? 160 : 600));
		assert_int_equal(scroller_motion_goal(&motion), 400);
	}
}

TEST(a_touch_that_stops_it_is_no_tap)
{
	start(false);
	stroke();
	touch(CONTACT_UP, 0, 500, millis(160));
	touch(CONTACT_DOWN, 0, 500, millis(300));
	assert_false(tween_is_moving(&motion.position, millis(301)));
	assert_false(touch(CONTACT_UP, 0, 500, millis(360)));
	touch(CONTACT_DOWN, 0, 500, millis(500));
	assert_true(touch(CONTACT_UP, 0, 500, millis(560)));
}

TEST(whatever_fingers_do_it_stays_near_its_ends_and_comes_to_rest_within_them)
{
	for (uint64_t seed = 0; seed < 200; seed++) {
		struct random random = {.state = seed};
		bool is_down[4] = {0};
		moment now = 0;

		start(seed % 4 == 0);
		motion.last = random_between(&random, 1, 3000);
		for (int step = 0; step < 100 + COUNT_OF(is_down); step++) {
			int id = step < 100 ? random_below(&random, COUNT_OF(is_down)) : step - 100;
			bool lifts = step >= 100 || !random_below(&random, 4);
			enum contact_phase end =
				random_below(&random, 5) ? CONTACT_UP : CONTACT_CANCEL;

			now += millis(random_below(&random, 40));
			if (is_down[id] || !lifts)
				touch(!is_down[id] ? CONTACT_DOWN
				      : lifts      ? end
						   : CONTACT_MOVE,
				      id, random_below(&random, 1080), now);
			is_down[id] = !lifts;
			assert_in_range(tween_value(&motion.position, now) + 80, 0,
					motion.last + 160);
		}
		assert_null(motion.finger);
		assert_int_equal(lround(tween_value(&motion.position, now + seconds(2))),
				 scroller_motion_goal(&motion));
	}
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(dates_are_placed_as_registrars_mean_them),
		cmocka_unit_test(what_names_no_year_is_not_guessed),
		cmocka_unit_test(any_text_gives_a_real_date_or_none),
		cmocka_unit_test(every_picture_hangs_whole_in_order_and_clear_of_the_rest),
		cmocka_unit_test(rows_of_photographs_reach_from_side_to_side),
		cmocka_unit_test(a_flick_sets_off_at_the_fingers_speed_and_slows_to_rest),
		cmocka_unit_test(a_finger_that_pauses_or_wants_less_motion_leaves_it_where_it_is),
		cmocka_unit_test(a_touch_that_stops_it_is_no_tap),
		cmocka_unit_test(
			whatever_fingers_do_it_stays_near_its_ends_and_comes_to_rest_within_them),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
