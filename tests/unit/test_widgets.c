#include "support/test.h"

#include "support/ui_rig.h"
#include "ui/confetti.h"

#include <stdlib.h>

static const struct rect left = {100, 100, 181, 181}, right = {300, 100, 381, 181};
static struct ui_rig *rig;
static int presses[2], slid_to;

static int set_up(void **state __attribute__((unused)))
{
	rig = ui_rig_create((struct ui_rig_options){.size = {800, 480}, .diagonal = 7});
	presses[0] = presses[1] = 0;
	slid_to = -1;
	return 0;
}

static int tear_down(void **state __attribute__((unused)))
{
	ui_rig_destroy(rig);
	return 0;
}

static void count_press(void *data, int tag, moment now __attribute__((unused)))
{
	presses[tag]++;
	if (data)
		ui_rig_clear(data);
}

static void note_value(void *data, int value, moment now __attribute__((unused)))
{
	*(int *)data = value;
}

static struct button *add_button(struct rect area, int tag, void *rig_to_clear)
{
	return panel_add_button(rig->panel, area,
				&(struct button_spec){.icon = ICON_HOME,
						      .pressed = count_press,
						      .data = rig_to_clear,
						      .tag = tag});
}

static bool touch(enum contact_phase phase, int id, int x, int y)
{
	struct gesture *gesture = gestures_feed(
		rig->ui->gestures, &(struct contact){.phase = phase, .id = id, .at = {x, y}});

	return gesture && ui_route(rig->ui, gesture);
}

/* Returns how many there are, and gives the first. */
static int list_targets(int z_from, int z_to, struct touch_target *first)
{
	struct target_list targets = {0};

	ui_list_targets(rig->ui, z_from, z_to, &targets);

	int count = targets.count;

	if (count)
		*first = targets.all[0];
	target_list_finish(&targets);
	return count;
}

static void tap(int x, int y)
{
	touch(CONTACT_DOWN, 0, x, y);
	touch(CONTACT_UP, 0, x, y);
}

static uint32_t shown(int x, int y, moment now)
{
	return bitmap_row(ui_rig_draw(rig, now), y)[x] | 0xff000000;
}

TEST(a_press_shows_in_the_next_frame_and_then_all_is_still)
{
	add_button(left, 0, NULL);
	assert_int_equal(shown(110, 140, 0), rig->ui->theme.raised);
	assert_true(touch(CONTACT_DOWN, 0, 140, 140));
	assert_int_equal(shown(110, 140, 0), rig->ui->theme.accent);
	assert_int_equal(presses[0], 0);
	touch(CONTACT_UP, 0, 140, 140);
	assert_int_equal(presses[0], 1);
	assert_int_not_equal(shown(110, 140, millis(16)), rig->ui->theme.raised);
	assert_int_equal(shown(110, 140, seconds(1)), rig->ui->theme.raised);
	assert_true(ui_advance(rig->ui, seconds(1)) == NEVER);
}

TEST(a_roll_presses_but_a_cancel_or_a_slide_away_does_not)
{
	add_button(left, 0, NULL);
	touch(CONTACT_DOWN, 0, 140, 140);
	touch(CONTACT_CANCEL, 0, 140, 140);
	touch(CONTACT_DOWN, 0, 140, 140);
	assert_true(touch(CONTACT_UP, 0, 500, 400));
	assert_int_equal(presses[0], 0);
	touch(CONTACT_DOWN, 0, 101, 101);
	touch(CONTACT_UP, 0, 90, 95);
	assert_int_equal(presses[0], 1);
}

TEST(fingers_work_side_by_side_and_two_on_one_button_press_it_once)
{
	add_button(left, 0, NULL);
	add_button(right, 1, NULL);
	touch(CONTACT_DOWN, 7, 140, 140);
	touch(CONTACT_DOWN, 8, 340, 140);
	touch(CONTACT_DOWN, 9, 150, 150);
	touch(CONTACT_UP, 9, 150, 150);
	touch(CONTACT_UP, 8, 340, 140);
	touch(CONTACT_UP, 7, 140, 140);
	assert_int_equal(presses[0], 1);
	assert_int_equal(presses[1], 1);
}

TEST(a_button_may_destroy_its_panel_under_other_fingers)
{
	add_button(left, 0, rig);
	add_button(right, 1, NULL);
	touch(CONTACT_DOWN, 1, 340, 140);
	tap(140, 140);
	touch(CONTACT_UP, 1, 340, 140);
	assert_int_equal(presses[0], 1);
	assert_int_equal(presses[1], 0);
}

