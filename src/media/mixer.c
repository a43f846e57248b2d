#include "media/mixer.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "media/effects.h"

#include <math.h>
#include <stdlib.h>

enum { VOICES = 8 };

#define DUCKING_GAIN 0.4F     /* of the effects, during narration */
#define LIMITER_RELEASE 0.02F /* gain regained per block */

struct voice {
	const float *samples;
	int left;
};

/* Moves to its target across one block, because a sudden step would click. */
struct gain {
	float now, target;
};

struct mixer {
	struct clip clips[EFFECT_COUNT];
	struct voice voices[VOICES];
	struct recording *narration, *fading;
	struct gain effects, volume;
	float limit;
};

struct mixer *mixer_create(void)
{
	struct mixer *mixer = memory_create(1, sizeof *mixer);

	for (int i = 0; i < EFFECT_COUNT; i++)
		mixer->clips[i] = effect_render(i);
	mixer->effects = mixer->volume = (struct gain){.now = 1, .target = 1};
	mixer->limit = 1;
	return mixer;
}

void mixer_destroy(struct mixer *mixer)
{
	if (!mixer)
		return;
	mixer_silence(mixer);
	for (int i = 0; i < EFFECT_COUNT; i++)
		free(mixer->clips[i].samples);
	free(mixer);
}

/* Squaring the setting makes it roughly follow perceived loudness. */
void mixer_set_volume(struct mixer *mixer, int percent)
{
	float share = (float)int_clamp(percent, 0, 100) / 100;

	mixer->volume.target = share * share;
	if (!mixer_is_playing(mixer))
		mixer->volume.now = mixer->volume.target;
}

/* If every voice is in use, steals the one nearest its end. */
void mixer_play_effect(struct mixer *mixer, enum effect effect)
{
	struct voice *chosen = mixer->voices;

	for (int i = 1; i < VOICES; i++)
		if (mixer->voices[i].left < chosen->left)
			chosen = &mixer->voices[i];
	*chosen = (struct voice){.samples = mixer->clips[effect].samples,
				 .left = mixer->clips[effect].count};
}

void mixer_narrate(struct mixer *mixer, struct recording *recording)
{
	if (mixer->fading)
		recording_close(mixer->narration);
	else
		mixer->fading = mixer->narration;
	mixer->narration = recording;
}

void mixer_silence(struct mixer *mixer)
{
	recording_close(mixer->narration);
	recording_close(mixer->fading);
	mixer->narration = mixer->fading = NULL;
	for (int i = 0; i < VOICES; i++)
		mixer->voices[i].left = 0;
}

bool mixer_is_playing(const struct mixer *mixer)
{
	for (int i = 0; i < VOICES; i++)
		if (mixer->voices[i].left)
			return true;
	return mixer->narration || mixer->fading;
}

static float gain_at(struct gain gain, int frame)
{
	return gain.now + (gain.target - gain.now) * (float)frame / MIXER_FRAMES;
}

static void add_effects(struct mixer *mixer, struct sound_frame *mix)
{
	mixer->effects.target = mixer->narration ? DUCKING_GAIN : 1;
	for (struct voice *voice = mixer->voices; voice < mixer->voices + VOICES; voice++) {
		for (int i = 0; i < MIXER_FRAMES && voice->left; i++, voice->left--) {
			float sample = *voice->samples++ * gain_at(mixer->effects, i);

			mix[i].left += sample;
			mix[i].right += sample;
		}
	}
	mixer->effects.now = mixer->effects.target;
}

/* Closes the recording when it ends or has faded out. */
static void add_recording(struct recording **recording, struct gain gain, struct sound_frame *mix)
{
	struct sound_frame frames[MIXER_FRAMES];
	int count = *recording ? recording_read(*recording, frames, MIXER_FRAMES) : 0;

	for (int i = 0; i < count; i++) {
		mix[i].left += frames[i].left * gain_at(gain, i);
		mix[i].right += frames[i].right * gain_at(gain, i);
	}
	if (count < MIXER_FRAMES || gain.target == 0) {
		recording_close(*recording);
		*recording = NULL;
	}
}

/* A peak limiter: turns down a mix that would clip, and then recovers slowly. */
static struct gain limit_peaks(struct mixer *mixer, const struct sound_frame *mix)
{
	float peak = 1;

	for (int i = 0; i < MIXER_FRAMES; i++)
		peak = fmaxf(peak, fmaxf(fabsf(mix[i].left), fabsf(mix[i].right)));

	struct gain gain = {.now = fminf(mixer->limit, 1 / peak),
			    .target = fminf(mixer->limit + LIMITER_RELEASE, 1 / peak)};

	mixer->limit = gain.target;
	return gain;
}

static int16_t to_sample(float level)
{
	return (int16_t)int_clamp((int)lrintf(level * 32768), INT16_MIN, INT16_MAX);
}

void mixer_mix(struct mixer *mixer, struct mixer_block *block)
{
	struct sound_frame mix[MIXER_FRAMES] = {0};
	int16_t *sample = block->samples;

	add_effects(mixer, mix);
	add_recording(&mixer->fading, (struct gain){.now = 1, .target = 0}, mix);
	add_recording(&mixer->narration, (struct gain){.now = 1, .target = 1}, mix);

	struct gain limit = limit_peaks(mixer, mix);

	for (int i = 0; i < MIXER_FRAMES; i++) {
		float gain = gain_at(limit, i) * gain_at(mixer->volume, i);

		*sample++ = to_sample(mix[i].left * gain);
		*sample++ = to_sample(mix[i].right * gain);
	}
	mixer->volume.now = mixer->volume.target;
}
