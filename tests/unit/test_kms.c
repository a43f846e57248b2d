/* How the KMS back end flips, under faults that a real kernel under emulation cannot show. */
#include "display/cards.h"
#include "support/holdings.h"

#include <glib.h>

TEST(flips_send_only_the_clips_and_keep_every_buffer_whole)
{
	add_small_card();
	player_open(ANY);
	player_animate(millis(100));
	card.pixels_sent = 0;

	int frames = player_animate(seconds(1));

	assert_in_range(frames, 59, 61);
	assert_settles_on(&card);
	assert_int_equal(card.pixels_sent, frames * 8 * 8);
	assert_int_equal(fake_card_buffer_count(&card), 2);
	assert_int_equal(card.flipped_at / 100, player.promised / 100);
	assert_int_equal(card.mode_sets, 1);
}

TEST(a_still_screen_is_left_alone)
{
	add_small_card();
	player_open(ANY);
	assert_int_equal(player_rest(seconds(2)), 1);
	card.probes = machine.wakes = 0;
	assert_int_equal(player_rest(seconds(600)), 0);
	assert_int_equal(machine.wakes, 1);
	assert_int_equal(card.probes, 0);
	assert_string_equal(machine.log, "");
}

TEST(a_card_without_blanks_is_paced_by_timer)
{
	add_small_card();
	card.no_blank = true;
	player_open(ANY);
	assert_in_range(player_animate(seconds(2)), 119, 122);
	assert_settles_on(&card);
}

TEST(slow_frames_get_a_third_buffer_and_stay_well_above_30)
{
	add_small_card();
	player_open(ANY);
	player.cost = millis(18);
	assert_in_range(player_animate(seconds(2)), 104, 112);
	assert_int_equal(fake_card_buffer_count(&card), 3);

	/* Light frames go back to showing at the very next refresh. */
	player.cost = millis(1);
	player_animate(seconds(1));
	assert_settles_on(&card);
	assert_true(card.flipped_at - player.began < millis(17));
}

TEST(slow_frames_manage_without_room_for_a_third_buffer)
{
	add_small_card();
	card.memory_limit = 160 * 120 * 4 * 5 / 2;
	player_open(ANY);
	player.cost = millis(18);
	assert_in_range(player_animate(seconds(1)), 29, 31);
	assert_settles_on(&card);
}

TEST(a_busy_card_loses_no_damage)
{
	add_small_card();
	player_open(ANY);
	player_rest(millis(100));
	player_animate(1);
	player_rest(millis(100));
	card.busy_flips = 5;
	player_animate(1);
	assert_settles_on(&card);
	assert_int_equal(card.busy_flips, 0);
	assert_int_equal(card.mode_sets, 1);
}

TEST(a_card_that_stays_busy_or_loses_an_event_is_reset)
{
	add_small_card();
	player_open(ANY);
	card.lose_next_event = true;
	player_animate(millis(1500));
	assert_logged("never completed");
	assert_int_equal(card.node.opens, 2);
	assert_settles_on(&card);

	card.busy_flips = 300;
	player_animate(seconds(2));
	assert_int_equal(card.node.opens, 3);
	assert_settles_on(&card);
}

TEST(legacy_cards_flip_and_set_the_mode_when_they_cannot)
{
	add_small_card();
	card.legacy = true;
	player_open(ANY);
	assert_in_range(player_animate(seconds(1)), 59, 62);
	assert_int_equal(card.mode_sets, 1);

	card.unbound = true;
	player_animate(millis(100));
	assert_int_equal(card.mode_sets, 2);
	assert_settles_on(&card);

	card.cannot_flip = true;
	assert_in_range(player_animate(seconds(1)), 59, 70);
	assert_settles_on(&card);
	assert_int_equal(card.node.opens, 1);
}

TEST(what_the_last_master_left_is_cleared_and_the_console_comes_back)
{
	for (int legacy = 0; legacy < 2; legacy++) {
		machine_reset();
		add_small_card();
		card.legacy = legacy;
		player_open(ANY);
		assert_int_equal(card.state.of[ID_CURSOR][P_CRTC_ID], 0);
		assert_int_equal(card.state.of[ID_PRIMARY][P_ROTATION], DRM_MODE_ROTATE_0);
		player_close();
		assert_int_equal(card.state.of[ID_PRIMARY][P_FB_ID], ID_CONSOLE_BUFFER);
		assert_int_equal(card.mode.hdisplay, 640);
	}
}

