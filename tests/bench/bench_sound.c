/* How soon a recording is heard, and how a film's sound keeps to its picture. It runs in real time,
 * through the decoder, the mixer and alsa-lib, to a card whose clock drifts.
 * Usage: bench_sound [SECONDS] */
#include "media/cache.h"
#include "media/drifting_card.h"
#include "media/film.h"
#include "platform/audio.h"
#include "raster/prepared.h"
#include "support/scratch.h"
#include "support/sound_files.h"

#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

enum { REFRESH_US = 16667, CHILD_KEPT_MS = 2500, RUNS = 5 };

static const struct drifting_card *card;

static void sleep_until(moment time)
{
	g_usleep((gulong)moment_later(time - clock_monotonic(), 0));
}

static int lower_first(const void *a, const void *b)
{
	return *(const int *)a - *(const int *)b;
}

static int frames_until_heard(struct audio *audio, const char *path)
{
	g_usleep(millis(CHILD_KEPT_MS));

	int onsets = card->onsets;
	moment asked = clock_monotonic();

	audio_narrate(audio, path);
	while (card->onsets == onsets)
		g_usleep(millis(1));

	int frames = (int)(card->onset - card_frame_heard(card, asked)) - CARD_LATENCY_FRAMES;

	audio_narrate(audio, NULL);
	return frames;
}

static void time_start(struct audio *audio, const char *name, const char *path, bool is_cached)
{
	int frames[RUNS];

	cache_use(is_cached ? "cache" : NULL, CACHE_MAX_BYTES);
	if (is_cached && !sound_verify(path, &(struct error){0}))
		g_error("%s does not play", path);
	for (int i = 0; i < RUNS; i++)
		frames[i] = frames_until_heard(audio, path);
	qsort(frames, RUNS, sizeof *frames, lower_first);
	printf("%-28s %4d ms to the card's output, the median of %d\n", name, frames[RUNS / 2] / 48,
	       RUNS);
}

static long resident_kb(void)
{
	g_autofree char *status = NULL;

	g_file_get_contents("/proc/self/status", &status, NULL, NULL);
	return strtol(strstr(status, "RssAnon:") + strlen("RssAnon:"), NULL, 10);
}

static bool is_flash(const struct film *film)
{
	return film_image(film) &&
	       (image_stored_pixel(film_image(film), (struct point){8, 8}) & 255) > 128;
}

static void report(GArray *offsets, int duration)
{
	int *offset = (int *)offsets->data;
	int count = (int)offsets->len;
	int first = offset[0];
	int last = offset[count - 1];

	g_array_sort(offsets, lower_first);
	printf("picture after sound, in samples, at %d flashes in %d s, on a card %d ppm fast:\n"
	       "  first %d, last %d, median %d, from %d to %d (%.1f to %.1f ms; the goal is within 40)\n",
	       count, duration, CARD_DRIFT_PPM, first, last, offset[count / 2], offset[0],
	       offset[count - 1], offset[0] / 48.0, offset[count - 1] / 48.0);
}

/* As the player does: for each refresh, the frame at the track's position when it will be shown. */
static void follow(struct film *film, struct track *track, int duration, GArray *offsets)
{
	struct error error;
	bool flashed = true;

	for (moment position = 0; position < seconds(duration);) {
		moment shown = (clock_monotonic() / REFRESH_US + 1) * REFRESH_US;

		position = track_position(track, shown);

		enum film_state state = film_advance(film, position, &error);

		if (state == FILM_FAILED)
			g_error("%s", error.message);
		if (state == FILM_READY)
			track_play(track, shown);
		sleep_until(shown);
		if (is_flash(film) && !flashed && position > millis(500))
			g_array_append_val(
				offsets, (int){(int)(card_frame_heard(card, shown) - card->onset)});
		flashed = is_flash(film);
	}
}

static void time_film(struct audio *audio, int duration)
{
	g_autoptr(GArray) offsets = g_array_new(false, false, sizeof(int));
	struct film *film = film_open("film.mp4", &(struct film_options){.size = {160, 90}},
				      &(struct error){0});
	struct track *track =
		track_create(&(struct track_spec){.path = "film.mp4", .child = film_child(film)});
	int underruns = card->underruns;
	int onsets = card->onsets;
	moment cpu = clock_cpu();

	audio_play_track(audio, track);
	follow(film, track, MIN(5, duration), offsets);

	long early_kb = resident_kb();

	follow(film, track, duration, offsets);
	report(offsets, duration);
	printf("  %d pips heard, %d underruns; this process took %.1f%% of a core, and grew by %ld kB\n",
	       card->onsets - onsets, card->underruns - underruns,
	       moment_seconds(clock_cpu() - cpu) / duration * 100, resident_kb() - early_kb);
	track_destroy(track);
	film_close(film);
}

/* The film flashes and pips at each whole second. */
static void make_files(int duration)
{
	run_ffmpeg(
		"-f lavfi -i sine=1000:d=180 -t 3 -aac_coder fast short.m4a -aac_coder fast long.m4a");
	run_ffmpeg(
		"-f lavfi -i color=s=160x90:r=30,drawbox=c=white:t=fill:enable=lt(t-floor(t)\\\\,0.2) "
		"-f lavfi -i aevalsrc=0.3*sin(2000*PI*t)*lt(t-floor(t)\\\\,0.2):s=44100 -t %d "
		"-preset ultrafast -aac_coder fast film.mp4",
		duration + 1);
}

int main(int argc, char **argv)
{
	int duration = argc > 1 ? (int)strtol(argv[1], NULL, 10) : 600;
	g_autofree char *plug_in =
		g_canonicalize_filename("build/tests/media/drifting_card.so", NULL);
	g_autofree char *devices =
		g_strdup_printf("pcm_type.drifting.lib \"%s\"\npcm.card.type drifting\n", plug_in);
	char *scratch = scratch_create();

	card = dlsym(dlopen(plug_in, RTLD_NOW), "drifting_card");
	if (duration < 2 || !card || chdir(scratch) ||
	    !g_file_set_contents("alsa.conf", devices, -1, NULL))
		return 1;
	setenv("ALSA_CONFIG_PATH", "alsa.conf", 1);
	make_files(duration);

	struct audio *audio = audio_create("card");

	audio_keep_awake(audio, true);
	time_start(audio, "3 s of AAC, cold", "short.m4a", false);
	time_start(audio, "3 s of AAC, cached", "short.m4a", true);
	time_start(audio, "3 min of AAC, cold", "long.m4a", false);
	time_start(audio, "3 min of AAC, cached", "long.m4a", true);
	time_film(audio, duration);
	audio_destroy(audio);
	scratch_destroy(scratch);
	return 0;
}
