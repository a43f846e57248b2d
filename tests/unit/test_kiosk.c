/* What no script can reach: opening hours, notices, a change of exhibit, and usage counts. */
#include "support/test.h"

#include "base/memory.h"
#include "kiosk/hours.h"
#include "kiosk/kiosk.h"
#include "kiosk/usage/usage.h"
#include "kiosk/visit/visit.h"
#include "platform/sim.h"
#include "raster/store.h"
#include "support/png_file.h"
#include "support/scratch.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <stdlib.h>

/* Monday 5 January 1970, at 16:59. */
enum { MONDAY_EVENING = ((4 * 24 + 16) * 60 + 59) * 60 };

struct rig;

/* A step, or something to do or check between two turns of the loop. */
struct timed_step {
	struct step step;
	void (*call)(struct rig *rig);
};

struct rig {
	char *folder, *usage_file, *events;
	size_t events_length;
	struct kiosk_options options;
	int64_t wall_clock;
	struct platform *platform;
	struct kiosk *kiosk;
	const struct timed_step *cue, *end;
	int turns;
	int64_t file_size, pixel_bytes;
	struct bitmap notice; /* as it looks over the attract loop */
};

#define WAIT(ms) ((struct timed_step){{STEP_WAIT, .span = millis(ms)}})
#define KEY(which) ((struct timed_step){{STEP_PRESS, .key = (which)}})
#define OPEN(activity) ((struct timed_step){{STEP_OPEN, .name = (activity)}})
#define TOUCH(how, x, y) ((struct timed_step){{STEP_CONTACT, .contact = {(how), 1, {(x), (y)}}}})
#define CALL(function) ((struct timed_step){.call = (function)})
#define PLAY(rig, ...) \
	play(rig, (struct timed_step[]){__VA_ARGS__}, \
	     COUNT_OF(((struct timed_step[]){__VA_ARGS__})))

static const char *const pictures[] = {"bay.png", "cove.png", "reef.explore/1 sea.png",
				       "reef.explore/2 crab.png"};

/* These stand in for platform/audio.c. */
static bool sound_is_awake;

void audio_keep_awake(struct audio *audio G_GNUC_UNUSED, bool awake)
{
	sound_is_awake = awake;
}

void audio_set_volume(struct audio *audio G_GNUC_UNUSED, int percent G_GNUC_UNUSED)
{
}

void audio_play_effect(struct audio *audio G_GNUC_UNUSED, enum effect effect G_GNUC_UNUSED)
{
}

void audio_narrate(struct audio *audio G_GNUC_UNUSED, const char *path G_GNUC_UNUSED)
{
}

void audio_play_call(struct audio *audio G_GNUC_UNUSED, const char *path G_GNUC_UNUSED)
{
}

void audio_set_ambience(struct audio *audio G_GNUC_UNUSED, const char *path G_GNUC_UNUSED)
{
}

void audio_speak(struct audio *audio G_GNUC_UNUSED, const struct speech *speech G_GNUC_UNUSED)
{
}

void audio_play_track(struct audio *audio G_GNUC_UNUSED, struct track *track G_GNUC_UNUSED)
{
}

static void put_picture(const struct rig *rig, const char *name)
{
	g_autofree char *path = g_build_filename(rig->folder, name, NULL);
	struct bitmap bitmap = bitmap_create((struct size){48, 48});
	struct error error;

	for (uint32_t i = 0; i < 48 * 48; i++)
		bitmap.pixels[i] = 0xff000000 | i * 7001;
	g_autofree char *folder = g_path_get_dirname(path);

	g_mkdir(folder, 0755);
	assert_true(png_file_write(&bitmap, path, &error));
	bitmap_finish(&bitmap);
}

static void remove_file(const struct rig *rig, const char *name)
{
	g_autofree char *path = g_build_filename(rig->folder, name, NULL);

	g_remove(path);
}

