/* The KMS back end, on what a real kernel under emulation cannot show. */
#include "base/memory.h"
#include "display/fake_card.h"
#include "display/player.h"
#include "support/holdings.h"

#include <drm_fourcc.h>
#include <glib.h>

#define ANY ((struct display_wishes){0})
#define SET_MODES(screen, ...) \
	memcpy((screen).modes, (drmModeModeInfo[8]){__VA_ARGS__}, sizeof(screen).modes)

static struct fake_card card, other;

static void add_card(struct fake_card *which, const char *path)
{
	fake_card_init(which, path);
	SET_MODES(which->screens[0], fake_mode(160, 120, 60, true));
}

static void add_small_card(void)
{
	add_card(&card, "/dev/dri/card0");
}

static void add_television(void)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(3840, 2160, 30, true),
		  fake_mode(1920, 1080, 120, false), fake_mode(1920, 1080, 30, false),
		  fake_mode(1920, 1080, 60, false), fake_mode(1280, 1024, 60, false),
		  fake_mode(1280, 720, 60, false));
}

static void assert_settles_on(const struct fake_card *which)
{
	player_rest(millis(100));
	assert_shows_picture(which->glass);
}

static void plug(int screen, drmModeConnection connection)
{
	card.screens[screen].connection = connection;
	machine_announce();
	player_rest(millis(100));
}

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

TEST(a_4k_television_gets_1080p_at_60_unless_asked)
{
	add_television();
	player_open(ANY);
	assert_mode(1920, 1080);
	assert_int_equal(card.mode.clock, fake_mode(1920, 1080, 60, false).clock);
	player_open((struct display_wishes){.size = {3840, 2160}});
	assert_mode(3840, 2160);
	player_open((struct display_wishes){.size = {1000, 700}});
	assert_mode(1920, 1080);
	assert_logged("HDMI-A-1 cannot show 1000x700");
}

TEST(a_smaller_mode_of_the_same_shape_follows_a_refusal)
{
	add_television();
	card.memory_limit = 12 << 20;
	player_open(ANY);
	assert_mode(1280, 720);
	machine_announce();
	assert_settles_on(&card);
	assert_int_equal(card.mode_sets, 1);

	card.memory_limit = 0;
	card.widest = 1280;
	player_open(ANY);
	assert_mode(1280, 720);
}

TEST(a_card_that_refuses_every_mode_is_tried_again)
{
	add_small_card();
	card.memory_limit = 1;
	player_open(ANY);
	assert_null(player_mode());
	assert_logged("no mode can be set");
	card.memory_limit = 0;
	player_rest(seconds(6));
	assert_settles_on(&card);
}

TEST(odd_mode_lists_get_a_sensible_choice)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(1920, 1080, 60, false),
		  fake_mode(1366, 768, 60, true));
	player_open(ANY);
	assert_mode(1366, 768);
	SET_MODES(card.screens[0], fake_mode(640, 480, 60, false), fake_mode(1024, 768, 60, false));
	player_open(ANY);
	assert_mode(1024, 768);
	SET_MODES(card.screens[0], fake_mode(2560, 1600, 60, true), fake_mode(8, 1, 60, false));
	player_open(ANY);
	assert_mode(2560, 1600);
	SET_MODES(card.screens[0], fake_mode(1920, 1080, 30, true),
		  fake_mode(1280, 720, 60, false));
	card.screens[0].modes[0].flags = DRM_MODE_FLAG_INTERLACE;
	player_open(ANY);
	assert_mode(1280, 720);
}

TEST(a_screen_without_modes_is_waited_for)
{
	add_small_card();
	card.screens[0].modes[0].clock = 0;
	player_open(ANY);
	assert_null(player_mode());
	SET_MODES(card.screens[0], fake_mode(160, 120, 60, true));
	player_rest(seconds(1));
	assert_settles_on(&card);
}

TEST(only_a_real_size_is_believed)
{
	static const struct size sizes[][2] = {
		{{154, 86}, {154, 86}}, {{0, 0}, {0, 0}},      {{16, 9}, {0, 0}},
		{{160, 90}, {0, 0}},    {{1600, 900}, {0, 0}}, {{476, 0}, {0, 0}},
	};

	add_small_card();
	for (int i = 0; i < COUNT_OF(sizes); i++) {
		card.screens[0].millimetres = sizes[i][0];
		player_open(ANY);
		assert_true(size_equal(player_mode()->millimetres, sizes[i][1]));
	}
}

