/* What touch hardware really does, played by a fake kernel through the real libevdev. */
#include "base/memory.h"
#include "base/random.h"
#include "input/event_decoder.h"
#include "input/touch_rig.h"

static void point(struct fake_device *device, int button, int value, int x, int y)
{
	fake_send(device, EV_ABS, ABS_X, x);
	fake_send(device, EV_ABS, ABS_Y, y);
	fake_send(device, EV_KEY, button, value);
	report(device);
}

static void click(struct fake_device *device, int x, int y)
{
	point(device, BTN_LEFT, 1, x, y);
	point(device, BTN_LEFT, 0, x, y);
}

static void packet(struct fake_device *device, int x, int y)
{
	fake_send(device, EV_ABS, ABS_MT_POSITION_X, x);
	fake_send(device, EV_ABS, ABS_MT_POSITION_Y, y);
	fake_send(device, EV_SYN, SYN_MT_REPORT, 0);
}

static void overflow(struct fake_device *device)
{
	for (int i = 0; i <= FAKE_QUEUE; i++)
		report(device);
}

TEST(slots_come_in_order_and_the_emulated_pointer_is_ignored)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	put_finger(panel, 3, 1, 30, 31);
	put_finger(panel, 1, 0, 10, 11);
	point(panel, BTN_TOUCH, 1, 500, 500);
	EXPECT("down 1 10,11; down 3 30,31; ");
	put_finger(panel, 3, -1, 0, 0);
	finger(panel, 3, 2, 40, 31);
	finger(panel, 1, 0, 12, 11);
	EXPECT("up 3 30,31; down 3 40,31; move 1 12,11; ");
}

TEST(a_panel_in_mouse_mode_works_until_it_turns_to_multi_touch)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	point(panel, BTN_TOUCH, 1, 5, 6);
	EXPECT("down 0 5,6; ");
	tap(panel, 7, 8);
	point(panel, BTN_TOUCH, 0, 1, 1);
	point(panel, BTN_TOUCH, 1, 2, 2);
	EXPECT("cancel 0 5,6; down 0 7,8; up 0 7,8; ");
}

TEST(protocol_a_fingers_keep_their_ids_in_any_order)
{
	struct fake_device *panel = plug(&rig.one, ANONYMOUS);

	packet(panel, 100, 100);
	packet(panel, 900, 900);
	report(panel);
	packet(panel, 890, 900);
	packet(panel, 110, 100);
	report(panel);
	EXPECT("down 0 100,100; down 1 900,900; move 0 110,100; move 1 890,900; ");
	packet(panel, 890, 900);
	report(panel);
	report(panel);
	EXPECT("up 0 110,100; up 1 890,900; ");
}

TEST(single_touch_mice_and_pens_touch_only_while_pressed)
{
	const struct traits kinds[] = {traits_with(LIST(BTN_TOUCH), PLANE), MOUSE,
				       traits_with(LIST(BTN_TOUCH, BTN_TOOL_PEN), PLANE)};

	for (int i = 0; i < COUNT_OF(kinds); i++) {
		struct fake_device *device = plug(&rig.one, kinds[i]);
		int button = bit_is_set(kinds[i].keys, BTN_LEFT) ? BTN_LEFT : BTN_TOUCH;

		device->time += seconds(1);
		point(device, button, 0, 5, 6);
		point(device, button, 1, 5, 8);
		point(device, button, 1, 9, 8);
		point(device, button, 0, 0, 0);
		point(device, button, 0, 70, 80);
		EXPECT("down 0 5,8; move 0 9,8; up 0 9,8; ");
		fake_unplug(device);
		rig_turn();
	}
}

TEST(pressure_alone_makes_a_touch)
{
	struct fake_device *panel =
		plug(&rig.one, traits_with(NONE, LIST(ABS_X, ABS_Y, ABS_PRESSURE)));

	fake_send(panel, EV_ABS, ABS_X, 4);
	send_report(panel, EV_ABS, ABS_PRESSURE, 200);
	send_report(panel, EV_ABS, ABS_PRESSURE, 0);
	EXPECT("down 0 4,0; up 0 4,0; ");
}

TEST(a_hovering_finger_has_not_landed_and_a_palm_is_taken_back)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	fake_send(panel, EV_ABS, ABS_MT_DISTANCE, 1);
	finger(panel, 0, 0, 10, 10);
	EXPECT("");
	send_report(panel, EV_ABS, ABS_MT_DISTANCE, 0);
	send_report(panel, EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_PALM);
	finger(panel, 0, 0, 20, 20);
	finger(panel, 0, -1, 0, 0);
	EXPECT("down 0 10,10; cancel 0 10,10; ");
}

