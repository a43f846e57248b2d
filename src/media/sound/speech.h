/* Speech from a synthesiser, as the mixer's frames. */
#pragma once

#include "media/sound/frames.h"

#include <glib.h>

struct speech {
	GBytes *samples; /* one channel of int16_t */
	int rate;        /* at most SOUND_RATE */
};

/* Returns how many frames it gave, which is fewer than `count` only at the end. */
int speech_read(const struct speech *speech, int64_t position, struct sound_frame *frames,
		int count);