TEST(a_television_that_wakes_without_its_edid_keeps_its_mode)
{
	add_small_card();
	card.screens[0].millimetres = (struct size){400, 300};
	player_open(ANY);
	player_animate(millis(100));
	plug(0, DRM_MODE_DISCONNECTED);
	assert_null(player_mode());
	assert_int_equal(player_animate(seconds(5)), 0);

	SET_MODES(card.screens[0], fake_mode(1024, 768, 60, false));
	card.screens[0].millimetres = (struct size){0, 0};
	plug(0, DRM_MODE_CONNECTED);
	assert_mode(160, 120);
	assert_int_equal(player_mode()->millimetres.width, 400);
	assert_int_equal(card.mode_sets, 2);
	assert_settles_on(&card);

	/* The probes end, even if the EDID never comes. */
	player_rest(seconds(60));
	card.probes = 0;
	player_rest(seconds(600));
	assert_int_equal(card.probes, 0);
	assert_int_equal(card.mode_sets, 2);
}

TEST(a_late_edid_ends_on_the_native_mode_without_an_event)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(1024, 768, 60, false));
	player_open(ANY);
	player_rest(seconds(5));
	assert_mode(1024, 768);
	SET_MODES(card.screens[0], fake_mode(1280, 720, 60, true), fake_mode(1024, 768, 60, false));
	player_rest(seconds(5));
	assert_mode(1280, 720);
	assert_settles_on(&card);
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

TEST(the_card_with_a_screen_is_chosen_and_the_others_closed)
{
	static struct fake_card renderer;

	fake_card_init(&renderer, "/dev/dri/card0");
	renderer.screens[0].type = 0;
	add_card(&card, "/dev/dri/card1");
	card.screens[0].connection = DRM_MODE_DISCONNECTED;
	add_card(&other, "/dev/dri/card2");
	other.screens[0].type = DRM_MODE_CONNECTOR_DSI;
	player_open(ANY);
	assert_settles_on(&other);
	assert_false(renderer.node.descriptor || card.node.descriptor);

	plug(0, DRM_MODE_CONNECTED);
	assert_settles_on(&other);
	player_open((struct display_wishes){.connector = "dsi-1"});
	assert_settles_on(&other);
	player_open((struct display_wishes){.device = "/dev/dri/card2"});
	assert_settles_on(&other);
	player_open((struct display_wishes){.connector = "DP-1"});
	assert_logged("no screen is connected to DP-1");
}

TEST(the_picture_follows_a_cable_to_another_socket)
{
	add_small_card();
	card.screens[1] = card.screens[0];
	card.screens[1].connection = DRM_MODE_DISCONNECTED;
	player_open(ANY);
	plug(0, DRM_MODE_DISCONNECTED);
	plug(1, DRM_MODE_CONNECTED);
	assert_int_equal(card.state.of[ID_CONNECTOR + 1][P_CRTC_ID], ID_CRTC);
	assert_settles_on(&card);
}

TEST(the_real_driver_takes_over_from_the_boot_one)
{
	add_small_card();
	add_card(&other, "/dev/dri/card1");
	other.node.gone = true;
	player_open(ANY);
	player_animate(millis(100));
	card.node.gone = true;
	player_animate(seconds(3));
	assert_null(player_mode());
	other.node.gone = false;
	machine_announce();
	assert_settles_on(&other);
}

TEST(another_master_is_waited_for_and_named_once)
{
	add_small_card();
	card.other_master = true;
	player_open(ANY);
	player_rest(seconds(10));
	assert_null(player_mode());
	assert_logged("another program");
	assert_ptr_equal(strchr(machine.log, '\n'), strrchr(machine.log, '\n'));
	card.other_master = false;
	player_rest(millis(500));
	assert_settles_on(&card);
}

TEST(no_permission_fails_unless_udev_has_yet_to_grant_it)
{
	struct error error;

	add_small_card();
	card.node.denied = true;
	assert_null(display_open_console(player.poller, &ANY, &error));
	assert_non_null(strstr(error.message, "/dev/dri/card0: permission denied; "));

	card.node.awaits_udev = true;
	player_open(ANY);
	card.node.denied = false;
	player_rest(millis(500));
	assert_settles_on(&card);
}

