#define PIC /* tells ALSA that this is a shared library */

#include "media/drifting_card.h"

#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>
#include <sys/timerfd.h>

enum { LOUD = 1000, SILENCE_FRAMES = 4800, TICK_NS = 5000000 };

struct drifting_card drifting_card;

static int64_t written, last_loud;

static moment now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_MONOTONIC, &time);
	return seconds(time.tv_sec) + time.tv_nsec / 1000;
}

static int64_t played(const snd_pcm_ioplug_t *card)
{
	return card->state == SND_PCM_STATE_RUNNING
		       ? card_frame_heard(&drifting_card, now()) + CARD_LATENCY_FRAMES
		       : 0;
}

static int prepare(snd_pcm_ioplug_t *card)
{
	(void)card;
	last_loud -= written;
	written = 0;
	return 0;
}

static int start(snd_pcm_ioplug_t *card)
{
	(void)card;
	drifting_card.start = now();
	return 0;
}

static int stop(snd_pcm_ioplug_t *card)
{
	(void)card;
	return 0;
}

static snd_pcm_sframes_t pointer(snd_pcm_ioplug_t *card)
{
	int64_t frames = played(card);

	drifting_card.underruns += frames > written;
	return frames > written ? -EPIPE : (snd_pcm_sframes_t)frames;
}

static int delay(snd_pcm_ioplug_t *card, snd_pcm_sframes_t *frames)
{
	*frames = (snd_pcm_sframes_t)(written - played(card) + CARD_LATENCY_FRAMES);
	return *frames < CARD_LATENCY_FRAMES ? -EPIPE : 0;
}

static snd_pcm_sframes_t take(snd_pcm_ioplug_t *card, const snd_pcm_channel_area_t *areas,
			      snd_pcm_uframes_t offset, snd_pcm_uframes_t count)
{
	const int16_t *samples = (const int16_t *)areas->addr + 2 * offset;

	(void)card;
	for (snd_pcm_uframes_t i = 0; i < count; i++, written++) {
		if (abs(samples[2 * i]) < LOUD)
			continue;
		if (written - last_loud > SILENCE_FRAMES) {
			drifting_card.onset = written;
			drifting_card.onsets++;
		}
		last_loud = written;
	}
	return (snd_pcm_sframes_t)count;
}

static int tick(snd_pcm_ioplug_t *card, struct pollfd *polled, unsigned count,
		unsigned short *events)
{
	uint64_t ticks;

	(void)polled, (void)count;
	*events = read(card->poll_fd, &ticks, sizeof ticks) > 0 ? POLLOUT : 0;
	return 0;
}

static int release(snd_pcm_ioplug_t *card)
{
	return close(card->poll_fd);
}

SND_PCM_PLUGIN_DEFINE_FUNC(drifting);

SND_PCM_PLUGIN_DEFINE_FUNC(drifting)
{
	static const snd_pcm_ioplug_callback_t calls = {.prepare = prepare,
							.start = start,
							.stop = stop,
							.pointer = pointer,
							.delay = delay,
							.transfer = take,
							.poll_revents = tick,
							.close = release};
	static snd_pcm_ioplug_t card;

	(void)root, (void)conf;
	card = (snd_pcm_ioplug_t){
		.version = SND_PCM_IOPLUG_VERSION,
		.name = "drifting",
		.flags = SND_PCM_IOPLUG_FLAG_BOUNDARY_WA,
		.callback = &calls,
		.poll_fd = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK),
		.poll_events = POLLIN};
	timerfd_settime(card.poll_fd, 0, &(struct itimerspec){{0, TICK_NS}, {0, TICK_NS}}, NULL);

	int result = snd_pcm_ioplug_create(&card, name, stream, mode);

	*pcmp = card.pcm;
	return result;
}

SND_PCM_PLUGIN_SYMBOL(drifting)