TEST(a_bad_link_gets_its_mode_set_again_even_in_mid_flip)
{
	add_small_card();
	player_open(ANY);
	player_animate(millis(108));
	assert_non_null(card.pending);
	card.state.of[ID_CONNECTOR][P_LINK_STATUS] = DRM_MODE_LINK_STATUS_BAD;
	machine_announce();
	player_animate(millis(100));
	assert_int_equal(card.state.of[ID_CONNECTOR][P_LINK_STATUS], DRM_MODE_LINK_STATUS_GOOD);
	assert_int_equal(card.mode_sets, 2);
	assert_settles_on(&card);
}

TEST(a_screen_stays_off_through_hotplugs_and_wakes_with_its_picture)
{
	add_small_card();
	player_open(ANY);
	player_animate(millis(108));
	player.display->ops->set_power(player.display, false);
	plug(0, DRM_MODE_DISCONNECTED);
	plug(0, DRM_MODE_CONNECTED);
	assert_int_equal(player_animate(seconds(3600)), 0);
	assert_int_equal(card.state.of[ID_CONNECTOR][P_DPMS], DRM_MODE_DPMS_OFF);
	assert_int_equal(card.mode_sets, 1);

	player.display->ops->set_power(player.display, true);
	assert_settles_on(&card);
	assert_in_range(player_animate(seconds(1)), 59, 62);
}

/* The fake checks every flip; this throws at it whatever may happen, in any order. */
TEST(the_picture_survives_any_run_of_faults)
{
	struct random random = {1};

	add_small_card();
	player_open(ANY);
	for (int step = 0; step < 1500; step++) {
		uint64_t choice = random_next(&random);
		bool bad = (choice >> 8) % 3 == 0;

		player.cost = millis(1 + (choice >> 16) % 25);
		if (choice % 8 == 0)
			card.screens[0].connection =
				bad ? DRM_MODE_DISCONNECTED : DRM_MODE_CONNECTED;
		else if (choice % 8 == 1)
			player.display->ops->set_power(player.display, !bad);
		else if (choice % 8 == 2)
			card.busy_flips = 3;
		else if (choice % 8 == 3)
			card.lose_next_event = bad;
		else if (choice % 8 == 4)
			card.screens[0].modes[0] = fake_mode(bad ? 96 : 160, 120, 60, true);
		if (choice >> 24 & 1)
			machine_announce();
		player_animate(millis((choice >> 32) % 120));
	}
	player.display->ops->set_power(player.display, true);
	plug(0, DRM_MODE_CONNECTED);
	player_rest(seconds(3));
	assert_settles_on(&card);
	assert_true(card.flips > 500);
}

static void lose_and_regain(bool whole_card)
{
	player_animate(millis(50));
	card.node.gone = whole_card;
	plug(0, DRM_MODE_DISCONNECTED);
	player_animate(seconds(3));
	card.node.gone = false;
	plug(0, DRM_MODE_CONNECTED);
	player_rest(seconds(10));
	assert_settles_on(&card);
	machine.log[0] = '\0';
}

TEST(a_hundred_losses_of_the_card_and_of_the_cable_leak_nothing)
{
	add_small_card();
	player_open(ANY);
	lose_and_regain(true);
	lose_and_regain(false);

	struct holdings before = holdings_now();

	for (int i = 0; i < 200; i++)
		lose_and_regain(i % 2 == 0);
	assert_true(card.node.opens > 100);
	assert_holdings(before);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		PLAYED(flips_send_only_the_clips_and_keep_every_buffer_whole),
		PLAYED(a_still_screen_is_left_alone),
		PLAYED(a_card_without_blanks_is_paced_by_timer),
		PLAYED(slow_frames_get_a_third_buffer_and_stay_well_above_30),
		PLAYED(slow_frames_manage_without_room_for_a_third_buffer),
		PLAYED(a_busy_card_loses_no_damage),
		PLAYED(a_card_that_stays_busy_or_loses_an_event_is_reset),
		PLAYED(legacy_cards_flip_and_set_the_mode_when_they_cannot),
		PLAYED(what_the_last_master_left_is_cleared_and_the_console_comes_back),
		PLAYED(a_bad_link_gets_its_mode_set_again_even_in_mid_flip),
		PLAYED(a_screen_stays_off_through_hotplugs_and_wakes_with_its_picture),
		PLAYED(the_picture_survives_any_run_of_faults),
		PLAYED(a_hundred_losses_of_the_card_and_of_the_cable_leak_nothing),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
