/* An ALSA plug-in for a card that plays nothing. Named "unplugged", it fails every write as a
 * vanished card does; under any other name it fills its buffer and never makes room. */
#define PIC /* tells ALSA that this is a shared library */

#include <alsa/asoundlib.h>
#include <alsa/pcm_external.h>

static int succeed(snd_pcm_ioplug_t *card)
{
	(void)card;
	return 0;
}

static snd_pcm_sframes_t stand_still(snd_pcm_ioplug_t *card)
{
	return succeed(card);
}

static snd_pcm_sframes_t take(snd_pcm_ioplug_t *card, const snd_pcm_channel_area_t *areas,
			      snd_pcm_uframes_t offset, snd_pcm_uframes_t count)
{
	(void)areas, (void)offset;
	return strcmp(snd_pcm_name(card->pcm), "unplugged") == 0 ? -ENODEV
								 : (snd_pcm_sframes_t)count;
}

static int release(snd_pcm_ioplug_t *card)
{
	return close(card->poll_fd);
}

SND_PCM_PLUGIN_DEFINE_FUNC(faulty);

SND_PCM_PLUGIN_DEFINE_FUNC(faulty)
{
	static const snd_pcm_ioplug_callback_t calls = {.start = succeed,
							.stop = succeed,
							.pointer = stand_still,
							.transfer = take,
							.close = release};
	static snd_pcm_ioplug_t card;

	(void)root, (void)conf;
	card = (snd_pcm_ioplug_t){.version = SND_PCM_IOPLUG_VERSION,
				  .name = "faulty",
				  .callback = &calls,
				  .poll_fd = open("/dev/null", O_WRONLY | O_CLOEXEC),
				  .poll_events = POLLOUT};

	int result = snd_pcm_ioplug_create(&card, name, stream, mode);

	*pcmp = card.pcm;
	return result;
}

SND_PCM_PLUGIN_SYMBOL(faulty)
