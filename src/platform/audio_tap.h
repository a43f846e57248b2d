/* Audio that goes to a function in place of a sound card. */
#pragma once

#include "media/mixer.h"
#include "platform/audio.h"

/* Is given each block that is not silence, in real time, on the audio's own thread. */
struct audio_tap {
	void (*play)(void *data, const struct mixer_block *block);
	void *data;
};

/* Release it with audio_destroy. */
struct audio *audio_create_tapped(struct audio_tap tap);
