/* Real files, through the real child. */
#include "base/memory.h"
#include "media/cache.h"
#include "media/child.h"
#include "media/recording.h"
#include "media/sound.h"
#include "media/sound/loudness.h"
#include "media/sound/source.h"
#include "support/scratch.h"
#include "support/sound_files.h"
#include "support/test.h"

#include <complex.h>
#include <math.h>
#include <unistd.h>

/* A sine of 1 kHz in both channels has the loudness of its peak. */
#define LEVELLED 0.126

/* A burst of 1 kHz at each whole second. */
#define PIPS "-f lavfi -i aevalsrc=0.3*sin(2000*PI*t)*lt(t-floor(t)\\\\,0.1):s=%d:d=%d"

enum { PITCH = 1000, BLOCK = SOUND_RATE / 100 };

static struct sound_frame heard[8 * SOUND_RATE];
static _Atomic int children_taken;

__typeof__(child_take) __real_child_take, __wrap_child_take;

struct child *__wrap_child_take(const struct child_service *service, struct error *error)
{
	children_taken++;
	return __real_child_take(service, error);
}

static struct sound_source *open_source(const char *path, enum sound_measure measure)
{
	struct error error;
	struct sound_source *source = sound_source_open(path, NULL, &error);

	if (!source || !sound_source_study(source, measure, &error))
		fail_msg("%s: %s", path, error.message);
	return source;
}

static int hear_file(const char *path, enum sound_measure measure)
{
	struct sound_source *source = open_source(path, measure);
	int count = sound_source_read(source, 0, heard, COUNT_OF(heard), &(struct error){0});

	sound_source_close(source);
	return count;
}

static int hear_recording(struct recording_spec spec, int most)
{
	struct recording *recording = recording_open(&spec);
	int count = 0;

	while (count < most && recording_read(recording, count, heard + count, BLOCK,
					      seconds(60)) == RECORDING_READY)
		count += BLOCK;
	recording_close(recording);
	return count;
}

static double level_of(int pitch, bool is_right)
{
	double complex sum = 0;

	for (int i = SOUND_RATE / 4; i < SOUND_RATE * 3 / 4; i++)
		sum += (is_right ? heard[i].right : heard[i].left) *
		       cexp(2 * M_PI * I * pitch * i / SOUND_RATE);
	return cabs(sum) / (SOUND_RATE / 4.0);
}

static float loudest(int first, int end)
{
	float peak = 0;

	for (int i = first; i < end; i++)
		peak = fmaxf(peak, fabsf(heard[i].left));
	return peak;
}

/* Where the first pip after `from` begins. */
static int onset(int from)
{
	float half = loudest(from, from + SOUND_RATE) / 2;

	while (fabsf(heard[from].left) < half)
		from++;
	return from;
}

static const struct {
	const char *name, *options;
	int rate;
} formats[] = {
	{"a.wav", "-ac 2", 48000},
	{"b.wav", "-c:a pcm_u8", 8000},
	{"c.wav", "-c:a pcm_f32le -af pan=4c|c0=c0|c1=c0|c2=c0|c3=c0", 22050},
	{"d.wav", "-c:a pcm_s24le -af pan=hexadecagonal|c9=c0", 11127},
	{"e.wav", "-c:a adpcm_ima_wav", 44100},
	{"f.wav", "-rf64 always", 768000},
	{"g.flac", "-ac 2", 96000},
	{"h.ogg", "-c:a libvorbis", 44100},
	{"i.opus", "", 16000},
	{"j.mp3", "-q:a 5", 44100},
	{"k.mp3", "-map 1 -c:v png -id3v2_version 3", 44100},
	{"l.m4a", "", 44100},
	{"m.m4a", "-c:a alac -map 1 -c:v png -disposition:v attached_pic", 44100},
	{"n.m4a", "-af pan=5.1|FC=c0 -movflags faststart", 48000},
	{"o.aiff", "", 44100},
	{"p.wma", "", 44100},
	{"q.caf", "", 32000},
	{"r.aac", "", 44100},
};

static int make_formats(void **state)
{
	g_autoptr(GString) outputs = g_string_new(NULL);

	(void)state;
	write_tone("tone.wav", PITCH, 0.5, 1);
	for (int i = 0; i < COUNT_OF(formats); i++)
		g_string_append_printf(outputs, " -map 0 -ar %d %s %s", formats[i].rate,
				       formats[i].options, formats[i].name);
	run_ffmpeg("-i tone.wav -f lavfi -i color=s=16x16:r=1:d=1%s", outputs->str);
	return 0;
}

