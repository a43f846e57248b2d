/* The device is ALSA's file plug-in, writing to a pipe, whose end shows that it was closed. */
#include "base/geometry.h"
#include "base/memory.h"
#include "media/effects.h"
#include "media/mixer.h"
#include "platform/audio.h"
#include "support/scratch.h"
#include "support/sound_files.h"
#include "support/test.h"

#include <complex.h>
#include <fcntl.h>
#include <glib.h>
#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define PIPE "{ type file file pipe slave.pcm.type null }"

enum { PITCH = 1000, MOST_FRAMES = 6 * SOUND_RATE };

static char *plug_in;
static int16_t heard[MOST_FRAMES][2];

/* The strength of a pitch in half a second of what was heard. */
static double level_of(int pitch, int channel)
{
	double complex sum = 0;

	for (int i = SOUND_RATE / 4; i < SOUND_RATE * 3 / 4; i++)
		sum += heard[i][channel] * cexp(2 * M_PI * I * pitch * i / SOUND_RATE);
	return cabs(sum) / 32768 / (SOUND_RATE / 4.0);
}

static int loudest(int first, int end)
{
	int peak = 0;

	for (int i = first; i < end; i++)
		peak = int_max(peak, int_max(abs(heard[i][0]), abs(heard[i][1])));
	return peak;
}

/* Returns how many frames came before the device closed. */
static int listen(void)
{
	int pipe = open("pipe", O_RDONLY | O_CLOEXEC);
	size_t length = 0;

	memset(heard, 0, sizeof heard);
	for (ssize_t got; (got = read(pipe, (char *)heard + length, sizeof heard - length)) > 0;)
		length += (size_t)got;
	close(pipe);
	assert_true(length < sizeof heard);
	return (int)(length / sizeof *heard);
}

static int mix_all(struct mixer *mixer, int frames)
{
	for (; mixer_is_playing(mixer); frames += MIXER_FRAMES)
		mixer_mix(mixer, (struct mixer_timing){0}, (struct mixer_block *)heard[frames]);
	return frames;
}

TEST(a_recording_reaches_the_device_whole_and_levelled)
{
	struct audio *audio = audio_create("default");

	write_tone("tone", PITCH, 0.5, 1);
	audio_narrate(audio, "tone");

	int frames = listen();
	int start = 0;

	while (start < frames && !loudest(start, start + MIXER_FRAMES))
		start += MIXER_FRAMES;
	memmove(heard, heard + start, (size_t)(frames - start) * sizeof *heard);
	assert_float_equal(level_of(PITCH, 1), 0.126, 0.002);
	for (int at = 0; at < SOUND_RATE; at += MIXER_FRAMES)
		assert_true(loudest(at, at + MIXER_FRAMES) > 4000);
	assert_int_equal(loudest(SOUND_RATE, frames - start), 0);
	audio_destroy(audio);
}

TEST(an_effect_reaches_the_device_at_the_volume_set_and_none_when_muted)
{
	struct audio *audio = audio_create("default");
	struct clip clip = effect_render(EFFECT_RIGHT);

	audio_set_volume(audio, 0);
	audio_play_effect(audio, EFFECT_WIN);
	audio_set_volume(audio, 50);
	audio_play_effect(audio, EFFECT_RIGHT);

	int frames = listen();

	for (int i = 0; i < clip.count; i++) {
		assert_float_equal(heard[i][0], clip.samples[i] * 32768 / 4, 0.51);
		assert_int_equal(heard[i][0], heard[i][1]);
	}
	assert_int_equal(loudest(clip.count, frames), 0);
	free(clip.samples);
	audio_destroy(audio);
}

