/* Which card, connector, mode and format the KMS back end chooses, as screens come and go. */
#include "base/memory.h"
#include "display/cards.h"

#include <drm_fourcc.h>
#include <glib.h>

static void add_television(void)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(3840, 2160, 30, true),
		  fake_mode(1920, 1080, 120, false), fake_mode(1920, 1080, 30, false),
		  fake_mode(1920, 1080, 60, false), fake_mode(1280, 1024, 60, false),
		  fake_mode(1280, 720, 60, false));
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
		PLAYED(a_4k_television_gets_1080p_at_60_unless_asked),
		PLAYED(a_smaller_mode_of_the_same_shape_follows_a_refusal),
		PLAYED(a_card_that_refuses_every_mode_is_tried_again),
		PLAYED(odd_mode_lists_get_a_sensible_choice),
		PLAYED(a_screen_without_modes_is_waited_for),
		PLAYED(only_a_real_size_is_believed),
		PLAYED(a_television_that_wakes_without_its_edid_keeps_its_mode),
		PLAYED(a_late_edid_ends_on_the_native_mode_without_an_event),
		PLAYED(the_card_with_a_screen_is_chosen_and_the_others_closed),
		PLAYED(the_picture_follows_a_cable_to_another_socket),
		PLAYED(the_real_driver_takes_over_from_the_boot_one),
		PLAYED(another_master_is_waited_for_and_named_once),
		PLAYED(no_permission_fails_unless_udev_has_yet_to_grant_it),
		PLAYED(the_format_comes_from_the_plane),
		PLAYED(an_spi_panel_gets_16_bits_and_a_sane_rate),
		PLAYED(panel_orientation_becomes_a_clockwise_turn),
		PLAYED(the_survey_lists_modes_and_gives_each_problem_a_remedy),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
