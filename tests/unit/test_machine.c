/* kiosk.ini, and the clock that opening hours depend on. */
#include "base/memory.h"
#include "cli/machine.h"
#include "platform/wall_clock.h"
#include "support/scratch.h"
#include "support/test.h"

#include <sys/stat.h>
#include <unistd.h>

static char *folder;
static struct options options;
static struct machine machine;

static void put(const char *name, const char *text)
{
	g_autofree char *path = g_build_filename(folder, name, NULL);
	g_autofree char *parent = g_path_get_dirname(path);

	g_mkdir_with_parents(parent, 0700);
	assert_true(g_file_set_contents(path, text, -1, NULL));
}

static void read_ini(const char *text)
{
	if (text)
		put("kiosk.ini", text);
	machine_finish(&machine);
	machine_init(&machine, &options);
}

static int set_up(void **state)
{
	(void)state;
	folder = scratch_create();
	options = (struct options){0};
	snprintf(options.settings, sizeof options.settings, "%s/kiosk.ini", folder);
	machine_init(&machine, &options);
	return 0;
}

static int tear_down(void **state)
{
	(void)state;
	machine_finish(&machine);
	scratch_destroy(folder);
	return 0;
}

TEST(every_key_is_read_and_options_win)
{
	options.has_rotation = true;
	options.rotation = ROTATE_180;
	read_ini(
		"[kiosk]\nformat = 1\nconnector = DSI-1\ndevice = /dev/fb1\nsize = 1280 × 720\n"
		"rgb565 = yes\nrotation = 90\ndiagonal = 10.1\ncalibration = 0 1 0 -1 0 1\n"
		"sound = hw:1\nvolume = 40\nvolume_cap = 60\nexhibit = coast\ntrust_clock = yes\n");

	g_autofree char *exhibit = machine_exhibit(&machine);
	g_autofree char *beside = g_build_filename(folder, "coast", NULL);

	assert_int_equal(machine.problems->len, 0);
	assert_string_equal(machine.live.request.connector, "DSI-1");
	assert_string_equal(machine.live.request.device, "/dev/fb1");
	assert_true(size_equal(machine.live.request.size, (struct size){1280, 720}));
	assert_true(machine.live.request.rgb565 && machine.live.trust_clock);
	assert_int_equal(machine.live.rotation, ROTATE_180);
	assert_float_equal(machine.live.diagonal, 10.1, 1e-6);
	assert_true(calibration_is_rotation(&machine.live.calibration, ROTATE_90));
	assert_string_equal(machine.live.sound_device, "hw:1");
	assert_true(machine.volume == 40 && machine.volume_cap == 60);
	assert_string_equal(exhibit, beside);
	assert_false(machine.has_hours);
}

TEST(quotation_marks_are_no_part_of_a_value)
{
	read_ini("connector = \"DSI-1\"\nrotation = '90'\nhours = “9:30-17:00”\n"
		 "exhibit = \"/srv/room # 2\"\n");

	g_autofree char *exhibit = machine_exhibit(&machine);

	assert_int_equal(machine.problems->len, 0);
	assert_string_equal(machine.live.request.connector, "DSI-1");
	assert_int_equal(machine.live.rotation, ROTATE_90);
	assert_true(machine.has_hours);
	assert_string_equal(exhibit, "/srv/room # 2");
}

static void assert_day(int day, int opens, int closes)
{
	assert_int_equal(machine.hours.days[day].opens, opens);
	assert_int_equal(machine.hours.days[day].closes, closes);
}

TEST(an_empty_sound_device_leaves_the_choice_to_the_kiosk)
{
	read_ini("sound = \"\"\n");
	assert_null(machine.live.sound_device);
}

TEST(a_day_overrides_the_usual_hours)
{
	read_ini("hours = 9:30 – 17:00\nMonday = Closed\nfriday = 20h00 to 02h00\n");
	assert_day(0, 570, 1020);
	assert_day(1, 0, 0);
	assert_day(5, 1200, 120);
	read_ini("monday = closed\n");
	assert_true(machine.has_hours);
	assert_day(2, 0, 1440);
}