static void put_ini(const struct rig *rig, const char *text)
{
	g_autofree char *path = g_build_filename(rig->folder, "exhibit.ini", NULL);

	g_file_set_contents(path, text, -1, NULL);
}

static int rig_create(void **state)
{
	struct rig *rig = *state = memory_create(1, sizeof *rig);

	rig->folder = scratch_create();
	rig->usage_file = g_build_filename(rig->folder, "_state", "usage", NULL);
	put_ini(rig, "[exhibit]\nlanguages = en, fr\n[bay]\nmoves = 1\n");
	for (int i = 0; i < COUNT_OF(pictures); i++)
		put_picture(rig, pictures[i]);
	return 0;
}

static int rig_destroy(void **state)
{
	struct rig *rig = *state;

	scratch_destroy(rig->folder);
	g_free(rig->usage_file);
	free(rig->events);
	free(rig);
	return 0;
}

static struct exhibit *read_exhibit(const struct rig *rig)
{
	struct error error;

	return exhibit_open(rig->folder, kiosk_schema(), &error);
}

static bool next_step(void *data, struct step *step)
{
	struct rig *rig = data;

	if (rig->cue == rig->end)
		return false;
	if (rig->cue->call)
		rig->cue->call(rig);
	*step = rig->cue++->step;
	return true;
}

static struct platform_ops counted_ops;
static const struct platform_ops *plain_ops;
static int turns_taken;

static bool counted_wait(struct platform *platform, moment deadline, bool want_frame,
			 const struct platform_listener *listener)
{
	turns_taken++;
	return plain_ops->wait(platform, deadline, want_frame, listener);
}

static void play(struct rig *rig, const struct timed_step *cues, int count)
{
	rig->cue = cues;
	rig->end = cues + count;
	rig->platform = sim_create(&(struct sim_options){.panel = {160, 120},
							 .diagonal = 21.5,
							 .wall_clock = rig->wall_clock,
							 .next = next_step,
							 .data = rig});
	plain_ops = rig->platform->ops;
	counted_ops = *plain_ops;
	counted_ops.wait = counted_wait;
	rig->platform->ops = &counted_ops;
	rig->options.events = open_memstream(&rig->events, &rig->events_length);
	rig->kiosk = kiosk_create(rig->platform, read_exhibit(rig), &rig->options);
	kiosk_run(rig->kiosk);
	kiosk_destroy(rig->kiosk);
	rig->platform->ops->destroy(rig->platform);
	fclose(rig->options.events);
}

static int occurrences(const struct rig *rig, const char *text)
{
	int count = 0;

	for (const char *at = rig->events; (at = strstr(at, text)); at++)
		count++;
	return count;
}

static int pixels_of(const struct rig *rig, uint32_t colour)
{
	struct bitmap shot = sim_screenshot(rig->platform);
	int count = 0;

	for (int i = 0; i < rect_area(rect_of(shot.size)); i++)
		count += shot.pixels[i] == colour;
	bitmap_finish(&shot);
	return count;
}

static void expect_dark(struct rig *rig)
{
	assert_int_equal(pixels_of(rig, 0xff000000), 160 * 120);
}

static void expect_lit(struct rig *rig)
{
	assert_true(pixels_of(rig, 0xff000000) < 160 * 120 / 2);
}

static void mark_turns(struct rig *rig)
{
	rig->turns = turns_taken;
}

static void expect_few_turns(struct rig *rig)
{
	assert_in_range(turns_taken - rig->turns, 1, 5);
}

static void a_still_screen_sleeps(void **state)
{
	PLAY(*state, OPEN("bay"), WAIT(3000), CALL(mark_turns), WAIT(50000),
	     CALL(expect_few_turns));
}

static const struct opening_hours office_hours = {{[1] = {540, 1020}, [2] = {540, 1020}}};

static void keep_office_hours(struct rig *rig)
{
	rig->options.hours = &office_hours;
	rig->wall_clock = MONDAY_EVENING;
}