TEST(every_format_rate_and_channel_count_plays_whole_at_one_level)
{
	for (int i = 0; i < COUNT_OF(formats); i++) {
		const char *name = formats[i].name;
		struct error error;
		moment length = 0;

		if (!sound_probe(name, &length, &error) || !sound_verify(name, &error))
			fail_msg("%s: %s", name, error.message);

		int count = hear_file(name, MEASURED_EXCERPTS);

		if (length < millis(950) || length > millis(1060) ||
		    ABS(sound_frames(length) - count) > SOUND_RATE / 15 ||
		    fabs(level_of(PITCH, false) - LEVELLED) > 0.006 ||
		    fabs(level_of(PITCH, true) - LEVELLED) > 0.006)
			fail_msg("%s: %d ms at %.3f", name, (int)(length / 1000),
				 level_of(PITCH, false));
		/* Where a crude resampler would leave the tone's mirror image. */
		assert_true(formats[i].rate >= SOUND_RATE ||
			    level_of(formats[i].rate - PITCH, false) < 0.0003);
	}
}

TEST(an_encoders_delay_is_dropped_and_channels_keep_their_sides)
{
	static const char *const names[] = {"h.ogg", "i.opus", "j.mp3", "l.m4a"};

	for (int i = 0; i < COUNT_OF(names); i++) {
		hear_file(names[i], MEASURED_EXCERPTS);
		assert_in_range(onset(0), 0, 24);
	}
	run_ffmpeg("-i tone.wav -af pan=stereo|c0=c0 left.wav");
	hear_file("left.wav", MEASURED_EXCERPTS);
	assert_float_equal(level_of(PITCH, false), (LEVELLED * M_SQRT2), 0.003);
	assert_float_equal(level_of(PITCH, true), 0, 0);
}

TEST(a_recording_that_is_cut_short_fails_in_every_format_that_declares_a_length)
{
	for (int i = 0; i < COUNT_OF(formats); i++) {
		g_autofree char *bytes = NULL;
		size_t size;

		assert_true(g_file_get_contents(formats[i].name, &bytes, &size, NULL));
		assert_true(g_file_set_contents("cut", bytes, (gssize)(size * 2 / 3), NULL));
		if (!g_str_has_suffix(formats[i].name, ".aac") &&
		    sound_verify("cut", &(struct error){0}))
			fail_msg("%s passed", formats[i].name);
	}
}

TEST(a_tag_at_the_end_is_no_damage_but_a_hole_is)
{
	g_autofree char *bytes = NULL;
	size_t size;

	assert_true(g_file_get_contents("g.flac", &bytes, &size, NULL));

	g_autoptr(GString) file = g_string_new_len(bytes, (gssize)size);

	g_string_append_printf(file, "%-128s", "TAGThe tide");
	assert_true(g_file_set_contents("tagged", file->str, (gssize)file->len, NULL));
	assert_true(sound_verify("tagged", &(struct error){0}));
	memset(file->str + size / 2, 0, size / 8);
	assert_true(g_file_set_contents("holed", file->str, (gssize)file->len, NULL));
	assert_false(sound_verify("holed", &(struct error){0}));
}

TEST(a_long_mp3_with_no_header_has_its_true_length)
{
	moment length;

	run_ffmpeg(
		"-f lavfi -i anoisesrc=r=16000:d=0.5,apad=whole_dur=20 -q:a 2 -write_xing 0 vbr.mp3");
	assert_true(sound_probe("vbr.mp3", &length, &(struct error){0}));
	assert_in_range(length, millis(20000), millis(20150));
	assert_true(sound_verify("vbr.mp3", &(struct error){0}));
}

static void assert_seeks_exactly(const char *name)
{
	static const int places[] = {12500, 3500, 16500, 500, 9500};
	struct sound_source *source = open_source(name, MEASURED_EXCERPTS);

	for (int i = 0; i < COUNT_OF(places); i++) {
		assert_int_equal(sound_source_read(source, sound_frames(millis(places[i])), heard,
						   SOUND_RATE, &(struct error){0}),
				 SOUND_RATE);
		if (ABS(onset(0) - SOUND_RATE / 2) > SOUND_RATE / 250)
			fail_msg("%s at %d ms: the pip is at frame %d", name, places[i], onset(0));
	}
	assert_int_equal(sound_source_read(source, sound_frames(seconds(30)), heard, BLOCK,
					   &(struct error){0}),
			 0);
	sound_source_close(source);
}

TEST(a_seek_lands_within_four_milliseconds_in_recordings_and_films)
{
	static const char *const recordings[] = {"pips.mp3", "pips.m4a", "pips.opus", "pips.flac"};
	static const char *const films[] = {"pips.mp4", "pips.mkv", "pips.avi", "pips.mpg"};

	run_ffmpeg(
		PIPS
		" -f lavfi -i color=s=16x16:r=25:d=18 -map 0 -q:a 7 pips.mp3 -map 0 -aac_coder fast pips.m4a "
		"-map 0 -compression_level 0 pips.opus -map 0 pips.flac -c:v mpeg4 -aac_coder fast pips.mp4 "
		"-c:v mpeg4 -c:a flac pips.mkv -c:a pcm_s16le pips.avi pips.mpg",
		16000, 18);
	for (int i = 0; i < COUNT_OF(recordings); i++) {
		assert_seeks_exactly(recordings[i]);
		assert_seeks_exactly(films[i]);
	}
}