TEST(a_panel_with_a_mouse_node_presses_once_in_either_order)
{
	for (int mouse_first = 0; mouse_first < 2; mouse_first++) {
		struct fake_device *panel = mouse_first ? &rig.two : &rig.one;
		struct fake_device *mouse = mouse_first ? &rig.one : &rig.two;

		plug(&rig.one, mouse_first ? MOUSE : PANEL);
		plug(&rig.two, mouse_first ? PANEL : MOUSE);
		panel->time = mouse->time += seconds(1);
		for (int i = 0; i < 2; i++) {
			tap(panel, 100, 200);
			click(mouse, 100, 200);
			panel->time = mouse->time += millis(70);
		}
		EXPECT("down 0 100,200; up 0 100,200; down 0 100,200; up 0 100,200; ");

		/* A second finger has no echo, and a node that speaks alone is heard. */
		panel->time = mouse->time += seconds(1);
		point(mouse, BTN_LEFT, 1, 300, 300);
		EXPECT("down 0 300,300; ");
		put_finger(panel, 0, 8, 300, 300);
		finger(panel, 1, 9, 310, 300);
		EXPECT("down 1 310,300; ");
		fake_unplug(panel);
		EXPECT("cancel 1 310,300; ");
		fake_unplug(mouse);
		EXPECT("cancel 0 300,300; ");
	}
}

TEST(a_twin_that_clicks_after_the_lift_is_an_echo_too)
{
	struct traits traits[] = {PANEL, MOUSE};

	traits[0].model = traits[1].model = 0x0eef0001;
	plug(&rig.one, traits[0]);
	plug(&rig.two, traits[1]);
	finger(&rig.one, 0, 0, 100, 100);
	rig.one.time = rig.two.time = millis(400);
	finger(&rig.one, 0, -1, 0, 0);
	click(&rig.two, 100, 100);
	EXPECT("down 0 100,100; up 0 100,100; ");
}

TEST(touchpads_and_remote_controls_do_not_touch)
{
	struct traits touchpad = PANEL;

	bit_put(touchpad.properties, INPUT_PROP_POINTER, true);
	bit_put(touchpad.keys, BTN_TOOL_FINGER, true);
	tap(plug(&rig.one, touchpad), 1, 1);
	plug(&rig.two, traits_with(LIST(KEY_OK, KEY_POWER, BTN_LEFT), NONE));
	send_report(&rig.two, EV_KEY, BTN_LEFT, 1);
	send_report(&rig.two, EV_KEY, KEY_OK, 1);
	EXPECT("select; ");
}

TEST(the_chain_normalises_calibrates_rotates_and_clamps_last)
{
	struct traits traits = PANEL;

	traits.axes[ABS_MT_POSITION_X] = (struct axis){true, 100, 1099};
	traits.axes[ABS_MT_POSITION_Y] = (struct axis){true, -500, 499};
	/* Swapped, with one axis inverted and the other reaching beyond its stated range. */
	rig.one.udev_calibration = "0 0.5 0 -1 0 1";
	plug(&rig.one, traits);
	rig_show((struct size){800, 400}, ROTATE_0);
	tap(&rig.one, 350, 1000);
	EXPECT("down 0 600,300; up 0 600,300; ");
	rig_show((struct size){800, 400}, ROTATE_90);
	tap(&rig.one, 350, 1000);
	tap(&rig.one, INT_MIN, INT_MAX);
	EXPECT("down 0 300,199; up 0 300,199; down 0 399,0; up 0 399,0; ");
}

TEST(settings_take_the_place_of_udevs_calibration)
{
	rig.one.udev_calibration = "0.5 0 0 0 0.5 0";
	rig_start(&(struct calibration){{1, 0, 0.1, 0, 1, 0}});
	tap(plug(&rig.one, PANEL), 200, 300);
	EXPECT("down 0 300,300; up 0 300,300; ");
}

TEST(a_udev_matrix_that_only_repeats_the_rotation_does_not_turn_twice)
{
	static const char *const turns[] = {"1 0 0 0 1 0", "0 1 0 -1 0 1", "-1 0 1 0 -1 1",
					    "0 -1 1 1 0 0"};

	for (enum rotation rotation = ROTATE_0; rotation <= ROTATE_270; rotation++) {
		struct point raw = point_rotate((struct point){100, 200}, SQUARE, rotation);

		rig.one.udev_calibration = turns[rotation];
		rig.one.time += seconds(1);
		rig_show(SQUARE, rotation);
		tap(plug(&rig.one, PANEL), raw.x, raw.y);
		EXPECT("down 0 100,200; up 0 100,200; ");
		fake_unplug(&rig.one);
		rig_turn();
	}
}

TEST(values_that_are_not_sent_again_are_remembered_from_before_the_start)
{
	rig.one.traits = PANEL;
	fake_plug(&rig.one);
	finger(&rig.one, 0, 4, 900, 900);
	finger(&rig.one, 2, 5, 123, 456);
	finger(&rig.one, 2, -1, 0, 0);
	EXPECT("");
	finger(&rig.one, 2, 0, 123, 456);
	finger(&rig.one, 0, 4, 901, 900);
	EXPECT("down 2 123,456; ");
}

TEST(a_whole_tap_in_one_read_keeps_the_kernels_times)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	panel->time = seconds(INT32_MAX - 1);
	finger(panel, 0, 0, 1, 2);
	panel->time += millis(30);
	finger(panel, 0, -1, 0, 0);
	EXPECT("down 0 1,2; up 0 1,2; ");
	assert_int_equal(rig.last_time, seconds(INT32_MAX - 1) + millis(30));
}

