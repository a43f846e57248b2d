/* The fbdev back end, on layouts and drivers that the virtual board lacks. */
#include "base/memory.h"
#include "display/fake_card.h"
#include "display/fake_framebuffer.h"
#include "display/player.h"

#include <glib.h>

static struct fake_framebuffer framebuffer;
static struct fake_card card;

static void add_framebuffer(enum fake_paging paging)
{
	fake_framebuffer_init(&framebuffer, 32, 16, 8, 0);
	framebuffer.paging = paging;
}

static void add_card(void)
{
	fake_card_init(&card, "/dev/dri/card0");
	card.screens[0].modes[0] = fake_mode(200, 100, 60, true);
}

TEST(every_depth_and_channel_order_is_honoured)
{
	static const struct {
		int bits, red, green, blue;
		enum pixel_format format;
	} layouts[] = {
		{32, 16, 8, 0, FORMAT_XRGB8888}, {32, 0, 8, 16, FORMAT_XBGR8888},
		{24, 16, 8, 0, FORMAT_RGB888},   {24, 0, 8, 16, FORMAT_BGR888},
		{16, 11, 5, 0, FORMAT_RGB565},   {16, 0, 5, 11, FORMAT_BGR565},
	};

	for (int i = 0; i < COUNT_OF(layouts); i++) {
		machine.node_count = 0;
		fake_framebuffer_init(&framebuffer, layouts[i].bits, layouts[i].red,
				      layouts[i].green, layouts[i].blue);
		player_open(ANY);
		player_animate(millis(200));
		assert_int_equal(player.picture.format, layouts[i].format);
		assert_float_equal(player_mode()->diagonal, 21.5, 0);
		assert_shows_picture(fake_framebuffer_glass(&framebuffer));
		player_close();
	}
}

TEST(a_format_that_we_lack_is_named)
{
	fake_framebuffer_init(&framebuffer, 8, 0, 0, 0);
	player_open(ANY);
	assert_null(player_mode());
	assert_logged("/dev/fb0: unknown pixel format; ");
	assert_false(machine.graphics_mode);
}

TEST(a_driver_that_only_pretends_to_have_two_pages_is_drawn_on_directly)
{
	add_framebuffer(PAGING_PRETENDED);
	player_open(ANY);
	assert_true(machine.graphics_mode);
	assert_in_range(player_animate(seconds(1)), 59, 62);
	assert_int_equal(framebuffer.pans, 0);
	assert_shows_picture(fake_framebuffer_glass(&framebuffer));
	assert_int_equal(player_rest(seconds(10)), 0);
}

TEST(two_pages_are_panned_and_given_back)
{
	add_framebuffer(PAGING_GRANTED);
	player_open(ANY);
	player_rest(millis(100));
	for (int i = 0; i < 20; i++) {
		moment panned = framebuffer.panned_at;
		uint32_t page = framebuffer.var.yoffset;

		while (!player_animate(millis(1)))
			continue;
		assert_true(player.began - panned >= 16666);
		assert_int_equal(framebuffer.var.yoffset, 120 - page);
		assert_shows_picture(fake_framebuffer_glass(&framebuffer));
	}
	player_close();
	assert_int_equal(framebuffer.var.yres_virtual, 120);
	assert_int_equal(framebuffer.var.yoffset, 0);
}

TEST(power_off_blacks_out_and_power_on_repaints)
{
	add_framebuffer(PAGING_REFUSED);
	player_open(ANY);
	player_animate(millis(100));
	player.display->ops->set_power(player.display, false);
	assert_int_equal(framebuffer.blank, FB_BLANK_POWERDOWN);
	assert_int_equal(framebuffer.memory.bytes[0], 0);
	assert_int_equal(player_animate(seconds(1)), 0);
	player.display->ops->set_power(player.display, true);
	assert_int_equal(player_rest(seconds(1)), 1);
	assert_int_equal(framebuffer.blank, FB_BLANK_UNBLANK);
	assert_shows_picture(fake_framebuffer_glass(&framebuffer));
}

TEST(a_framebuffer_may_go_and_come_back)
{
	add_framebuffer(PAGING_GRANTED);
	player_open(ANY);
	player_animate(millis(100));
	framebuffer.node.gone = true;
	player_animate(seconds(1));
	assert_null(player_mode());
	framebuffer.node.gone = false;
	machine_announce();
	player_rest(millis(100));
	assert_shows_picture(fake_framebuffer_glass(&framebuffer));
}

TEST(a_card_that_comes_late_takes_over)
{
	add_framebuffer(PAGING_REFUSED);
	player_open(ANY);
	assert_mode(160, 120);
	add_card();
	machine_announce();
	player_rest(millis(100));
	assert_shows_picture(card.glass);
	assert_int_equal(framebuffer.node.descriptor, 0);
	assert_false(machine.graphics_mode);
}

TEST(a_card_that_is_held_or_dark_is_no_reason_for_fbdev)
{
	add_framebuffer(PAGING_REFUSED);
	add_card();
	card.other_master = true;
	player_open(ANY);
	player_rest(seconds(5));
	card.other_master = false;
	card.screens[0].connection = DRM_MODE_DISCONNECTED;
	player_rest(seconds(5));
	assert_int_equal(framebuffer.node.opens, 0);

	player_open((struct display_request){.device = "/dev/fb0"});
	assert_mode(160, 120);
}

TEST(the_survey_accepts_a_framebuffer_alone)
{
	add_framebuffer(PAGING_REFUSED);

	g_autofree char *report = player_survey(ANY, 0);

	assert_non_null(strstr(report, "/dev/fb0: fake, 160x120, 32 bits"));
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		PLAYED(every_depth_and_channel_order_is_honoured),
		PLAYED(a_format_that_we_lack_is_named),
		PLAYED(a_driver_that_only_pretends_to_have_two_pages_is_drawn_on_directly),
		PLAYED(two_pages_are_panned_and_given_back),
		PLAYED(power_off_blacks_out_and_power_on_repaints),
		PLAYED(a_framebuffer_may_go_and_come_back),
		PLAYED(a_card_that_comes_late_takes_over),
		PLAYED(a_card_that_is_held_or_dark_is_no_reason_for_fbdev),
		PLAYED(the_survey_accepts_a_framebuffer_alone),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
