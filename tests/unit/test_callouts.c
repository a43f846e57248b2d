/* Cards, banners, the finale and turned panels, on a bare stage. */
#include "support/test.h"

#include "base/memory.h"
#include "base/random.h"
#include "support/ui_rig.h"
#include "ui/banner.h"
#include "ui/finale.h"

static const char *const story = "The painter added it last, over paint that was still wet.";

static struct ui_rig *rig;
static struct stage stage;
static struct callouts *callouts;
static moment now;
static int presses;

static void set_stage(struct size size, bool is_table, struct rect picture)
{
	rig = ui_rig_create((struct ui_rig_options){.size = size});
	rig->ui->screen.is_table = is_table;

	int depth = rig->ui->metrics.control + 2 * rig->ui->metrics.margin;

	stage = (struct stage){.scene = rig->scene,
			       .ui = rig->ui,
			       .jobs = jobs_create(JOBS_SIMULATED),
			       .room = {0, is_table ? depth : 0, size.width, size.height - depth},
			       .bar = rect_inset((struct rect){depth, size.height - depth,
							       size.width - depth, size.height},
						 rig->ui->metrics.margin),
			       .picture = picture};
	callouts = callouts_create(&stage);
	now = seconds(1);
	presses = 0;
}

static int clear_stage(void **state __attribute__((unused)))
{
	stage_clear(&stage);
	jobs_destroy(stage.jobs);
	ui_rig_destroy(rig);
	return 0;
}

static void pass(int milliseconds)
{
	jobs_drain(stage.jobs);
	now += millis(milliseconds);
	ui_advance(rig->ui, now);
}

/* Returns the tap if no panel took it. */
static const struct gesture *tap(struct point at)
{
	struct contact contact = {.phase = CONTACT_DOWN, .at = at, .time = now};

	ui_route(rig->ui, gestures_feed(rig->ui->gestures, &contact));
	contact.phase = CONTACT_UP;

	struct gesture *gesture = gestures_feed(rig->ui->gestures, &contact);

	return ui_route(rig->ui, gesture) ? NULL : gesture;
}

static struct rect thing_at(struct point at)
{
	return rect_inset(rect_at(at, size_square(0)), -30);
}

static void ask(int id, struct point at)
{
	struct callout_spec spec = {.id = id, .title = "Calf", .text = story};

	spec.beside = thing_at(at);
	assert_non_null(tap(at));
	callouts_show(callouts, &spec, now);
}

static int miss(struct point at)
{
	const struct gesture *gesture = tap(at);

	assert_non_null(gesture);
	return callouts_miss(callouts, gesture);
}

/* Returns how many widgets have this name, and gives the last. */
static int find_widgets(const char *name, struct touch_target *last)
{
	struct target_list targets = {0};
	int count = 0;

	ui_list_targets(rig->ui, 0, Z_TOP, &targets);
	for (int i = 0; i < targets.count; i++) {
		if (g_strcmp0(targets.all[i].name, name) == 0) {
			*last = targets.all[i];
			count++;
		}
	}
	target_list_finish(&targets);
	return count;
}

static struct rect painted_area(void)
{
	const struct bitmap *frame = ui_rig_draw(rig, now);
	struct rect area = {0};

	for (int y = 0; y < frame->size.height; y++)
		for (int x = 0; x < frame->size.width; x++)
			if (bitmap_row(frame, y)[x] & 0xffffff)
				area = rect_union(area, (struct rect){x, y, x + 1, y + 1});
	return area;
}

/* A leader stops just short of its subject. */
static bool is_pointed_at(struct point at)
{
	return rect_overlaps(painted_area(), rect_inset(thing_at(at), -8));
}

static void count_press(void *data __attribute__((unused)), int tag __attribute__((unused)),
			moment time __attribute__((unused)))
{
	presses++;
}

TEST(a_card_takes_the_shape_of_any_margin_that_can_hold_it)
{
	static const struct rect pictures[] = {
		{240, 0, 1680, 1080}, {500, 0, 1420, 1080}, {0, 150, 1920, 930}, {0, 0, 1920, 780}};

	for (int i = 0; i < COUNT_OF(pictures); i++) {
		if (i)
			clear_stage(NULL);
		set_stage((struct size){1920, 1080}, false, pictures[i]);
		ask(0, (struct point){900, 500});
		pass(500);
		assert_true(callouts_overlap(callouts, stage.room));
		assert_false(callouts_overlap(callouts, pictures[i]));
		/* The first has only a margin that is too far off for a leader. */
		assert_int_equal(is_pointed_at((struct point){900, 500}), i > 0);
	}
}