TEST(after_an_overflow_a_release_is_a_cancel_and_the_rest_carry_on)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	finger(panel, 0, 0, 10, 10);
	finger(panel, 1, 1, 20, 20);
	finger(panel, 2, 2, 30, 30);
	EXPECT("down 0 10,10; down 1 20,20; down 2 30,30; ");
	finger(panel, 0, -1, 0, 0);
	finger(panel, 1, 1, 25, 20);
	finger(panel, 2, 3, 35, 35);
	finger(panel, 3, 4, 40, 40);
	finger(panel, 3, -1, 0, 0);
	overflow(panel);
	EXPECT("cancel 0 10,10; cancel 2 30,30; move 1 25,20; down 2 35,35; ");
	fake_send(panel, EV_ABS, ABS_MT_SLOT, 3);
	send_report(panel, EV_ABS, ABS_MT_POSITION_X, 44);
	finger(panel, 1, -1, 0, 0);
	EXPECT("up 1 25,20; ");
}

TEST(an_overflow_cancels_on_older_panels_too)
{
	point(plug(&rig.one, MOUSE), BTN_LEFT, 1, 5, 5);
	packet(plug(&rig.two, ANONYMOUS), 700, 700);
	report(&rig.two);
	EXPECT("down 0 5,5; down 1 700,700; ");
	point(&rig.one, BTN_LEFT, 0, 6, 6);
	overflow(&rig.one);
	overflow(&rig.two);
	EXPECT("cancel 0 5,5; cancel 1 700,700; ");
}

TEST(a_resting_contact_blocks_no_other)
{
	struct fake_device *panel = plug(&rig.one, PANEL);

	finger(panel, 1, 0, 500, 500);
	panel->time += seconds(86400);
	tap(panel, 500, 500);
	EXPECT("down 1 500,500; down 0 500,500; up 0 500,500; ");
}

/* hear_contact checks that each contact lands once and ends once, and tear_down that all do. */
TEST(any_noise_gives_well_formed_contacts)
{
	static const int codes[][2] = {
		{EV_SYN, SYN_REPORT},        {EV_SYN, SYN_MT_REPORT},
		{EV_ABS, ABS_MT_SLOT},       {EV_ABS, ABS_MT_TRACKING_ID},
		{EV_ABS, ABS_MT_POSITION_X}, {EV_ABS, ABS_MT_POSITION_Y},
		{EV_KEY, BTN_LEFT},          {EV_ABS, ABS_X},
		{EV_ABS, ABS_MT_TOOL_TYPE},
	};
	struct traits kinds[] = {PANEL, MOUSE, ANONYMOUS, ANONYMOUS};
	struct event_decoder *decoders[COUNT_OF(kinds)];
	struct random random = {1};

	kinds[3].axes[ABS_MT_TRACKING_ID] = (struct axis){true, 0, 9};
	for (int i = 0; i < COUNT_OF(kinds); i++)
		decoders[i] = event_decoder_create(&kinds[i], NULL, rig.mapper);
	for (int i = 0; i < 200000; i++) {
		const int *code = codes[random_below(&random, COUNT_OF(codes))];
		struct input_event event = {.type = code[0], .code = code[1]};

		event.value = i % 97 ? random_between(&random, -2, i % 2 ? 2 : 300)
				     : (int)random_next(&random);
		if (i % 5003 == 0)
			event = (struct input_event){.type = EV_SYN, .code = SYN_DROPPED};
		event_decoder_feed(decoders[random_below(&random, COUNT_OF(kinds))], &event,
				   millis(i));
	}
	for (int i = 0; i < COUNT_OF(kinds); i++)
		event_decoder_destroy(decoders[i], millis(200000));
	assert_true(rig.heard->len > 10000);
	assert_int_equal(rig.contacts.count, 0);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(slots_come_in_order_and_the_emulated_pointer_is_ignored),
		CASE(a_panel_in_mouse_mode_works_until_it_turns_to_multi_touch),
		CASE(protocol_a_fingers_keep_their_ids_in_any_order),
		CASE(single_touch_mice_and_pens_touch_only_while_pressed),
		CASE(pressure_alone_makes_a_touch),
		CASE(a_hovering_finger_has_not_landed_and_a_palm_is_taken_back),
		CASE(a_panel_with_a_mouse_node_presses_once_in_either_order),
		CASE(a_twin_that_clicks_after_the_lift_is_an_echo_too),
		CASE(touchpads_and_remote_controls_do_not_touch),
		CASE(the_chain_normalises_calibrates_rotates_and_clamps_last),
		CASE(settings_take_the_place_of_udevs_calibration),
		CASE(a_udev_matrix_that_only_repeats_the_rotation_does_not_turn_twice),
		CASE(values_that_are_not_sent_again_are_remembered_from_before_the_start),
		CASE(a_whole_tap_in_one_read_keeps_the_kernels_times),
		CASE(after_an_overflow_a_release_is_a_cancel_and_the_rest_carry_on),
		CASE(an_overflow_cancels_on_older_panels_too),
		CASE(a_resting_contact_blocks_no_other),
		CASE(any_noise_gives_well_formed_contacts),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
