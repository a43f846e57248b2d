/* Mixes the effects and one recording into PCM blocks. It uses no device, clock or thread. */
#pragma once

#include "media/recording.h"

enum { MIXER_FRAMES = SOUND_RATE / 100 };

/* Interleaved stereo. */
struct mixer_block {
	int16_t samples[2 * MIXER_FRAMES];
};

/* Synthesises the effects, which is too slow for the frame loop. */
struct mixer *mixer_create(void);
void mixer_destroy(struct mixer *mixer);

/* The volume is applied after the limiter, so it is a ceiling however many sounds overlap. */
void mixer_set_volume(struct mixer *mixer, int percent);

void mixer_play_effect(struct mixer *mixer, enum effect effect);

/* Takes over `recording`, which may be NULL. The one before it fades out. */
void mixer_narrate(struct mixer *mixer, struct recording *recording);

/* Drops whatever is playing. */
void mixer_silence(struct mixer *mixer);

bool mixer_is_playing(const struct mixer *mixer);
void mixer_mix(struct mixer *mixer, struct mixer_block *block);