TEST(a_card_keeps_its_touches_until_its_button_closes_it)
{
	struct touch_target close = {0};

	set_stage((struct size){800, 480}, false, (struct rect){0});
	ask(0, (struct point){400, 60});
	pass(500);
	assert_int_equal(find_widgets("close", &close), 1);

	struct point on_card = {close.area.x0 - 60, close.at.y};

	assert_null(tap(on_card));
	assert_true(callouts_are_about(callouts, 0));
	assert_null(tap(close.at));
	assert_false(callouts_are_about(callouts, 0));
	assert_int_equal(find_widgets("close", &close), 0);
	assert_non_null(tap(on_card));
}

TEST(a_miss_closes_only_the_card_of_whoever_missed)
{
	set_stage((struct size){1920, 1080}, false, (struct rect){0, 0, 1920, 1080});
	ask(0, (struct point){200, 200});
	pass(100);
	assert_int_equal(miss((struct point){200, 240}), NO_ITEM);
	pass(2000);
	assert_int_equal(miss((struct point){1700, 900}), NO_ITEM);
	ask(1, (struct point){1700, 200});
	pass(60000);
	assert_int_equal(miss((struct point){960, 940}), NO_ITEM);
	assert_int_equal(miss((struct point){1700, 240}), 1);
	/* Alone, and long since read. */
	assert_int_equal(miss((struct point){1700, 900}), 0);
}

TEST(cards_that_are_asked_for_at_once_all_find_a_place)
{
	struct touch_target close;

	set_stage((struct size){1920, 1080}, false, (struct rect){500, 0, 1420, 1080});
	for (int i = 0; i < MAX_CALLOUTS; i++)
		ask(i, (struct point){700 + 70 * i, 500});
	pass(500);
	assert_int_equal(find_widgets("close", &close), MAX_CALLOUTS);
	ask(MAX_CALLOUTS, (struct point){700, 500});
	pass(500);
	assert_int_equal(find_widgets("close", &close), MAX_CALLOUTS);
}

TEST(a_card_gives_up_the_only_margin_once_it_has_been_read)
{
	struct rect picture = {0, 0, 1920, 800};

	set_stage((struct size){1920, 1080}, false, picture);
	stage.room.x1 = 1100;
	ask(0, (struct point){100, 700});
	pass(1000);
	ask(1, (struct point){1000, 700});
	pass(20000);
	assert_true(callouts_are_about(callouts, 0));
	callouts_close(callouts, 1, now);
	ask(2, (struct point){1000, 100});
	pass(500);
	assert_false(callouts_are_about(callouts, 0) || callouts_overlap(callouts, picture));
}

TEST(a_leader_follows_its_subject_and_lets_go)
{
	struct rect picture = {600, 0, 1920, 1080};

	set_stage((struct size){1920, 1080}, false, picture);
	ask(0, (struct point){900, 500});
	pass(500);
	callouts_follow(callouts, 0, thing_at((struct point){980, 900}));
	assert_true(is_pointed_at((struct point){980, 900}));
	callouts_follow(callouts, 0, thing_at((struct point){1500, 900}));
	assert_false(rect_overlaps(painted_area(), picture));
	callouts_follow(callouts, 0, (struct rect){0});
	assert_false(rect_overlaps(painted_area(), picture));
	assert_true(callouts_are_about(callouts, 0));
}

static bool is_own_half_turn(const struct bitmap *frame)
{
	int64_t count = rect_area(rect_of(frame->size));

	for (int64_t i = 0; i < count; i++)
		if (frame->pixels[i] != frame->pixels[count - 1 - i])
			return false;
	return true;
}

/* Its cross is at the reader's top right. */
TEST(at_a_table_a_card_and_the_finale_face_whoever_touched)
{
	for (int far = 0; far < 4; far++) {
		struct point at = {480, far % 2 ? 120 : 420};
		struct touch_target close = {0}, again;

		if (far)
			clear_stage(NULL);
		set_stage((struct size){960, 540}, true, (struct rect){0});
		if (far < 2) {
			ask(0, at);
		} else {
			tap(at);
			finale_show(
				&stage,
				&(struct finale_spec){.praise = "find-won", .near = thing_at(at)},
				callouts, false, now);
		}
		pass(500);
		assert_int_equal(find_widgets("close", &close), 1);
		assert_int_equal(close.at.x < at.x, far % 2);
		assert_int_equal(find_widgets("play-again", &again), far < 2 ? 0 : 2);
	}
}

