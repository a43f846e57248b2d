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
	player_open((struct display_request){.size = {3840, 2160}});
	assert_mode(3840, 2160);
	player_open((struct display_request){.size = {1000, 700}});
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

TEST(a_fallback_keeps_the_panels_shape_and_a_sensible_size)
{
	static const struct {
		struct size native, chosen, others[4];
	} cases[] = {
		{{1920, 1200}, {1920, 1200}, {{640, 480}}},
		{{1920, 1200}, {1920, 1200}, {{1920, 1080}, {1600, 1200}, {640, 400}}},
		{{1920, 1200}, {1680, 1050}, {{1920, 1080}, {1680, 1050}, {1280, 800}}},
		{{2560, 1440}, {2560, 1440}, {{1280, 1024}, {1024, 768}, {640, 360}}},
		{{2560, 1440}, {1920, 1080}, {{1920, 1200}, {1920, 1080}, {1280, 720}}},
		{{3440, 1440}, {2560, 1080}, {{1920, 1080}, {2560, 1080}}},
		{{3840, 2160}, {3840, 2160}, {{640, 480}, {800, 600}}},
		{{1024, 600}, {1024, 600}, {{1920, 1080}, {1280, 720}}},
	};

	add_small_card();
	for (int i = 0; i < COUNT_OF(cases); i++) {
		const struct size *others = cases[i].others;

		SET_MODES(card.screens[0],
			  fake_mode(cases[i].native.width, cases[i].native.height, 60, true));
		for (int j = 0; others[j].width; j++)
			card.screens[0].modes[j + 1] =
				fake_mode(others[j].width, others[j].height, 60, false);
		player_open(ANY);
		assert_mode(cases[i].chosen.width, cases[i].chosen.height);
	}
}

TEST(a_native_mode_that_the_driver_drops_still_gives_the_shape)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(1024, 768, 60, false));
	player_open(ANY);
	SET_MODES(card.screens[0], fake_mode(1920, 1080, 60, false),
		  fake_mode(1280, 1024, 60, false), fake_mode(1360, 768, 60, false),
		  fake_mode(1280, 720, 60, false), fake_mode(1024, 768, 60, false));
	fake_edid(&card.screens[0], (struct size){1366, 768}, 0, 0);
	player_rest(seconds(2));
	assert_mode(1360, 768);

	add_card(&other, "/dev/dri/card1");
	SET_MODES(other.screens[0], fake_mode(1280, 1024, 60, false),
		  fake_mode(1360, 768, 60, false));
	other.screens[0].millimetres = (struct size){410, 230};
	player_open((struct display_request){.device = "/dev/dri/card1"});
	assert_mode(1360, 768);
}

static drmModeModeInfo from_kernel_option(drmModeModeInfo mode)
{
	mode.type |= DRM_MODE_TYPE_USERDEF;
	return mode;
}

TEST(the_kernels_video_option_gives_way_only_to_a_size)
{
	add_small_card();
	SET_MODES(card.screens[0], fake_mode(1024, 768, 60, false), fake_mode(800, 600, 60, false),
		  from_kernel_option(fake_mode(1024, 600, 60, false)));
	player_open(ANY);
	assert_mode(1024, 600);
	assert_float_equal(player_mode()->diagonal, 7, 0);
	player_open((struct display_request){.size = {800, 600}});
	assert_mode(800, 600);
	card.screens[0].modes[0] = fake_mode(1920, 1080, 60, true);
	player_open(ANY);
	assert_mode(1024, 600);

	/* As a Pi's firmware writes it, unasked. */
	SET_MODES(card.screens[0], from_kernel_option(fake_mode(3840, 2160, 30, true)),
		  fake_mode(1920, 1080, 60, false));
	player_open(ANY);
	assert_mode(1920, 1080);
}

TEST(only_a_plausible_size_is_believed)
{
	static const struct {
		struct size pixels, millimetres;
		double inches;
	} cases[] = {
		/* True, if rounded or given on its side. */
		{{800, 480}, {154, 86}, 6.9},
		{{1024, 600}, {150, 100}, 7.1},
		{{1024, 600}, {220, 130}, 10.1},
		{{720, 1280}, {155, 87}, 7},
		{{1024, 768}, {300, 230}, 14.9},
		{{1366, 768}, {700, 390}, 31.5},
		{{1920, 1080}, {1430, 800}, 64.5},
		{{1920, 360}, {920, 170}, 36.8},
		/* Not true. */
		{{1024, 600}, {800, 450}, 7},
		{{1024, 600}, {255, 255}, 7},
		{{1024, 600}, {410, 260}, 7},
		{{600, 1024}, {480, 270}, 7},
		{{1024, 600}, {270, 158}, 7},
		{{800, 480}, {700, 390}, 7},
		{{1280, 800}, {800, 450}, 10.1},
		{{480, 320}, {0, 0}, 3.5},
		{{1920, 1080}, {255, 255}, 21.5},
		{{1920, 1080}, {16, 9}, 21.5},
		{{1920, 1080}, {50, 30}, 21.5},
		{{1920, 1080}, {160, 90}, 21.5},
		{{1920, 1080}, {1600, 900}, 21.5},
		{{1920, 1080}, {476, 0}, 21.5},
	};

	add_small_card();
	for (int i = 0; i < COUNT_OF(cases); i++) {
		SET_MODES(card.screens[0],
			  fake_mode(cases[i].pixels.width, cases[i].pixels.height, 60, true));
		card.screens[0].millimetres = cases[i].millimetres;
		player_open(ANY);
		assert_float_equal(player_mode()->diagonal, cases[i].inches, 0.06);
	}
}