TEST(a_mistake_names_its_line_and_keeps_the_default)
{
	static const char *const mistakes[] = {
		"rotation = 45",
		"size = 800x9",
		"hours = 9-5",
		"hours = 10:00-10:00",
		"hours = 25:00-26:00",
		"calibration = 1 0 0 0 1",
		"calibration = 0 0 0 0 0 0",
		"calibration = nan 0 0 0 1 0",
		"rotate = 90",
		"connector = DSI-1 ; the small one",
		"sound = hw:1 # the amplifier",
		"calibration = 1,0 0 0 0 1,0 0",
	};

	for (int i = 0; i < COUNT_OF(mistakes); i++) {
		g_autofree char *text = g_strconcat("volume = 5\n", mistakes[i], NULL);

		read_ini(text);
		assert_int_equal(machine.problems->len, 1);
		assert_non_null(strstr(machine.problems->pdata[0], "kiosk.ini:2: "));
		assert_false(machine.live.has_rotation || machine.live.has_calibration ||
			     machine.has_hours || machine.live.request.size.width);
		assert_int_equal(machine.volume, 5);
	}
}

#define SAVED "calibration = 0.000000 1.000000 0.000000 -1.000000 0.000000 1.000000"

TEST(saving_a_calibration_changes_that_key_alone)
{
	static const char *const cases[][2] = {
		{NULL, "[kiosk]\nformat = 1\n" SAVED "\n"},
		{"volume = 5", "volume = 5\n" SAVED "\n"},
		{"; calibration = old\r\n  Calibration=1 0 0\r\n    0 1 0\r\n; été\r\nvolume = 5\r\n",
		 "; calibration = old\r\n  " SAVED "\r\n; été\r\nvolume = 5\r\n"},
		{"\xef\xbb\xbf"
		 "calibration = 1\nvolume = 5\ncalibration = 2",
		 "\xef\xbb\xbf" SAVED "\nvolume = 5\n"},
	};
	struct error error;

	for (int i = 0; i < COUNT_OF(cases); i++) {
		g_autofree char *text = NULL;

		read_ini(cases[i][0]);
		assert_true(machine_save_calibration(
			&machine, &(struct calibration){{0, 1, 0, -1, 0, 1}}, &error));
		assert_true(g_file_get_contents(machine.path, &text, NULL, NULL));
		assert_string_equal(text, cases[i][1]);
		read_ini(NULL);
		assert_int_equal(machine.problems->len, 0);
		assert_true(calibration_is_rotation(&machine.live.calibration, ROTATE_90));
	}
}

TEST(saving_keeps_who_may_read_the_file)
{
	mode_t usual = umask(077);
	struct error error;
	struct stat saved;

	assert_true(machine_save_calibration(&machine, &CALIBRATION_NONE, &error));
	assert_true(stat(machine.path, &saved) == 0 && (saved.st_mode & 0777) == 0644);
	chmod(machine.path, 0640);
	assert_true(machine_save_calibration(&machine, &CALIBRATION_NONE, &error));
	assert_true(stat(machine.path, &saved) == 0 && (saved.st_mode & 0777) == 0640);
	umask(usual);
}

TEST(a_calibration_that_cannot_be_saved_is_given_to_copy)
{
	struct error error;

	put("kiosk.ini/in the way", "");
	assert_false(machine_save_calibration(&machine, &CALIBRATION_NONE, &error));
	assert_non_null(strstr(error.message, "calibration = 1.000000 0.000000"));
}

#define WINTER INT64_C(1800000000)

static void set_hardware_clock(int number, int64_t wall)
{
	g_autofree char *name = g_strdup_printf("sys/class/rtc/rtc%d/since_epoch", number);
	g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT "\n", wall);

	put(name, text);
}

static bool is_believed(int64_t wall, bool vouched)
{
	return wall_clock_is_trusted(&(struct wall_clock){folder, vouched}, wall, 0);
}

