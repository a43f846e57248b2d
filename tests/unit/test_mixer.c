/* The mixer and tracks, on a simulated card. */
#include "base/memory.h"
#include "media/mixer.h"
#include "media/track_output.h"
#include "support/scratch.h"
#include "support/sound_files.h"
#include "support/test.h"

#include <complex.h>
#include <math.h>
#include <unistd.h>

enum { DELAY_MS = 60, SECOND = SOUND_RATE / MIXER_FRAMES, TENTH = SECOND / 10 };

static struct mixer *mixer;
static moment now;
static struct mixer_block last[TENTH];
static int mixed;

/* Each block takes `pace`, which is 10 ms on a perfect card. */
static void mix_at(int blocks, moment pace)
{
	for (int i = 0; i < blocks; i++, now += pace)
		mixer_mix(mixer, (struct mixer_timing){now + millis(DELAY_MS), seconds(60)},
			  &last[mixed++ % TENTH]);
}

static void mix(int blocks)
{
	mix_at(blocks, millis(10));
}

/* In the last tenth of a second. */
static double level_of(int pitch)
{
	double complex sum = 0;

	for (int i = 0; i < SOUND_RATE / 10; i++) {
		int sample = last[i / MIXER_FRAMES].samples[(ptrdiff_t)2 * (i % MIXER_FRAMES)];

		sum += sample * cexp(2 * M_PI * I * pitch * i / SOUND_RATE);
	}
	return cabs(sum) / 32768 / (SOUND_RATE / 20.0);
}

static int loudest(int first, int end)
{
	int peak = 0;

	for (int i = 2 * first; i < 2 * end; i++)
		peak = MAX(peak, ABS(last[(mixed - 1) % TENTH].samples[i]));
	return peak;
}

static void play(enum sound_role role, int pitch)
{
	g_autofree char *path = g_strdup_printf("%d.wav", pitch);

	if (access(path, F_OK))
		write_tone(path, pitch, 0.5, 4);
	mixer_play(mixer, role,
		   &(struct recording_spec){.path = path, .is_ambience = role == ROLE_AMBIENCE});
}

TEST(a_din_stays_under_the_volume_cap)
{
	int peak = 0;

	mixer_set_volume(mixer, 50);
	play(ROLE_CALL, 1000);
	for (int i = 0; i < 30; i++)
		mixer_play_effect(mixer, EFFECT_WIN);
	while (mixer_is_playing(mixer)) {
		mix(1);
		peak = MAX(peak, loudest(0, MIXER_FRAMES));
	}
	assert_in_range(peak, 8000, 32768 / 4);
}

TEST(a_stopped_recording_fades_within_a_block)
{
	play(ROLE_NARRATION, 1000);
	mix(1);
	mixer_stop(mixer, ROLE_NARRATION);
	mix(1);
	assert_false(mixer_is_playing(mixer));
	assert_true(loudest(0, 48) > 3800 && loudest(MIXER_FRAMES - 24, MIXER_FRAMES) < 200);
}

TEST(the_newest_calls_overlap_and_one_touched_again_is_no_louder)
{
	for (int pitch = 1000; pitch <= 1400; pitch += 100)
		play(ROLE_CALL, pitch);
	mix(3);
	play(ROLE_CALL, 1300);
	mix(3 * TENTH);
	assert_true(level_of(1000) < 0.001);
	for (int pitch = 1100; pitch <= 1400; pitch += 100)
		assert_float_equal(level_of(pitch), 0.12, 0.01);
}

TEST(ambience_fades_in_and_out_and_gives_way_to_a_voice_but_not_to_a_call)
{
	play(ROLE_AMBIENCE, 500);
	mix(TENTH);
	assert_true(level_of(500) < 0.004);
	play(ROLE_CALL, 1000);
	mix(SECOND);

	double level = level_of(500);

	assert_float_equal(level, 0.047, 0.004);
	assert_float_equal(level_of(1000), 0.126, 0.004);
	play(ROLE_NARRATION, 1100);
	mix(SECOND);
	assert_true(level_of(500) < level / 2 && level_of(1000) < 0.06);
	mix(6 * SECOND);
	assert_float_equal(level_of(500), level, 0.002);
	mixer_stop(mixer, ROLE_AMBIENCE);
	mix(2 * TENTH);
	assert_true(level_of(500) > level / 2 && level_of(500) < level * 0.9);
	mix(SECOND / 2);
	assert_false(mixer_is_playing(mixer));
}

TEST(speech_turns_a_narration_down)
{
	play(ROLE_NARRATION, 1000);
	play(ROLE_SPEECH, 1100);
	mix(SECOND);
	assert_true(level_of(1000) < level_of(1100) / 3);
}