TEST(a_seek_is_as_exact_in_a_chain_and_where_the_bit_rate_is_misstated)
{
	g_autoptr(GString) chain = g_string_new(NULL);

	run_ffmpeg(PIPS " -ac 2 -c:a adpcm_ms pips.wav", 16000, 18);
	assert_seeks_exactly("pips.wav");
	for (int link = 0; link < 2; link++) {
		g_autofree char *bytes = NULL;
		size_t size;

		run_ffmpeg(PIPS " -y link.opus", 16000, 9);
		assert_true(g_file_get_contents("link.opus", &bytes, &size, NULL));
		g_string_append_len(chain, bytes, (gssize)size);
	}
	assert_true(g_file_set_contents("chain.opus", chain->str, (gssize)chain->len, NULL));
	assert_seeks_exactly("chain.opus");
}

/* The samples run 0.4% slower than the picture, and begin 530 ms after it. */
TEST(a_films_sound_keeps_to_its_timestamps)
{
	run_ffmpeg(
		PIPS
		" -f lavfi -i color=s=16x16:r=5:d=21 -af asetpts=PTS*1.004+0.53/TB -c:v mpeg4 -c:a pcm_s16le drift.mkv",
		8000, 20);

	struct sound_source *source = open_source("drift.mkv", MEASURED_EXCERPTS);

	for (int second = 0; second < 20; second++) {
		sound_source_read(source, (int64_t)second * SOUND_RATE, heard, SOUND_RATE,
				  &(struct error){0});
		assert_in_range(sound_time(onset(0)), millis(530 + 4 * second - 15),
				millis(530 + 4 * second + 2));
	}
	sound_source_close(source);
}

static void add_sine(struct loudness *loudness, double decibels, int duration)
{
	for (int i = 0; i < SOUND_RATE; i++)
		heard[i].left = heard[i].right =
			(float)(pow(10, decibels / 20) * sin(2 * M_PI * PITCH * i / SOUND_RATE));
	for (int i = 0; i < duration; i++)
		loudness_add(loudness, heard, SOUND_RATE);
}

/* Without either gate, the quiet parts would pull it down. */
TEST(loudness_leaves_out_quiet_passages)
{
	static const int parts[][2] = {{-72, 10}, {-36, 10}, {-23, 60}, {-36, 10}, {-72, 10}};
	struct loudness *loudness = loudness_create();

	for (int i = 0; i < COUNT_OF(parts); i++)
		add_sine(loudness, parts[i][0], parts[i][1]);
	assert_float_equal(loudness_lufs(loudness), -23, 0.1);
	loudness_destroy(loudness);
}

TEST(quiet_and_loud_recordings_are_levelled_but_hiss_is_not_raised)
{
	static const double cases[][3] = {{1, 1, LEVELLED},
					  {0.02, 1, LEVELLED},
					  {0.02, 16, LEVELLED},
					  {0.002, 1, 0.02},
					  {0, 1, 0}};

	for (int i = 0; i < COUNT_OF(cases); i++) {
		write_tone("level.wav", PITCH, cases[i][0], cases[i][1]);
		hear_file("level.wav", MEASURED_EXCERPTS);
		assert_float_equal(level_of(PITCH, false), cases[i][2], 0.002);
	}
}

TEST(what_the_cache_knows_needs_no_child)
{
	moment length;

	write_tone("long.wav", PITCH, 0.5, 16);
	cache_use("cache", CACHE_MAX_BYTES);
	hear_file("l.m4a", MEASURED_EXCERPTS);
	assert_true(sound_verify("long.wav", &(struct error){0}));
	children_taken = 0;
	assert_true(sound_probe("long.wav", &length, &(struct error){0}));
	assert_int_equal(length, seconds(16));
	assert_true(hear_file("l.m4a", MEASURED_EXCERPTS) >= SOUND_RATE);
	assert_float_equal(level_of(PITCH, false), LEVELLED, 0.006);
	assert_int_equal(children_taken, 0);

	g_autoptr(GArray) clips = cache_list(".sound");

	assert_int_equal(clips->len, 1);
	assert_int_equal(truncate(g_array_index(clips, struct cache_entry, 0).path, 100), 0);
	assert_true(hear_file("l.m4a", MEASURED_EXCERPTS) >= SOUND_RATE);
	assert_float_equal(level_of(PITCH, false), LEVELLED, 0.006);
	hear_file("l.m4a", MEASURED_EXCERPTS);
	assert_int_equal(children_taken, 1);
	cache_use(NULL, 0);
}

