#include "platform/audio.h"

#include "base/jobs.h"
#include "base/memory.h"
#include "media/track_output.h"
#include "platform/audio_tap.h"
#include "platform/sound_output.h"
#include "platform/speaker.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <time.h>

/* Silence is played for this long before the device closes, so that the last sound comes out whole
 * and the next finds the device open. */
enum { LINGER_BLOCKS = 3 * SOUND_RATE / MIXER_FRAMES };

/* How often a device that failed to open is retried while `awake`. A sound retries it at once. */
enum { RETRY_SECONDS = 2 };

/* How long a block waits for a recording that is late. A card must not run dry, but a device with
 * no clock, such as a file, would only fill with silence. */
enum { CARD_PATIENCE_MS = 2, CLOCKLESS_PATIENCE_MS = 1000 };

/* About how long a browser holds a block before it is heard. */
enum { TAP_DELAY_MS = 60 };

/* Beyond so many, the oldest is dropped: the thread is then stuck in a driver. */
enum { MOST_ORDERS = 32 };

/* To start a sound; or with none, to stop those in that role. It owns what it refers to. */
struct sound_order {
	enum sound_role role;
	char *path;
	struct speech speech;
	struct track *track;
};

/* What the main loop has requested since the audio thread last took the requests. */
struct audio_requests {
	/* These four persist; the rest are cleared when taken. */
	int volume;
	bool awake;
	struct screen_link link;
	moment epoch;

	bool wake;         /* `awake` has just become true */
	bool link_changed; /* `link` has changed, though perhaps back again */
	unsigned effects;  /* a bit each */
	GQueue orders;
	bool starts; /* whether one of them does */
	bool quit;
};

struct audio {
	char *device;
	struct audio_tap tap; /* zeroed for a card */
	pthread_t thread;
	pthread_mutex_t lock; /* never held during a call to the device or the disk */
	pthread_cond_t requested;
	struct audio_requests requests;

	/* Used only by the audio thread. */
	struct mixer *mixer;
	struct sound_output output;
	bool playing;
	int silent_blocks;
	bool is_clockless; /* the device takes blocks as fast as they come */
	moment paced_until;
};

static void order_destroy(void *data)
{
	struct sound_order *order = data;

	g_free(order->path);
	g_bytes_unref(order->speech.samples);
	if (order->track)
		track_detach(order->track);
	g_free(order);
}