TEST(a_track_with_no_card_runs_on_the_times_given)
{
	struct track *track = track_create(&(struct track_spec){.path = "absent"});

	assert_int_equal(track_position(track, seconds(1)), 0);
	track_play(track, seconds(1));
	track_pause(track, seconds(3));
	assert_int_equal(track_position(track, seconds(5)), seconds(2));
	track_seek(track, seconds(1), seconds(5));
	assert_false(track_is_playing(track));
	track_play(track, seconds(6));
	assert_int_equal(track_position(track, seconds(8)), seconds(3));
	assert_int_equal(track_position(track, seconds(7)), seconds(3));
	track_destroy(track);
}

static struct track *start_track(void)
{
	struct track *track = track_create(&(struct track_spec){.path = "track.wav"});

	write_tone("track.wav", 1000, 0.5, 20);
	assert_true(track_attach(track));
	mixer_play_track(mixer, track);
	track_play(track, now);
	return track;
}

/* The clock stands still while the decoder works, however long that takes here. */
static void mix_until_heard(void)
{
	do {
		sched_yield();
		mix_at(1, 0);
	} while (!loudest(0, MIXER_FRAMES));
	now += millis(10);
}

TEST(a_tracks_clock_counts_the_samples_heard_on_a_slow_card)
{
	struct track *track = start_track();

	assert_int_equal(track_position(track, now + millis(500)), 0);
	mix_until_heard();
	assert_int_equal(track_position(track, now), 0);
	mix_at(10 * SECOND - 1, 10100);
	assert_in_range(track_position(track, now), millis(10000 - DELAY_MS),
			millis(10001 - DELAY_MS));
	track_destroy(track);
	mix(2);
	assert_false(mixer_is_playing(mixer));
}

TEST(a_paused_track_is_silent_and_goes_on_from_a_seek)
{
	struct track *track = start_track();

	mix_until_heard();
	mix(SECOND);
	track_pause(track, now);
	mix(2);
	assert_int_equal(loudest(0, MIXER_FRAMES), 0);
	assert_int_equal(track_position(track, now + seconds(9)), millis(1010 - DELAY_MS));
	track_seek(track, seconds(19), now);
	track_play(track, now);
	mix_until_heard();
	mix(SECOND - 1);
	assert_true(loudest(0, MIXER_FRAMES) > 4000);
	mix(1);
	assert_int_equal(loudest(0, MIXER_FRAMES), 0);
	mix(SECOND);
	assert_int_equal(track_position(track, now), millis(21010 - DELAY_MS));
	assert_false(track_has_failed(track));
	track_destroy(track);
}

TEST(a_track_runs_on_without_its_card_and_is_heard_again_in_step)
{
	struct track *track = start_track();

	mixer_silence(mixer, now);
	now += seconds(5);
	assert_int_equal(track_position(track, now), seconds(5));
	mix_until_heard();
	mix(SECOND - 1);
	assert_int_equal(track_position(track, now), seconds(6));
	assert_float_equal(level_of(1000), 0.126, 0.004);
	track_destroy(track);
}

TEST(a_track_that_cannot_be_decoded_says_so)
{
	struct track *track = track_create(&(struct track_spec){.path = "missing.wav"});

	assert_true(track_attach(track));
	mixer_play_track(mixer, track);
	assert_false(track_has_failed(track));
	track_play(track, now);
	while (!track_has_failed(track)) {
		sched_yield();
		mix_at(1, 0);
	}
	track_destroy(track);
}

static int set_up(void **state G_GNUC_UNUSED)
{
	mixer = mixer_create();
	return 0;
}

static int tear_down(void **state G_GNUC_UNUSED)
{
	mixer_destroy(mixer);
	return 0;
}

#define MIXER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void)
{
	const struct CMUnitTest tests[] = {
		MIXER_TEST(a_din_stays_under_the_volume_cap),
		MIXER_TEST(a_stopped_recording_fades_within_a_block),
		MIXER_TEST(the_newest_calls_overlap_and_one_touched_again_is_no_louder),
		MIXER_TEST(ambience_fades_in_and_out_and_gives_way_to_a_voice_but_not_to_a_call),
		MIXER_TEST(speech_turns_a_narration_down),
		MIXER_TEST(a_track_with_no_card_runs_on_the_times_given),
		MIXER_TEST(a_tracks_clock_counts_the_samples_heard_on_a_slow_card),
		MIXER_TEST(a_paused_track_is_silent_and_goes_on_from_a_seek),
		MIXER_TEST(a_track_runs_on_without_its_card_and_is_heard_again_in_step),
		MIXER_TEST(a_track_that_cannot_be_decoded_says_so),
	};
	char *scratch = scratch_create();

	/* A sound that never comes would otherwise be waited for without end. */
	alarm(120);
	if (chdir(scratch))
		return 1;

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	scratch_destroy(scratch);
	return failed;
}