static void closing_time_darkens_an_empty_screen_until_morning(void **state)
{
	keep_office_hours(*state);
	PLAY(*state, WAIT(59000), CALL(expect_lit), WAIT(2000), CALL(expect_dark),
	     KEY(PRESS_SELECT), KEY(PRESS_SELECT), WAIT(30000), CALL(mark_turns), WAIT(100000),
	     CALL(expect_few_turns), WAIT(16 * 3600000 - 132000), CALL(expect_dark), WAIT(2000),
	     CALL(expect_lit));
	assert_int_equal(occurrences(*state, "\"open\""), 0);
}

static void closing_time_waits_for_the_visitor_and_the_countdown(void **state)
{
	keep_office_hours(*state);
	PLAY(*state, OPEN("cove"), WAIT(79000), CALL(expect_lit), KEY(PRESS_NEXT), WAIT(79000),
	     CALL(expect_lit), WAIT(2000), CALL(expect_dark), KEY(PRESS_SELECT), WAIT(1000),
	     CALL(expect_dark), WAIT(16 * 3600000 - 100000), CALL(expect_lit));
	assert_int_equal(occurrences(*state, "\"reset\""), 1);
	assert_int_equal(occurrences(*state, " 159.000000, \"event\": \"reset\""), 1);
}

static void a_long_timeout_is_cut_short_after_hours_but_not_the_countdown(void **state)
{
	struct rig *rig = *state;

	keep_office_hours(rig);
	rig->wall_clock -= 540;
	put_ini(rig, "[exhibit]\ntimeout = 86400\n");
	PLAY(rig, OPEN("cove"), WAIT(619000), CALL(expect_lit), WAIT(3000), CALL(expect_dark));
	assert_int_equal(occurrences(rig, "\"reset\""), 1);
}

static void a_clock_in_doubt_keeps_it_open(void **state)
{
	struct rig *rig = *state;

	rig->options.hours = &(struct opening_hours){0};
	PLAY(rig, WAIT(1000), CALL(expect_lit));
}

static void an_exhibit_that_is_being_edited_never_times_out(void **state)
{
	struct rig *rig = *state;

	rig->options.is_edited = true;
	PLAY(rig, OPEN("bay"), WAIT(3600 * 1000));
	assert_int_equal(occurrences(rig, "\"open\""), 1);
	assert_int_equal(occurrences(rig, "\"reset\""), 0);
}

TEST(hours_may_run_past_midnight)
{
	const struct opening_hours late = {{[6] = {1200, 120}, [3] = {0, 1440}}};
	const struct {
		int day, hour;
		bool open;
	} cases[] = {{6, 1, false}, {6, 19, false}, {6, 20, true}, {0, 1, true},
		     {0, 2, false}, {3, 0, true},   {3, 23, true}, {4, 0, false}};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct tm time = {.tm_wday = cases[i].day, .tm_hour = cases[i].hour};

		assert_int_equal(hours_are_open(&late, &time), cases[i].open);
	}
}

static void show_notice(struct rig *rig)
{
	kiosk_show_notice(rig->kiosk, "Checking", -1);
	kiosk_show_notice(rig->kiosk, "Copying \xff", 0.5);
}

static void expect_half_a_bar(struct rig *rig)
{
	assert_in_range(pixels_of(rig, 0xfff2a93b), 50, 110);
	rig->notice = sim_screenshot(rig->platform);
}

static void expect_the_same_notice(struct rig *rig)
{
	struct bitmap shot = sim_screenshot(rig->platform);

	assert_memory_equal(shot.pixels, rig->notice.pixels,
			    rect_area(rect_of(shot.size)) * sizeof *shot.pixels);
	bitmap_finish(&shot);
	bitmap_finish(&rig->notice);
}

static void clear_notice(struct rig *rig)
{
	kiosk_show_notice(rig->kiosk, NULL, -1);
}