static void wait_for_requests(struct audio *audio)
{
	const struct audio_requests *requests = &audio->requests;
	bool has_lasting = audio->mixer && mixer_has_lasting(audio->mixer);
	struct timespec retry;

	clock_gettime(CLOCK_MONOTONIC, &retry);
	retry.tv_sec += RETRY_SECONDS;
	while (!requests->effects && !requests->starts && !requests->wake && !requests->quit) {
		if (!requests->awake && !has_lasting)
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

	audio->requests = (struct audio_requests){.volume = taken.volume,
						  .awake = taken.awake,
						  .link = taken.link,
						  .epoch = taken.epoch};
	pthread_mutex_unlock(&audio->lock);
	return taken;
}

static void apply_order(void *data, void *mixer)
{
	struct sound_order *order = data;

	if (order->track)
		mixer_play_track(mixer, g_steal_pointer(&order->track));
	else if (order->path || order->speech.samples)
		mixer_play(mixer, order->role,
			   &(struct recording_spec){.path = order->path,
						    .speech = order->speech,
						    .is_ambience = order->role == ROLE_AMBIENCE});
	else
		mixer_stop(mixer, order->role);
}

static void apply_requests(struct mixer *mixer, struct audio_requests *requests)
{
	mixer_set_volume(mixer, requests->volume);
	g_queue_foreach(&requests->orders, apply_order, mixer);
	for (int i = 0; i < EFFECT_COUNT; i++)
		if (requests->effects >> i & 1)
			mixer_play_effect(mixer, i);
}

/* On a device with no clock, a film would race through, and endless silence would take a core. */
static void keep_pace(struct audio *audio)
{
	enum { MOST_CAUGHT_UP_MS = 100 };
	moment now = clock_monotonic();

	if (audio->paced_until < now - millis(MOST_CAUGHT_UP_MS))
		audio->paced_until = now;
	audio->paced_until += sound_time(MIXER_FRAMES);
	if (audio->paced_until > now)
		g_usleep((gulong)(audio->paced_until - now));
}

static bool play_block(struct audio *audio, const struct audio_requests *requests, bool audible)
{
	struct sound_output *output = &audio->output;
	struct mixer_block block;

	if (!sound_output_open(output, audible))
		return false;

	moment delay = speaker_delay(output->speaker);
	struct mixer_timing timing = {
		.heard_at = clock_monotonic() - requests->epoch + delay,
		.patience = millis(audio->is_clockless ? CLOCKLESS_PATIENCE_MS : CARD_PATIENCE_MS)};

	mixer_mix(audio->mixer, timing, &block);
	if (!sound_output_play(output, &block, audible))
		return false;
	audio->is_clockless = !delay && output->speaker && !speaker_delay(output->speaker);
	if (audio->is_clockless && (requests->awake || mixer_has_lasting(audio->mixer)))
		keep_pace(audio);
	return true;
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

	audio->playing = (!audio->silent_blocks || lingers) && play_block(audio, requests, audible);
	if (!audio->playing) {
		mixer_silence(audio->mixer, clock_monotonic() - requests->epoch);
		sound_output_close(&audio->output);
	}
}

static void play_to_tap(struct audio *audio, const struct audio_requests *requests)
{
	struct mixer_timing timing = {.heard_at = clock_monotonic() - requests->epoch +
						  millis(TAP_DELAY_MS),
				      .patience = millis(CARD_PATIENCE_MS)};
	struct mixer_block block;

	audio->playing = mixer_is_playing(audio->mixer) || mixer_has_lasting(audio->mixer);
	if (!audio->playing)
		return;
	mixer_mix(audio->mixer, timing, &block);
	audio->tap.play(audio->tap.data, &block);
	keep_pace(audio);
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
			(audio->tap.play ? play_to_tap : play_or_close)(audio, &requests);
		}
		g_queue_clear_full(&requests.orders, order_destroy);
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

static struct audio *start(const char *device, struct audio_tap tap)
{
	struct audio *audio = memory_create(1, sizeof *audio);

	*audio = (struct audio){.device = g_strdup(device),
				.tap = tap,
				.lock = PTHREAD_MUTEX_INITIALIZER,
				.requested = PTHREAD_COND_INITIALIZER,
				.requests.volume = 100};
	audio->output.named = audio->device;
	if (jobs_start_thread(&audio->thread, run, audio))
		return audio;
	release(audio);
	return NULL;
}

struct audio *audio_create(const char *device)
{
	return start(device, (struct audio_tap){0});
}

struct audio *audio_create_tapped(struct audio_tap tap)
{
	return start(NULL, tap);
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

void audio_set_epoch(struct audio *audio, moment epoch)
{
	if (!audio)
		return;
	pthread_mutex_lock(&audio->lock);
	audio->requests.epoch = epoch;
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

/* A muted sound still runs, so that it is in step with its caption when the sound returns. */
static void send_order(struct audio *audio, struct sound_order order)
{
	struct audio_requests *requests = &audio->requests;

	pthread_mutex_lock(&audio->lock);
	g_queue_push_tail(&requests->orders, g_memdup2(&order, sizeof order));
	if (requests->orders.length > MOST_ORDERS)
		order_destroy(g_queue_pop_head(&requests->orders));
	requests->starts |= order.path || order.speech.samples || order.track;
	signal_and_unlock(audio);
}

static void order_file(struct audio *audio, enum sound_role role, const char *path)
{
	if (audio)
		send_order(audio, (struct sound_order){.role = role, .path = g_strdup(path)});
}

void audio_narrate(struct audio *audio, const char *path)
{
	order_file(audio, ROLE_NARRATION, path);
}

void audio_play_call(struct audio *audio, const char *path)
{
	order_file(audio, ROLE_CALL, path);
}

void audio_set_ambience(struct audio *audio, const char *path)
{
	order_file(audio, ROLE_CALL, NULL);
	order_file(audio, ROLE_AMBIENCE, path);
}

void audio_speak(struct audio *audio, const struct speech *speech)
{
	struct sound_order order = {.role = ROLE_SPEECH};

	if (!audio)
		return;
	if (speech)
		order.speech = (struct speech){.samples = g_bytes_ref(speech->samples),
					       .rate = speech->rate};
	send_order(audio, order);
}

void audio_play_track(struct audio *audio, struct track *track)
{
	if (audio && track_attach(track))
		send_order(audio, (struct sound_order){.role = ROLE_TRACK, .track = track});
}
