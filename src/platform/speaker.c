#include "platform/speaker.h"

#include "base/library.h"
#include "base/memory.h"

#include <alsa/asoundlib.h>
#include <glib.h>

/* clang-format off */
#define ALSA_CALLS(X) \
	X(snd_lib_error_set_handler) X(snd_strerror) X(snd_pcm_open) X(snd_pcm_set_params) \
	X(snd_pcm_writei) X(snd_pcm_wait) X(snd_pcm_prepare) X(snd_pcm_close)
/* clang-format on */
LIBRARY(alsa, "libasound.so.2", "libasound2", ALSA_CALLS);

enum { LATENCY_MS = 60, WAIT_MS = 100, MAX_TRIES = 10 };

struct speaker {
	snd_pcm_t *pcm;
};

/* ALSA would print a dozen lines for one missing device. */
static void keep_quiet(const char *file, int line, const char *function, int code,
		       const char *format, ...)
{
	(void)file, (void)line, (void)function, (void)code, (void)format;
}

struct speaker *speaker_open(const char *device, struct error *error)
{
	if (!library_load(&alsa_library, error))
		return NULL;
	alsa.snd_lib_error_set_handler(keep_quiet);

	/* Bare hardware may not take our rate or format; "plughw" converts for it. */
	g_autofree char *name =
		g_strconcat(g_str_has_prefix(device, "hw:") ? "plug" : "", device, NULL);
	struct speaker *speaker = memory_create(1, sizeof *speaker);
	int code =
		alsa.snd_pcm_open(&speaker->pcm, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);

	if (code >= 0)
		code = alsa.snd_pcm_set_params(speaker->pcm, SND_PCM_FORMAT_S16,
					       SND_PCM_ACCESS_RW_INTERLEAVED, 2, SOUND_RATE, true,
					       LATENCY_MS * 1000);
	if (code >= 0)
		return speaker;
	error_describe(error,
		       "cannot be opened (%s); plug it in, or choose one that `aplay -L` lists",
		       alsa.snd_strerror(code));
	speaker_close(speaker);
	return NULL;
}

void speaker_close(struct speaker *speaker)
{
	if (speaker && speaker->pcm)
		alsa.snd_pcm_close(speaker->pcm);
	free(speaker);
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
			/* We were late, or the machine slept. */
			alsa.snd_pcm_prepare(speaker->pcm);
		} else {
			alsa.snd_pcm_wait(speaker->pcm, WAIT_MS);
		}
	}
	return done == MIXER_FRAMES || error_set(error, "has stopped (%s); check its cable",
						 alsa.snd_strerror((int)result));
}