TEST(effects_are_audible_and_neither_click_nor_clip)
{
	struct mixer *mixer = mixer_create();

	for (int effect = 0; effect < EFFECT_COUNT; effect++) {
		mixer_play_effect(mixer, effect);

		int frames = mix_all(mixer, 0);

		assert_in_range(loudest(0, frames), 4000, 22000);
		assert_in_range(loudest(0, 3), 0, 100);
		assert_in_range(loudest(frames - 3, frames), 0, 100);
	}
	mixer_destroy(mixer);
}

/* Returns once the sound thread has logged a line. */
static void play_until_logged(struct audio *audio, const char *expected)
{
	char line[2048] = "";
	int ends[2];
	int kept = dup(STDERR_FILENO);

	assert_int_equal(pipe(ends), 0);
	dup2(ends[1], STDERR_FILENO);
	audio_play_effect(audio, EFFECT_WIN);
	for (size_t at = 0; !strchr(line, '\n') && read(ends[0], line + at, 1) == 1;)
		at++;
	dup2(kept, STDERR_FILENO);
	close(kept);
	close(ends[0]);
	close(ends[1]);
	if (!strstr(line, expected))
		fail_msg("logged: %s", line);
}

TEST(a_missing_unplugged_or_stalled_device_is_logged_and_let_go)
{
	static const char *const cases[][2] = {
		{"no-such-device", "\"no-such-device\" cannot be opened"},
		{"unplugged", "has stopped (No such device)"},
		{"stalled", "has stopped"},
	};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		struct audio *audio = audio_create(cases[i][0]);

		play_until_logged(audio, cases[i][1]);
		audio_destroy(audio);
	}
}

static void describe_devices(const char *more)
{
	g_autofree char *text = g_strdup_printf("pcm_type.faulty.lib \"%s\"\n"
						"pcm.unplugged.type faulty\n"
						"pcm.stalled.type faulty\n"
						"pcm.!default " PIPE "\n%s",
						plug_in, more);

	assert_true(g_file_set_contents("alsa.conf", text, -1, NULL));
}

TEST(a_device_that_comes_late_plays_the_next_sound)
{
	struct audio *audio = audio_create("late");

	play_until_logged(audio, "cannot be opened");
	describe_devices("pcm.late " PIPE);
	audio_play_effect(audio, EFFECT_PRESS);
	assert_true(loudest(0, listen()) > 4000);
	audio_destroy(audio);
}

/* Nobody reads the pipe until every call has returned. */
TEST(a_stuck_device_holds_up_no_call)
{
	struct audio *audio = audio_create("default");
	int pipe = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);

	audio_play_effect(audio, EFFECT_WIN);
	assert_int_equal(poll(&(struct pollfd){pipe, POLLIN}, 1, -1), 1);
	for (int i = 0; i < 10000; i++) {
		audio_play_effect(audio, EFFECT_PRESS);
		audio_narrate(audio, NULL);
		audio_set_volume(audio, 80);
	}
	assert_true(loudest(0, listen()) > 4000);
	close(pipe);
	audio_destroy(audio);
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(a_recording_reaches_the_device_whole_and_levelled),
		cmocka_unit_test(
			an_effect_reaches_the_device_at_the_volume_set_and_none_when_muted),
		cmocka_unit_test(effects_are_audible_and_neither_click_nor_clip),
		cmocka_unit_test(a_missing_unplugged_or_stalled_device_is_logged_and_let_go),
		cmocka_unit_test(a_device_that_comes_late_plays_the_next_sound),
		cmocka_unit_test(a_stuck_device_holds_up_no_call),
	};
	char *scratch = scratch_create();

	/* A sound that never comes would otherwise be waited for without end. */
	alarm(120);
	plug_in = g_canonicalize_filename("build/check/tests/media/faulty_card.so", NULL);
	setenv("ALSA_CONFIG_PATH", "alsa.conf", 1);
	if (chdir(scratch) || mkfifo("pipe", 0600))
		return 1;
	describe_devices("");

	int failed = cmocka_run_group_tests(tests, NULL, NULL);

	scratch_destroy(scratch);
	return failed;
}