static void a_notice_covers_the_game_and_takes_no_keys(void **state)
{
	PLAY(*state, CALL(show_notice), WAIT(100), CALL(expect_half_a_bar), CALL(clear_notice),
	     OPEN("bay"), WAIT(500), CALL(show_notice), WAIT(100), CALL(expect_the_same_notice),
	     KEY(PRESS_BACK), KEY(PRESS_SELECT), WAIT(500), CALL(clear_notice), WAIT(500));
	assert_int_equal(occurrences(*state, "\"open\""), 1);
}

static void reload(struct rig *rig)
{
	kiosk_switch_exhibit(rig->kiosk, read_exhibit(rig));
	kiosk_switch_exhibit(rig->kiosk, read_exhibit(rig));
}

static void remove_cove(struct rig *rig)
{
	remove_file(rig, "cove.png");
}

static void a_new_exhibit_reopens_the_activity_if_it_is_still_there(void **state)
{
	PLAY(*state, WAIT(25), CALL(reload), WAIT(500), OPEN("cove"), CALL(reload), WAIT(100),
	     CALL(remove_cove), CALL(reload), WAIT(100));
	assert_int_equal(occurrences(*state, "\"activity\": \"cove\""), 2);
	assert_int_equal(occurrences(*state, "\"open\""), 2);
}

static void offer(struct rig *rig)
{
	kiosk_offer_exhibit(rig->kiosk, read_exhibit(rig));
}

static void expect_one_opening(struct rig *rig)
{
	assert_int_equal(occurrences(rig, "\"open\""), 1);
}

static void expect_a_game_under_way(struct rig *rig)
{
	assert_true(visit_shell(kiosk_visit(rig->kiosk)) &&
		    visit_is_mid_game(kiosk_visit(rig->kiosk)));
}

static void expect_no_cove(struct rig *rig)
{
	assert_false(visit_open(kiosk_visit(rig->kiosk), "cove", &(struct error){0}));
}

static void an_exhibit_that_is_offered_waits_for_the_game_that_is_under_way(void **state)
{
	PLAY(*state, OPEN("cove"), WAIT(500), KEY(PRESS_NEXT), CALL(remove_cove), CALL(offer),
	     WAIT(5000), KEY(PRESS_NEXT), CALL(expect_one_opening), CALL(expect_a_game_under_way),
	     KEY(PRESS_BACK), WAIT(500), CALL(expect_no_cove));
}

static void rest(struct rig *rig)
{
	size_t held = store_bytes_held();

	kiosk_set_resting(rig->kiosk, true);
	assert_true(store_bytes_held() < held);
}

static void wake(struct rig *rig)
{
	kiosk_set_resting(rig->kiosk, false);
}

static void a_rest_lets_go_of_the_art_and_keeps_the_game(void **state)
{
	PLAY(*state, OPEN("cove"), WAIT(500), KEY(PRESS_NEXT), CALL(rest), WAIT(500), CALL(wake),
	     WAIT(500), CALL(expect_one_opening), CALL(expect_a_game_under_way));
}

static void count_usage(struct rig *rig)
{
	rig->options.usage_file = rig->usage_file;
	rig->wall_clock = MONDAY_EVENING;
}

/* What a power cut would leave now. */
static void assert_counts(const struct rig *rig, const char *expected)
{
	struct usage *usage = usage_create();
	g_autoptr(GString) text = g_string_new(NULL);
	int count;

	assert_true(usage_read(usage, rig->usage_file, &count, &(struct error){0}));
	assert_int_equal(count, 0);

	g_autofree struct usage_row *rows = usage_rows(usage, &count);

	for (const struct usage_row *row = rows; row < rows + count; row++) {
		assert_string_equal(row->period, "1970-01-05");
		g_string_append_printf(text, "%s%s%s%s=%d", row > rows ? " " : "",
				       measure_names[row->measure], *row->name ? ":" : "",
				       row->name, (int)row->count);
	}
	usage_destroy(usage);
	assert_string_equal(text->str, expected);
}

