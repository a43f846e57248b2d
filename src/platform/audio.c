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

/* Between tries of a failed device that is to be kept awake. A sound tries it at once. */
enum { RETRY_SECONDS = 2 };

/* What the loop has asked for since the thread last looked. */
struct audio_requests {
	/* These stand until changed. */
	int volume;
	bool awake;
	struct screen_link link;

	bool wake;        /* `awake` has just become true */
	bool relink;      /* `link` has changed, though perhaps back again */
	unsigned effects; /* a bit each */
	bool narrate;
	char *path; /* of the recording, or NULL to stop */
	bool quit;
};

struct audio {
	char *device;
	pthread_t thread;
	pthread_mutex_t lock; /* never held during a call to the device or the disk */
	pthread_cond_t ordered;
	struct audio_requests requests;

	/* The thread's own. */
	struct mixer *mixer;
	struct sound_output output;
	bool playing;
	int silent_blocks;
};

static void await_orders(struct audio *audio)
{
	const struct audio_requests *requests = &audio->requests;
	struct timespec retry;

	clock_gettime(CLOCK_MONOTONIC, &retry);
	retry.tv_sec += RETRY_SECONDS;
	while (!requests->effects && !requests->path && !requests->wake && !requests->quit) {
		if (!requests->awake)
			pthread_cond_wait(&audio->ordered, &audio->lock);
		else if (pthread_cond_clockwait(&audio->ordered, &audio->lock, CLOCK_MONOTONIC,
						&retry) == ETIMEDOUT)
			return;
	}
}

static struct audio_requests take_orders(struct audio *audio)
{
	pthread_mutex_lock(&audio->lock);
	if (!audio->playing)
		await_orders(audio);

	struct audio_requests taken = audio->requests;

	audio->requests = (struct audio_requests){
		.volume = taken.volume, .awake = taken.awake, .link = taken.link};
	pthread_mutex_unlock(&audio->lock);
	return taken;
}

static void obey(struct mixer *mixer, const struct audio_requests *requests)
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

static bool play_block(struct audio *audio, bool sounding)
{
	struct mixer_block block;

	mixer_mix(audio->mixer, &block);
	return sound_output_play(&audio->output, &block, sounding);
}

/* After a failure the sounds are dropped, and the next one tries the device again. */
static void play_or_rest(struct audio *audio, const struct audio_requests *requests)
{
	bool sounding = mixer_is_playing(audio->mixer);

	/* Setting a mode resets the socket's sound as well. */
	if (requests->relink)
		sound_output_close(&audio->output);
	audio->output.link = requests->link;
	audio->silent_blocks = sounding || requests->awake ? 0 : audio->silent_blocks + 1;

	bool lingers = audio->output.speaker && audio->silent_blocks <= LINGER_BLOCKS;

	audio->playing = (!audio->silent_blocks || lingers) && play_block(audio, sounding);
	if (!audio->playing) {
		mixer_silence(audio->mixer);
		sound_output_close(&audio->output);
	}
}

static void *run(void *data)
{
	struct audio *audio = data;

	for (bool quit = false; !quit;) {
		struct audio_requests requests = take_orders(audio);

		quit = requests.quit;
		if (!quit) {
			if (!audio->mixer)
				audio->mixer = mixer_create();
			obey(audio->mixer, &requests);
			play_or_rest(audio, &requests);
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
				.ordered = PTHREAD_COND_INITIALIZER,
				.requests.volume = 100};
	audio->output.named = audio->device;
	if (jobs_start_thread(&audio->thread, run, audio))
		return audio;
	release(audio);
	return NULL;
}

static void send_orders(struct audio *audio)
{
	pthread_cond_signal(&audio->ordered);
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
	send_orders(audio);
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
	audio->requests.relink |= !screen_link_equal(link, &audio->requests.link);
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
	send_orders(audio);
}

void audio_play_effect(struct audio *audio, enum effect effect)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	if (audio->requests.volume > 0)
		audio->requests.effects |= 1U << effect;
	send_orders(audio);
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
	send_orders(audio);
}