TEST(a_plate_and_a_card_keep_touches_but_a_shadow_does_not)
{
	struct card_spec spec = {.title = "Fox"};

	panel_add_plate(rig->panel, left, rig->ui->theme.panel);
	panel_add_card(rig->panel, right, &spec);
	assert_true(touch(CONTACT_DOWN, 0, 140, 140));
	assert_true(touch(CONTACT_DOWN, 1, 100, 140));
	assert_false(touch(CONTACT_DOWN, 2, 140, 181));
	assert_true(touch(CONTACT_DOWN, 3, 340, 140));
	assert_false(touch(CONTACT_UP, 2, 140, 140));
}

TEST(keys_reach_only_what_a_finger_could)
{
	struct touch_target target = {0};

	button_set_enabled(add_button(left, 0, NULL), false);
	add_button(right, 1, NULL);
	tap(140, 140);
	assert_int_equal(list_targets(Z_GAME, Z_CARD, &target), 0);
	assert_int_equal(list_targets(Z_CARD, Z_KIOSK, &target), 1);
	assert_true(rect_equal(target.area, right));
	ui_rig_clear(rig);
	add_button(right, 1, NULL);
	ui_select(rig->ui, target.id, 0);
	assert_int_equal(presses[0], 0);
	assert_int_equal(presses[1], 1);
	layer_set_visible(panel_layer(rig->panel), false);
	assert_int_equal(list_targets(Z_CARD, Z_KIOSK, &target), 0);
}

static void add_slider(void)
{
	panel_add_slider(rig->panel, (struct rect){100, 300, 700, 380},
			 &(struct slider_spec){3, 1, "easy", "hard", note_value, &slid_to});
}

TEST(a_slider_is_set_by_tap_drag_or_key)
{
	struct touch_target target = {0};

	add_slider();
	tap(690, 340);
	assert_int_equal(slid_to, 2);
	touch(CONTACT_DOWN, 0, 600, 340);
	touch(CONTACT_MOVE, 0, 400, 100);
	assert_int_equal(slid_to, 2);
	touch(CONTACT_UP, 0, 400, 100);
	assert_int_equal(slid_to, 1);
	touch(CONTACT_DOWN, 0, 110, 340);
	touch(CONTACT_CANCEL, 0, 110, 340);
	assert_int_equal(slid_to, 1);
	list_targets(0, Z_TOP, &target);
	ui_select(rig->ui, target.id, 0);
	ui_select(rig->ui, target.id, 0);
	assert_int_equal(slid_to, 0);
}

TEST(a_slider_is_mirrored_in_arabic)
{
	ui_rig_destroy(rig);
	rig = ui_rig_create((struct ui_rig_options){{800, 480}, .style = {"ar"}});
	add_slider();
	tap(690, 340);
	assert_int_equal(slid_to, 0);
}

TEST(confetti_ends_and_takes_no_touches)
{
	struct stage stage = {.scene = rig->scene, .ui = rig->ui};

	confetti_throw(&stage, left, 1, 0);
	assert_true(ui_advance(rig->ui, millis(10)) == millis(10));
	assert_true(scene_has_damage(rig->scene));
	assert_false(touch(CONTACT_DOWN, 0, 140, 140));
	assert_true(ui_advance(rig->ui, seconds(4)) == NEVER);
	stage_clear(&stage);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test_setup_teardown(
			a_press_shows_in_the_next_frame_and_then_all_is_still, set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			a_roll_presses_but_a_cancel_or_a_slide_away_does_not, set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			fingers_work_side_by_side_and_two_on_one_button_press_it_once, set_up,
			tear_down),
		cmocka_unit_test_setup_teardown(a_button_may_destroy_its_panel_under_other_fingers,
						set_up, tear_down),
		cmocka_unit_test_setup_teardown(
			a_plate_and_a_card_keep_touches_but_a_shadow_does_not, set_up, tear_down),
		cmocka_unit_test_setup_teardown(keys_reach_only_what_a_finger_could, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_slider_is_set_by_tap_drag_or_key, set_up,
						tear_down),
		cmocka_unit_test_setup_teardown(a_slider_is_mirrored_in_arabic, set_up, tear_down),
		cmocka_unit_test_setup_teardown(confetti_ends_and_takes_no_touches, set_up,
						tear_down),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