TEST(at_a_table_a_banner_is_the_same_from_both_sides_as_it_changes)
{
	static struct banner banner;

	set_stage((struct size){960, 540}, true, (struct rect){0});
	banner_show(&banner, &stage, &(struct banner_spec){.words = "Find the crab", .places = 1});
	for (int done = 0; done < 3; done++) {
		banner_set_progress(&banner, done, 3);
		banner_set_words(&banner, done ? "Find it" : "Find the crab");
		assert_false(rect_is_empty(painted_area()));
		assert_true(is_own_half_turn(&rig->frame));
	}
}

TEST(a_turned_button_is_listed_and_pressed_where_it_shows)
{
	set_stage((struct size){800, 480}, false, (struct rect){0});
	panel_add_button(rig->panel, (struct rect){20, 10, 220, 70},
			 &(struct button_spec){.name = "go", .pressed = count_press});
	for (int turn = 0; turn < 4; turn++) {
		struct touch_target go = {0};

		layer_set_turn(panel_layer(rig->panel),
			       turn_about((enum rotation)turn, (struct point){240, 240}));
		assert_int_equal(find_widgets("go", &go), 1);
		assert_true(rect_encloses(painted_area(), go.area));
		assert_int_equal(rect_width(go.area), turn % 2 ? 60 : 200);
		assert_null(tap(go.at));
		assert_int_equal(presses, turn + 1);
	}
}

TEST(clearings_are_free_and_cannot_grow)
{
	struct size screen = {640, 320};
	struct random random = {1};

	for (int round = 0; round < 200; round++) {
		struct footprint taken = {0};

		for (int i = random_below(&random, 8); i > 0; i--)
			footprint_add_rect(&taken, screen,
					   thing_at((struct point){random_below(&random, 640),
								   random_below(&random, 320)}));

		struct clearings found =
			footprint_clearings(&taken, screen, rect_of(screen), size_square(1));

		assert_true(found.count > 0);
		for (int i = 0; i < 4 * found.count; i++) {
			struct rect area = found.all[i / 4];
			struct rect grown = rect_union(
				area, rect_shift(area, turn_vector((enum rotation)(i % 4),
								   (struct point){1, 0})));

			assert_int_equal(footprint_overlap(&taken, screen, area), 0);
			assert_true(footprint_overlap(&taken, screen, grown) ||
				    !rect_encloses(rect_of(screen), grown));
		}
	}
}

TEST(a_button_on_both_sides_of_a_table_answers_on_each_and_tells_who_pressed)
{
	static const struct size sizes[] = {{1280, 720}, {720, 1280}};

	for (int i = 0; i < COUNT_OF(sizes); i++) {
		struct target_list targets = {0};

		if (i)
			clear_stage(NULL);
		set_stage(sizes[i], true, (struct rect){0});

		struct panel *panel = stage_add_panel(&stage, Z_CARD);
		enum rotation near = screen_near_facing(&rig->ui->screen);

		panel_face_both_sides(panel);
		panel_add_button(panel, (struct rect){200, 620, 280, 700},
				 &(struct button_spec){.icon = ICON_HINT, .pressed = count_press});
		pass(20);
		ui_list_targets(rig->ui, 0, Z_TOP, &targets);
		assert_int_equal(targets.count, 2);
		for (int side = 0; side < 2; side++) {
			struct footprint controls = ui_controls(rig->ui);

			assert_null(tap(targets.all[side].at));
			assert_int_equal(presses, side + 1);
			assert_int_equal(ui_facing(rig->ui), side ? facing_opposite(near) : near);
			assert_int_equal(targets.all[side].skips_focus, side);
			assert_true(footprint_overlap(&controls, sizes[i], targets.all[side].area));
		}
		target_list_finish(&targets);
	}
}

#define STAGED(test) cmocka_unit_test_teardown(test, clear_stage)

int main(void)
{
	const struct CMUnitTest tests[] = {
		STAGED(a_card_takes_the_shape_of_any_margin_that_can_hold_it),
		STAGED(a_card_keeps_its_touches_until_its_button_closes_it),
		STAGED(a_miss_closes_only_the_card_of_whoever_missed),
		STAGED(cards_that_are_asked_for_at_once_all_find_a_place),
		STAGED(a_card_gives_up_the_only_margin_once_it_has_been_read),
		STAGED(a_leader_follows_its_subject_and_lets_go),
		STAGED(at_a_table_a_card_and_the_finale_face_whoever_touched),
		STAGED(at_a_table_a_banner_is_the_same_from_both_sides_as_it_changes),
		STAGED(a_turned_button_is_listed_and_pressed_where_it_shows),
		STAGED(a_button_on_both_sides_of_a_table_answers_on_each_and_tells_who_pressed),
		cmocka_unit_test(clearings_are_free_and_cannot_grow),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