static int64_t usage_file_size(const struct rig *rig)
{
	GStatBuf status;

	return g_stat(rig->usage_file, &status) == 0 ? status.st_size : 0;
}

static void mark_file(struct rig *rig)
{
	rig->file_size = usage_file_size(rig);
}

static void expect_no_write(struct rig *rig)
{
	assert_int_equal(usage_file_size(rig), rig->file_size);
}

static void expect_an_english_visit(struct rig *rig)
{
	assert_counts(rig, "visits=1 seconds=0 languages:en=1");
}

static void expect_a_french_visit(struct rig *rig)
{
	assert_counts(rig, "visits=1 seconds=32 plays:reef=2 languages:fr=1 touches:reef/crab=1");
}

/* The first visitor chooses French in the menu. The second is there when the kiosk stops. */
static void counts_reach_the_disk_in_mid_visit_and_only_once(void **state)
{
	count_usage(*state);
	PLAY(*state, WAIT(30000), CALL(expect_no_write), KEY(PRESS_SELECT), WAIT(20000),
	     CALL(expect_an_english_visit), KEY(PRESS_PREVIOUS), KEY(PRESS_PREVIOUS),
	     KEY(PRESS_SELECT), WAIT(12000), OPEN("reef"), OPEN("reef"), KEY(PRESS_NEXT),
	     KEY(PRESS_SELECT), WAIT(20000), CALL(expect_a_french_visit), CALL(mark_file),
	     WAIT(90000), CALL(expect_no_write), OPEN("bay"), KEY(PRESS_LEFT), KEY(PRESS_UP),
	     WAIT(2000));
	assert_counts(*state, "visits=2 seconds=32 plays:bay=1 plays:reef=2 wins:bay=1 "
			      "languages:en=1 languages:fr=1 touches:reef/crab=1");
}

static void expect_most_of_a_minute(struct rig *rig)
{
	assert_counts(rig, "visits=1 seconds=45 plays:cove=1 languages:en=1");
}

static void a_long_narration_is_counted_as_it_goes(void **state)
{
	g_autofree char *caption = g_strnfill(1500, 'a');
	g_autofree char *ini = g_strconcat("[cove]\ncaption = ", caption, NULL);

	count_usage(*state);
	put_ini(*state, ini);
	PLAY(*state, OPEN("cove"), WAIT(59000), CALL(expect_most_of_a_minute));
}

/* Going back from the first stop, the focus passes the bar's four buttons and Hint, and comes to
 * More. Finish it then lies just before that. */
static void a_puzzle_that_finishes_itself_is_no_win(void **state)
{
	count_usage(*state);
	PLAY(*state, OPEN("bay"), KEY(PRESS_NEXT), KEY(PRESS_PREVIOUS), KEY(PRESS_PREVIOUS),
	     KEY(PRESS_PREVIOUS), KEY(PRESS_PREVIOUS), KEY(PRESS_PREVIOUS), KEY(PRESS_PREVIOUS),
	     KEY(PRESS_SELECT), WAIT(100), KEY(PRESS_PREVIOUS), KEY(PRESS_SELECT), WAIT(3000));
	assert_int_equal(occurrences(*state, "\"earned\": false"), 1);
	assert_counts(*state, "visits=1 seconds=0 plays:bay=1 languages:en=1");
}

static void expect_awake(struct rig *rig G_GNUC_UNUSED)
{
	assert_true(sound_is_awake);
}

static void expect_asleep(struct rig *rig G_GNUC_UNUSED)
{
	assert_false(sound_is_awake);
}

static void the_sound_device_is_awake_for_the_length_of_a_visit(void **state)
{
	PLAY(*state, WAIT(500), TOUCH(CONTACT_DOWN, 9, 9), WAIT(3), TOUCH(CONTACT_UP, 9, 9),
	     WAIT(500), CALL(expect_asleep), TOUCH(CONTACT_DOWN, 9, 9), WAIT(60),
	     TOUCH(CONTACT_UP, 9, 9), CALL(expect_awake), CALL(reload), WAIT(79000),
	     CALL(expect_awake), WAIT(2000), CALL(expect_asleep), KEY(PRESS_SELECT),
	     CALL(expect_awake));
	expect_asleep(*state);
}

