#include "platform/speaker.h"

#include "base/library.h"
#include "base/memory.h"
#include "platform/sound_card.h"

#include <alsa/asoundlib.h>
#include <glib.h>

/* clang-format off */
#define ALSA_CALLS(X) \
	X(snd_lib_error_set_handler) X(snd_strerror) X(snd_pcm_open) X(snd_pcm_set_params) \
	X(snd_pcm_writei) X(snd_pcm_wait) X(snd_pcm_prepare) X(snd_pcm_close) \
	X(snd_pcm_info_sizeof) X(snd_pcm_info) X(snd_pcm_info_get_card) \
	X(snd_config_update_free_global) X(snd_pcm_delay)
/* clang-format on */
LIBRARY(alsa, "libasound.so.2", "libasound2", ALSA_CALLS);

enum { LATENCY_MS = 60, WAIT_MS = 100, MAX_TRIES = 10 };
enum { HDMI_SYNC_BLOCKS = SOUND_RATE / 2 / MIXER_FRAMES };

/* The kernel's own ENOTSUPP, which vc4 gives for a screen that is not driven as HDMI. */
enum { NOT_HDMI = 524 };

struct speaker {
	snd_pcm_t *pcm;
	struct sound_card card; /* all zeros if no card is behind the device */
};

/* ALSA would print a dozen lines for one missing device. */
static void ignore_alsa_error(const char *file, int line, const char *function, int code,
			      const char *format, ...)
{
	(void)file, (void)line, (void)function, (void)code, (void)format;
}

static void find_card(struct speaker *speaker)
{
	g_autofree snd_pcm_info_t *info = g_malloc0(alsa.snd_pcm_info_sizeof());

	if (alsa.snd_pcm_info(speaker->pcm, info) == 0)
		sound_card_read(alsa.snd_pcm_info_get_card(info), &speaker->card);
}

/* 0, or a negative errno. */
static int open_device(struct speaker *speaker, const char *name)
{
	if (speaker->pcm)
		alsa.snd_pcm_close(g_steal_pointer(&speaker->pcm));

	snd_pcm_t *pcm;
	int code = alsa.snd_pcm_open(&pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);

	if (code < 0)
		return code;
	speaker->pcm = pcm;
	find_card(speaker);
	return alsa.snd_pcm_set_params(pcm, SND_PCM_FORMAT_S16, SND_PCM_ACCESS_RW_INTERLEAVED, 2,
				       SOUND_RATE, true, LATENCY_MS * 1000);
}

static void describe_failure(int cause, struct error *error)
{
	if (cause == NOT_HDMI)
		error_describe(error, "cannot be opened, as its screen is away or takes no sound; "
				      "use a USB sound card");
	else
		error_describe(error,
			       "cannot be opened (%s); plug it in, or choose one that `vitrine "
			       "doctor` lists",
			       alsa.snd_strerror(-cause));
}

struct speaker *speaker_open(const char *device, struct error *error)
{
	if (!library_load(&alsa_library, error)) {
		errno = ENOENT;
		return NULL;
	}
	alsa.snd_lib_error_set_handler(ignore_alsa_error);

	/* Bare hardware may not take our rate or format; "plughw" converts for it. */
	g_autofree char *name =
		g_strconcat(g_str_has_prefix(device, "hw:") ? "plug" : "", device, NULL);
	struct speaker *speaker = memory_create(1, sizeof *speaker);
	int code = open_device(speaker, name);

	/* In alsa-lib 1.2.8, "plughw" cannot convert to IEC958 subframes. */
	if (code < 0 && speaker->card.is_vc4) {
		g_autofree char *own = sound_card_device(&speaker->card);

		code = open_device(speaker, own);
	}
	if (code >= 0)
		return speaker;
	describe_failure(-code, error);
	speaker_close(speaker);
	errno = -code;
	return NULL;
}

void speaker_close(struct speaker *speaker)
{
	if (!speaker)
		return;
	if (speaker->pcm)
		alsa.snd_pcm_close(speaker->pcm);
	/* ALSA caches the cards' configurations, and would miss that of a card plugged in later. */
	alsa.snd_config_update_free_global();
	free(speaker);
}

bool speaker_prime(struct speaker *speaker, struct error *error)
{
	static const struct mixer_block silence;

	for (int i = 0; speaker->card.is_hdmi && i < HDMI_SYNC_BLOCKS; i++)
		if (!speaker_write(speaker, &silence, error))
			return false;
	return true;
}

bool speaker_write(struct speaker *speaker, const struct mixer_block *block, struct error *error)
{
	snd_pcm_sframes_t done = 0;
	snd_pcm_sframes_t result = 0;

	for (int tries = 0; done < MIXER_FRAMES && tries < MAX_TRIES; tries++) {
		result = alsa.snd_pcm_writei(speaker->pcm, block->samples + 2 * done,
					     (snd_pcm_uframes_t)(MIXER_FRAMES - done));
		if (result > 0) {
			done += result;
			tries = 0;
		} else if (result == -EPIPE || result == -ESTRPIPE) {
			/* Recover from an underrun or a suspend. */
			alsa.snd_pcm_prepare(speaker->pcm);
		} else {
			alsa.snd_pcm_wait(speaker->pcm, WAIT_MS);
		}
	}
	return done == MIXER_FRAMES || error_set(error, "has stopped (%s); check its cable",
						 alsa.snd_strerror((int)result));
}

moment speaker_delay(struct speaker *speaker)
{
	snd_pcm_sframes_t frames;

	return alsa.snd_pcm_delay(speaker->pcm, &frames) == 0
		       ? sound_time(CLAMP(frames, 0, SOUND_RATE))
		       : 0;
}
