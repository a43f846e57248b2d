/* Synthesises the built-in sound effects, which imitate a marimba and small bells. */
#pragma once

#include "media/sound.h"

/* One channel at SOUND_RATE, which starts and ends in silence. Release `samples` with free(). */
struct clip {
	float *samples;
	int count;
};

struct clip effect_render(enum effect effect);