static void remove_every_picture(struct rig *rig)
{
	for (int i = 0; i < COUNT_OF(pictures); i++)
		remove_file(rig, pictures[i]);
}

static void a_visit_across_new_exhibits_counts_once(void **state)
{
	count_usage(*state);
	PLAY(*state, OPEN("bay"), WAIT(16000), CALL(reload), WAIT(4000), CALL(remove_every_picture),
	     CALL(reload), WAIT(5000));
	assert_counts(*state, "visits=1 seconds=20 plays:bay=2 languages:en=1");
}

static void an_unwritable_disk_costs_no_play(void **state)
{
	struct rig *rig = *state;

	g_autofree char *under_a_file = g_build_filename(rig->folder, "bay.png", "usage", NULL);

	rig->options.usage_file = under_a_file;
	PLAY(rig, OPEN("bay"), WAIT(81000), OPEN("cove"));
	assert_int_equal(occurrences(rig, "\"open\""), 2);
}

static void mark_pixels(struct rig *rig)
{
	rig->pixel_bytes = -(int64_t)store_bytes_held();
}

static void count_new_pixels(struct rig *rig)
{
	rig->pixel_bytes += (int64_t)store_bytes_held();
}

/* The last stop of the focus opens the access sheet. */
static int64_t bytes_drawn_for_a_sheet(struct rig *rig, int warning_ms)
{
	g_clear_pointer(&rig->events, free);
	PLAY(rig, KEY(PRESS_NEXT), WAIT(1000), KEY(PRESS_PREVIOUS), WAIT(warning_ms),
	     CALL(mark_pixels), KEY(PRESS_SELECT), CALL(count_new_pixels));
	return rig->pixel_bytes;
}

static void what_the_focused_button_opens_is_drawn_beforehand(void **state)
{
	assert_true(bytes_drawn_for_a_sheet(*state, 100) * 4 < bytes_drawn_for_a_sheet(*state, 0));
}

#define WITH_RIG(test) cmocka_unit_test_setup_teardown(test, rig_create, rig_destroy)

int main(void)
{
	const struct CMUnitTest tests[] = {
		WITH_RIG(a_still_screen_sleeps),
		WITH_RIG(what_the_focused_button_opens_is_drawn_beforehand),
		WITH_RIG(closing_time_darkens_an_empty_screen_until_morning),
		WITH_RIG(closing_time_waits_for_the_visitor_and_the_countdown),
		WITH_RIG(a_long_timeout_is_cut_short_after_hours_but_not_the_countdown),
		WITH_RIG(a_clock_in_doubt_keeps_it_open),
		WITH_RIG(an_exhibit_that_is_being_edited_never_times_out),
		cmocka_unit_test(hours_may_run_past_midnight),
		WITH_RIG(a_notice_covers_the_game_and_takes_no_keys),
		WITH_RIG(a_new_exhibit_reopens_the_activity_if_it_is_still_there),
		WITH_RIG(an_exhibit_that_is_offered_waits_for_the_game_that_is_under_way),
		WITH_RIG(a_rest_lets_go_of_the_art_and_keeps_the_game),
		WITH_RIG(counts_reach_the_disk_in_mid_visit_and_only_once),
		WITH_RIG(a_long_narration_is_counted_as_it_goes),
		WITH_RIG(a_puzzle_that_finishes_itself_is_no_win),
		WITH_RIG(the_sound_device_is_awake_for_the_length_of_a_visit),
		WITH_RIG(a_visit_across_new_exhibits_counts_once),
		WITH_RIG(an_unwritable_disk_costs_no_play),
	};

	return cmocka_run_group_tests(tests, NULL, NULL);
}