/* Neither file holds a whole number of periods, and the MP3 has silence at both ends. */
TEST(ambience_repeats_with_no_gap_dip_or_click)
{
	static const char *const names[] = {"hum.wav", "hum.mp3"};

	write_tone("hum.wav", 110, 0.5, 2.003);
	run_ffmpeg("-i hum.wav -write_xing 0 hum.mp3");
	for (int i = 0; i < COUNT_OF(names); i++) {
		int count = hear_recording(
			(struct recording_spec){.path = names[i], .is_ambience = true},
			6 * SOUND_RATE);
		float level = loudest(0, BLOCK);

		assert_int_equal(count, 6 * SOUND_RATE);
		for (int at = 0; at < count; at += BLOCK)
			assert_float_equal(loudest(at, at + BLOCK), level, level * 0.15F);
		for (int at = 1; at < count; at++)
			assert_true(fabsf(heard[at].left - heard[at - 1].left) < level / 30);
	}
}

TEST(a_films_sound_is_padded_to_each_round_of_its_loop)
{
	hear_recording((struct recording_spec){.path = "tone.wav", .loop = millis(1500)},
		       5 * SOUND_RATE);
	assert_float_equal(loudest(SOUND_RATE, SOUND_RATE * 3 / 2), 0, 0);
	assert_memory_equal(heard, heard + (ptrdiff_t)3 * SOUND_RATE, SOUND_RATE * sizeof *heard);
}

TEST(speech_keeps_its_pitch_and_length)
{
	enum { RATE = 22050 };
	static int16_t samples[RATE];

	for (int i = 0; i < RATE; i++)
		samples[i] = (int16_t)(16384 * sin(2 * M_PI * PITCH * i / RATE));

	g_autoptr(GBytes) bytes = g_bytes_new_static(samples, sizeof samples);

	assert_int_equal(
		hear_recording((struct recording_spec){.speech = {bytes, RATE}}, 2 * SOUND_RATE),
		SOUND_RATE);
	assert_float_equal(level_of(PITCH, true), 0.5, 0.002);
	assert_true(level_of(RATE - PITCH, true) < 0.0005);
}

static void assert_refused(const char *path, const char *cause)
{
	struct error error;

	assert_false(sound_probe(path, &(moment){0}, &error));
	if (!strstr(error.message, cause))
		fail_msg("%s: %s", path, error.message);
}

TEST(unplayable_files_are_refused_with_a_remedy)
{
	assert_refused("absent", "No such file");
	assert_true(mkfifo("pipe", 0600) == 0);
	assert_refused("pipe", "not an ordinary file");
	write_tone("empty.wav", PITCH, 1, 0);
	assert_refused("empty.wav", "cut short");
	assert_true(g_file_set_contents("words.mp3", "These are only words.", -1, NULL));
	assert_refused("words.mp3", "WAV, Ogg, FLAC or MP3");
	assert_true(
		g_file_set_contents("list.mp3", "ffconcat version 1.0\nfile tone.wav\n", -1, NULL));
	assert_refused("list.mp3", "not a sound");
}

int main(void)
{
	const struct CMUnitTest tests[] = {
		cmocka_unit_test(every_format_rate_and_channel_count_plays_whole_at_one_level),
		cmocka_unit_test(an_encoders_delay_is_dropped_and_channels_keep_their_sides),
		cmocka_unit_test(
			a_recording_that_is_cut_short_fails_in_every_format_that_declares_a_length),
		cmocka_unit_test(a_tag_at_the_end_is_no_damage_but_a_hole_is),
		cmocka_unit_test(a_long_mp3_with_no_header_has_its_true_length),
		cmocka_unit_test(a_seek_lands_within_four_milliseconds_in_recordings_and_films),
		cmocka_unit_test(a_seek_is_as_exact_in_a_chain_and_where_the_bit_rate_is_misstated),
		cmocka_unit_test(a_films_sound_keeps_to_its_timestamps),
		cmocka_unit_test(loudness_leaves_out_quiet_passages),
		cmocka_unit_test(quiet_and_loud_recordings_are_levelled_but_hiss_is_not_raised),
		cmocka_unit_test(what_the_cache_knows_needs_no_child),
		cmocka_unit_test(ambience_repeats_with_no_gap_dip_or_click),
		cmocka_unit_test(a_films_sound_is_padded_to_each_round_of_its_loop),
		cmocka_unit_test(speech_keeps_its_pitch_and_length),
		cmocka_unit_test(unplayable_files_are_refused_with_a_remedy),
	};
	char *scratch = scratch_create();

	if (chdir(scratch))
		return 1;

	int failed = cmocka_run_group_tests(tests, make_formats, NULL);

	scratch_destroy(scratch);
	return failed;
}