TEST(a_clock_is_believed_only_with_a_witness)
{
	setenv("TZ", "EST5", 1);
	assert_false(is_believed(WINTER, false));
	assert_true(is_believed(WINTER, true));
	assert_false(is_believed(100, true));
	set_hardware_clock(0, 35);
	assert_false(is_believed(WINTER, false));
	set_hardware_clock(1, WINTER + 2);
	assert_true(is_believed(WINTER, false));
	/* The hardware keeps local time; then, the system has slept through a night. */
	assert_true(is_believed(WINTER + 5 * 3600L, false));
	assert_false(is_believed(WINTER - 14 * 3600L, false));
	put("run/systemd/timesync/synchronized", "");
	assert_true(is_believed(WINTER - 14 * 3600L, false));
}

TEST(the_hardware_clock_is_read_only_after_a_jump_or_now_and_then_in_doubt)
{
	struct wall_clock clock = {folder};

	assert_false(wall_clock_is_trusted(&clock, WINTER, 0));
	set_hardware_clock(0, WINTER);
	assert_false(wall_clock_is_trusted(&clock, WINTER + 29, seconds(29)));
	assert_true(wall_clock_is_trusted(&clock, WINTER + 30, seconds(30)));
	set_hardware_clock(0, 0);
	assert_true(wall_clock_is_trusted(&clock, WINTER + 86400, seconds(86400)));
	assert_false(wall_clock_is_trusted(&clock, WINTER, seconds(86401)));
}

/* An hour in doubt, and then one after the network has set the clock. */
static char *log_of_a_morning(bool has_hours)
{
	g_autofree char *mark = g_build_filename(folder, "run/systemd/timesync/synchronized", NULL);
	struct wall_clock clock = {folder, .has_hours = has_hours};
	FILE *real = stderr;
	char *log;
	size_t length;

	stderr = open_memstream(&log, &length);
	unlink(mark);
	for (int second = 0; second < 7200; second += 10) {
		if (second == 3600)
			put("run/systemd/timesync/synchronized", "");
		wall_clock_is_trusted(&clock, WINTER + second, seconds(second));
	}
	fclose(stderr);
	stderr = real;
	return log;
}

TEST(doubt_and_its_end_are_logged_once_and_only_where_there_are_hours)
{
	read_ini("volume = 50\n");

	g_autofree char *without = log_of_a_morning(machine.live.has_hours);

	read_ini("monday = closed\n");

	g_autofree char *with = log_of_a_morning(machine.live.has_hours);

	assert_string_equal(without, "");
	assert_true(g_regex_match_simple("^.*hours are ignored.*\n.*hours are kept again\n$", with,
					 0, 0));
}

TEST(a_new_time_zone_needs_no_restart)
{
	struct wall_clock clock = {folder, true};
	time_t wall = WINTER;
	struct tm local;

	setenv("TZ", "UTC0", 1);
	wall_clock_is_trusted(&clock, WINTER, 0);
	assert_int_equal(localtime_r(&wall, &local)->tm_hour, 8);
	setenv("TZ", "EST5", 1);
	wall_clock_is_trusted(&clock, WINTER + 60, seconds(60));
	assert_int_equal(localtime_r(&wall, &local)->tm_hour, 3);
}

#define CASE(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		CASE(every_key_is_read_and_options_win),
		CASE(quotation_marks_are_no_part_of_a_value),
		CASE(an_empty_sound_device_leaves_the_choice_to_the_kiosk),
		CASE(a_day_overrides_the_usual_hours),
		CASE(a_mistake_names_its_line_and_keeps_the_default),
		CASE(saving_a_calibration_changes_that_key_alone),
		CASE(saving_keeps_who_may_read_the_file),
		CASE(a_calibration_that_cannot_be_saved_is_given_to_copy),
		CASE(a_clock_is_believed_only_with_a_witness),
		CASE(the_hardware_clock_is_read_only_after_a_jump_or_now_and_then_in_doubt),
		CASE(doubt_and_its_end_are_logged_once_and_only_where_there_are_hours),
		CASE(a_new_time_zone_needs_no_restart),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
