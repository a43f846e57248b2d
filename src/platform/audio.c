#include "platform/audio.h"

#include "base/jobs.h"
#include "base/log.h"
#include "base/memory.h"
#include "platform/sound_output.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <time.h>

/* Silence is played for this long before the device closes, so that the last sound comes out whole
 * and the next finds the device open. */
enum { LINGER_BLOCKS = 3 * SOUND_RATE / MIXER_FRAMES };

/* How often a device that failed to open is retried while `awake`. A sound retries it at once. */
enum { RETRY_SECONDS = 2 };

/* What the main loop has requested since the audio thread last took the requests. */
struct audio_requests {
	/* These three persist; the rest are cleared when taken. */
	int volume;
	bool awake;
	struct screen_link link;

	bool wake;         /* `awake` has just become true */
	bool link_changed; /* `link` has changed, though perhaps back again */
	unsigned effects;  /* a bit each */
	bool narrate;
	char *path; /* of the recording, or NULL to stop */
	bool quit;
};

struct audio {
	char *device;
	pthread_t thread;
	pthread_mutex_t lock; /* never held during a call to the device or the disk */
	pthread_cond_t requested;
	struct audio_requests requests;

	/* Used only by the audio thread. */
	struct mixer *mixer;
	struct sound_output output;
	bool playing;
	int silent_blocks;
};

static void wait_for_requests(struct audio *audio)
{
	const struct audio_requests *requests = &audio->requests;
	struct timespec retry;

	clock_gettime(CLOCK_MONOTONIC, &retry);
	retry.tv_sec += RETRY_SECONDS;
	while (!requests->effects && !requests->path && !requests->wake && !requests->quit) {
		if (!requests->awake)
			pthread_cond_wait(&audio->requested, &audio->lock);
		else if (pthread_cond_clockwait(&audio->requested, &audio->lock, CLOCK_MONOTONIC,
						&retry) == ETIMEDOUT)
			return;
	}
}

static struct audio_requests take_requests(struct audio *audio)
{
	pthread_mutex_lock(&audio->lock);
	if (!audio->playing)
		wait_for_requests(audio);

	struct audio_requests taken = audio->requests;

	audio->requests = (struct audio_requests){
		.volume = taken.volume, .awake = taken.awake, .link = taken.link};
	pthread_mutex_unlock(&audio->lock);
	return taken;
}

static void apply_requests(struct mixer *mixer, const struct audio_requests *requests)
{
	struct error error;
	struct recording *recording =
		requests->path ? recording_open(requests->path, &error) : NULL;

	if (requests->path && !recording)
		log_line("%s: %s", requests->path, error.message);
	mixer_set_volume(mixer, requests->volume);
	if (requests->narrate)
		mixer_narrate(mixer, recording);
	for (int i = 0; i < EFFECT_COUNT; i++)
		if (requests->effects >> i & 1)
			mixer_play_effect(mixer, i);
}

static bool play_block(struct audio *audio, bool audible)
{
	struct mixer_block block;

	mixer_mix(audio->mixer, &block);
	return sound_output_play(&audio->output, &block, audible);
}

/* After a failure the sounds are dropped, and the next one tries the device again. */
static void play_or_close(struct audio *audio, const struct audio_requests *requests)
{
	bool audible = mixer_is_playing(audio->mixer);

	/* A modeset also resets the connector's HDMI audio, so the device must be reopened. */
	if (requests->link_changed)
		sound_output_close(&audio->output);
	audio->output.link = requests->link;
	audio->silent_blocks = audible || requests->awake ? 0 : audio->silent_blocks + 1;

	bool lingers = audio->output.speaker && audio->silent_blocks <= LINGER_BLOCKS;

	audio->playing = (!audio->silent_blocks || lingers) && play_block(audio, audible);
	if (!audio->playing) {
		mixer_silence(audio->mixer);
		sound_output_close(&audio->output);
	}
}

static void *run(void *data)
{
	struct audio *audio = data;

	for (bool quit = false; !quit;) {
		struct audio_requests requests = take_requests(audio);

		quit = requests.quit;
		if (!quit) {
			if (!audio->mixer)
				audio->mixer = mixer_create();
			apply_requests(audio->mixer, &requests);
			play_or_close(audio, &requests);
		}
		g_free(requests.path);
	}
	sound_output_close(&audio->output);
	mixer_destroy(audio->mixer);
	return NULL;
}

static void release(struct audio *audio)
{
	g_free(audio->device);
	free(audio);
}

struct audio *audio_create(const char *device)
{
	struct audio *audio = memory_create(1, sizeof *audio);

	*audio = (struct audio){.device = g_strdup(device),
				.lock = PTHREAD_MUTEX_INITIALIZER,
				.requested = PTHREAD_COND_INITIALIZER,
				.requests.volume = 100};
	audio->output.named = audio->device;
	if (jobs_start_thread(&audio->thread, run, audio))
		return audio;
	release(audio);
	return NULL;
}

static void signal_and_unlock(struct audio *audio)
{
	pthread_cond_signal(&audio->requested);
	pthread_mutex_unlock(&audio->lock);
}

/* A thread that is stuck in a driver is left to end with the process. */
void audio_destroy(struct audio *audio)
{
	struct timespec deadline;

	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	audio->requests.quit = true;
	signal_and_unlock(audio);
	clock_gettime(CLOCK_REALTIME, &deadline);
	deadline.tv_sec += 1;
	if (pthread_timedjoin_np(audio->thread, NULL, &deadline) == 0)
		release(audio);
	else
		pthread_detach(audio->thread);
}

void audio_set_volume(struct audio *audio, int percent)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	audio->requests.volume = percent;
	pthread_mutex_unlock(&audio->lock);
}

void audio_set_screen(struct audio *audio, const struct screen_link *link)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	audio->requests.link_changed |= !screen_link_equal(link, &audio->requests.link);
	audio->requests.link = *link;
	pthread_mutex_unlock(&audio->lock);
}

void audio_keep_awake(struct audio *audio, bool awake)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	audio->requests.wake = awake && (audio->requests.wake || !audio->requests.awake);
	audio->requests.awake = awake;
	signal_and_unlock(audio);
}

void audio_play_effect(struct audio *audio, enum effect effect)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	if (audio->requests.volume > 0)
		audio->requests.effects |= 1U << effect;
	signal_and_unlock(audio);
}

/* A muted recording still runs, so that it is in step with its caption when the sound returns. */
void audio_narrate(struct audio *audio, const char *path)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	g_free(audio->requests.path);
	audio->requests.path = g_strdup(path);
	audio->requests.narrate = true;
	signal_and_unlock(audio);
}
