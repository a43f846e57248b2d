/* Mixes effects, recordings and tracks into PCM blocks. It uses no device and no clock. */
#pragma once

#include "media/recording.h"
#include "media/sound.h"
#include "media/track.h"

enum { MIXER_FRAMES = SOUND_RATE / 100, MIXER_CALLS = 4 };

/* Speech turns all others down. Narration and tracks turn down calls, ambience and effects. */
enum sound_role { ROLE_NARRATION, ROLE_SPEECH, ROLE_CALL, ROLE_AMBIENCE, ROLE_TRACK };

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

/* The one before it in that role fades out. Calls overlap instead, up to MIXER_CALLS different
 * ones. */
void mixer_play(struct mixer *mixer, enum sound_role role, const struct recording_spec *spec);
void mixer_stop(struct mixer *mixer, enum sound_role role);

/* The track has been attached, and the mixer detaches it. */
void mixer_play_track(struct mixer *mixer, struct track *track);

/* For when no card plays. It drops all but tracks and ambience, which last until a card comes. */
void mixer_silence(struct mixer *mixer, moment now);
bool mixer_has_lasting(const struct mixer *mixer);

bool mixer_is_playing(const struct mixer *mixer);

struct mixer_timing {
	moment heard_at; /* of the block's first frame, on the clock that tracks are given */
	moment patience; /* for each recording that is late */
};

void mixer_mix(struct mixer *mixer, struct mixer_timing timing, struct mixer_block *block);