TEST(the_format_comes_from_the_plane)
{
	add_small_card();
	player_open(ANY);
	assert_settles_on(&card);
	assert_int_equal(player.picture.format, FORMAT_XRGB8888);
	player_open((struct display_wishes){.rgb565 = true});
	assert_settles_on(&card);
	assert_int_equal(player.picture.format, FORMAT_RGB565);
	memcpy(card.formats, (uint32_t[4]){DRM_FORMAT_XBGR8888}, sizeof card.formats);
	player_open((struct display_wishes){.rgb565 = true});
	assert_settles_on(&card);
	assert_int_equal(player.picture.format, FORMAT_XBGR8888);
}

TEST(an_spi_panel_gets_16_bits_and_a_sane_rate)
{
	add_small_card();
	memcpy(card.formats, (uint32_t[4]){DRM_FORMAT_RGB565, DRM_FORMAT_XRGB8888},
	       sizeof card.formats);
	card.screens[0].modes[0].clock = 1;
	card.no_blank = true;
	player_open(ANY);
	assert_in_range(player_animate(seconds(1)), 59, 62);
	assert_int_equal(player.picture.format, FORMAT_RGB565);
	assert_settles_on(&card);
}

TEST(panel_orientation_becomes_a_clockwise_turn)
{
	static const enum rotation turns[] = {ROTATE_0, ROTATE_180, ROTATE_270, ROTATE_90};

	add_small_card();
	for (int i = 0; i < COUNT_OF(turns); i++) {
		card.state.of[ID_CONNECTOR][P_ORIENTATION] = i;
		player_open(ANY);
		assert_int_equal(player_mode()->orientation, turns[i]);
	}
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

static void assert_survey(struct display_wishes wishes, int problems, const char *words)
{
	g_autofree char *report = player_survey(wishes, problems);

	if (!strstr(report, words))
		fail_msg("no \"%s\" in: %s", words, report);
}

TEST(the_survey_lists_modes_and_gives_each_problem_a_remedy)
{
	assert_survey(ANY, 1, "dtoverlay=vc4-kms-v3d");
	add_television();
	assert_survey(ANY, 0, "HDMI-A-1: connected");
	assert_survey(ANY, 0, "  1920x1080@60 1920x1080@120 ");
	assert_survey((struct display_wishes){.size = {1000, 700}}, 1, "no 1000x700 mode; set");
	assert_survey((struct display_wishes){.connector = "DSI-1"}, 1,
		      "to DSI-1; set `connector`");
	assert_survey((struct display_wishes){.device = "/dev/fb3"}, 1,
		      "/dev/fb3 is no display; set");
	card.other_master = true;
	assert_survey(ANY, 1, "held by another program");
	card.other_master = false;
	card.screens[0].connection = DRM_MODE_DISCONNECTED;
	assert_survey(ANY, 1, "check its cable");
	card.node.denied = true;
	assert_survey(ANY, 1, "permission denied; ");
	assert_int_equal(card.mode_sets, 0);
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
		PLAYED(a_4k_television_gets_1080p_at_60_unless_asked),
		PLAYED(a_smaller_mode_of_the_same_shape_follows_a_refusal),
		PLAYED(a_card_that_refuses_every_mode_is_tried_again),
		PLAYED(odd_mode_lists_get_a_sensible_choice),
		PLAYED(a_screen_without_modes_is_waited_for),
		PLAYED(only_a_real_size_is_believed),
		PLAYED(a_television_that_wakes_without_its_edid_keeps_its_mode),
		PLAYED(a_late_edid_ends_on_the_native_mode_without_an_event),
		PLAYED(a_bad_link_gets_its_mode_set_again_even_in_mid_flip),
		PLAYED(the_card_with_a_screen_is_chosen_and_the_others_closed),
		PLAYED(the_picture_follows_a_cable_to_another_socket),
		PLAYED(the_real_driver_takes_over_from_the_boot_one),
		PLAYED(another_master_is_waited_for_and_named_once),
		PLAYED(no_permission_fails_unless_udev_has_yet_to_grant_it),
		PLAYED(the_format_comes_from_the_plane),
		PLAYED(an_spi_panel_gets_16_bits_and_a_sane_rate),
		PLAYED(panel_orientation_becomes_a_clockwise_turn),
		PLAYED(a_screen_stays_off_through_hotplugs_and_wakes_with_its_picture),
		PLAYED(the_picture_survives_any_run_of_faults),
		PLAYED(a_hundred_losses_of_the_card_and_of_the_cable_leak_nothing),
		PLAYED(the_survey_lists_modes_and_gives_each_problem_a_remedy),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