TEST(the_edid_says_whether_the_lit_connector_takes_sound)
{
	static const struct {
		uint8_t flags, data;
		bool takes_sound;
	} cases[] = {{0x40, 0, true}, {0, 0x23, true}, {0xb0, 0x43, false}};

	add_small_card();
	card.screens[1] = card.screens[0];
	card.screens[0].connection = DRM_MODE_DISCONNECTED;
	for (int i = 0; i < COUNT_OF(cases); i++) {
		fake_edid(&card.screens[1], (struct size){160, 120}, cases[i].flags, cases[i].data);
		player_open(ANY);

		struct screen_link link = player_mode()->link;

		assert_string_equal(link.connector, "HDMI-A-2");
		assert_int_equal(link.takes_sound, cases[i].takes_sound);
		player_close();
		free(player_survey(ANY, 0));
		assert_true(screen_link_equal(&player.surveyed, &link));
	}
}

TEST(a_signal_that_began_before_the_edid_is_restarted_to_carry_sound)
{
	add_small_card();
	SET_MODES(card.screens[0], from_kernel_option(fake_mode(160, 120, 60, false)));
	player_open(ANY);
	for (int morning = 0; morning < 2; morning++) {
		player_rest(seconds(1));
		assert_false(card.sends_hdmi || player_mode()->link.takes_sound);
		fake_edid(&card.screens[0], (struct size){160, 120}, 0x40, 0);
		player_rest(seconds(5));
		assert_true(card.sends_hdmi && player_mode()->link.takes_sound);
		assert_settles_on(&card);

		player.display->ops->set_power(player.display, false);
		memset(card.screens[0].edid, 0, sizeof card.screens[0].edid);
		player.display->ops->set_power(player.display, true);
	}
}

TEST(displayports_stand_in_mode_is_not_taken_for_the_screens_own)
{
	add_small_card();
	card.screens[0].type = DRM_MODE_CONNECTOR_DisplayPort;
	SET_MODES(card.screens[0], fake_mode(640, 480, 60, true), fake_mode(1024, 768, 60, false));
	player_open(ANY);
	SET_MODES(card.screens[0], fake_mode(1280, 720, 60, true));
	fake_edid(&card.screens[0], (struct size){1280, 720}, 0, 0);
	player_rest(seconds(2));
	assert_mode(1280, 720);
}

TEST(a_television_that_wakes_without_its_edid_keeps_its_mode)
{
	add_small_card();
	card.screens[0].millimetres = (struct size){40, 30};
	player_open(ANY);
	player_animate(millis(100));
	plug(0, DRM_MODE_DISCONNECTED);
	assert_null(player_mode());
	assert_int_equal(player_animate(seconds(5)), 0);

	SET_MODES(card.screens[0], fake_mode(1024, 768, 60, false));
	card.screens[0].millimetres = (struct size){0, 0};
	plug(0, DRM_MODE_CONNECTED);
	assert_mode(160, 120);
	assert_float_equal(player_mode()->diagonal, 1.97, 0.01);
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
	player_open((struct display_request){.connector = "dsi-1"});
	assert_settles_on(&other);
	player_open((struct display_request){.device = "/dev/dri/card2"});
	assert_settles_on(&other);
	player_open((struct display_request){.connector = "DP-1"});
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
	player_open((struct display_request){.rgb565 = true});
	assert_settles_on(&card);
	assert_int_equal(player.picture.format, FORMAT_RGB565);
	memcpy(card.formats, (uint32_t[4]){DRM_FORMAT_XBGR8888}, sizeof card.formats);
	player_open((struct display_request){.rgb565 = true});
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

static void assert_survey(struct display_request request, int problems, const char *words)
{
	g_autofree char *report = player_survey(request, problems);

	if (!strstr(report, words))
		fail_msg("no \"%s\" in: %s", words, report);
}

TEST(the_survey_lists_modes_and_gives_each_problem_a_remedy)
{
	assert_survey(ANY, 1, "dtoverlay=vc4-kms-v3d");
	add_television();
	assert_survey(ANY, 0, "HDMI-A-1: connected");
	assert_survey(ANY, 0, "  1920x1080@60 1920x1080@120 ");
	assert_survey((struct display_request){.size = {1000, 700}}, 1, "no 1000x700 mode; set");
	assert_survey((struct display_request){.connector = "DSI-1"}, 1,
		      "to DSI-1; set `connector`");
	assert_survey((struct display_request){.device = "/dev/fb3"}, 1,
		      "/dev/fb3 is no display; set");
	card.screens[0].millimetres = (struct size){255, 255};
	assert_survey(ANY, 0, "it claims 255x255 mm, which is implausible for 3840x2160");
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
		PLAYED(a_fallback_keeps_the_panels_shape_and_a_sensible_size),
		PLAYED(a_native_mode_that_the_driver_drops_still_gives_the_shape),
		PLAYED(the_kernels_video_option_gives_way_only_to_a_size),
		PLAYED(only_a_plausible_size_is_believed),
		PLAYED(the_edid_says_whether_the_lit_connector_takes_sound),
		PLAYED(a_signal_that_began_before_the_edid_is_restarted_to_carry_sound),
		PLAYED(displayports_stand_in_mode_is_not_taken_for_the_screens_own),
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
