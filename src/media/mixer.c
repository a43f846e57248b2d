#include "media/mixer.h"

#include "base/geometry.h"
#include "base/memory.h"
#include "media/effects.h"
#include "media/track_output.h"

#include <math.h>
#include <stdlib.h>

enum { CHIMES = 8, VOICES = 16 };

#define LIMITER_RELEASE 0.02F /* gain regained per block */

/* Gains, and how much they may change in a block. */
static const struct role_rules {
	int most; /* at once */
	float level, under_narration, under_speech;
	float rise, fall;
} rules[] = {
	[ROLE_NARRATION] = {.most = 1,
			    .level = 1,
			    .under_narration = 1,
			    .under_speech = 0.25F,
			    .rise = 0.05F,
			    .fall = 1},
	[ROLE_TRACK] = {.most = 4,
			.level = 1,
			.under_narration = 1,
			.under_speech = 0.25F,
			.rise = 0.05F,
			.fall = 1},
	[ROLE_SPEECH] = {.most = 1,
			 .level = 1,
			 .under_narration = 1,
			 .under_speech = 1,
			 .rise = 1,
			 .fall = 1},
	[ROLE_CALL] = {.most = MIXER_CALLS,
		       .level = 1,
		       .under_narration = 0.4F,
		       .under_speech = 0.25F,
		       .rise = 0.05F,
		       .fall = 0.1F},
	[ROLE_AMBIENCE] = {.most = 1,
			   .level = 0.35F,
			   .under_narration = 0.12F,
			   .under_speech = 0.08F,
			   .rise = 0.0035F,
			   .fall = 0.007F},
};

#define DUCKED_EFFECTS 0.4F

/* An effect that is playing. */
struct chime {
	const float *samples;
	int left;
};

/* Moves to its target across one block, because a sudden step would click. */
struct gain {
	float now, target;
};

struct voice {
	enum sound_role role;
	struct recording *recording; /* or else: */
	struct track *track;
	unsigned name;
	int64_t position;
	float gain;
	bool is_stopping;
	bool sounds; /* in the last block */
};

struct mixer {
	struct clip clips[EFFECT_COUNT];
	struct chime chimes[CHIMES];
	struct voice voices[VOICES]; /* the oldest first */
	int voice_count;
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

static void remove_voice(struct mixer *mixer, int index)
{
	struct voice *voice = &mixer->voices[index];

	recording_close(voice->recording);
	if (voice->track)
		track_detach(voice->track);
	memmove(voice, voice + 1, (size_t)(--mixer->voice_count - index) * sizeof *voice);
}

void mixer_destroy(struct mixer *mixer)
{
	if (!mixer)
		return;
	while (mixer->voice_count)
		remove_voice(mixer, 0);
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

/* If every chime is in use, steals the one nearest its end. */
void mixer_play_effect(struct mixer *mixer, enum effect effect)
{
	struct chime *chosen = mixer->chimes;

	for (int i = 1; i < CHIMES; i++)
		if (mixer->chimes[i].left < chosen->left)
			chosen = &mixer->chimes[i];
	*chosen = (struct chime){.samples = mixer->clips[effect].samples,
				 .left = mixer->clips[effect].count};
}

/* Leaves the newest `kept` of a role, apart from any with that name. */
static void stop_voices(struct mixer *mixer, enum sound_role role, int kept, unsigned name)
{
	for (int i = mixer->voice_count - 1; i >= 0; i--) {
		struct voice *voice = &mixer->voices[i];

		if (voice->role == role && !voice->is_stopping)
			voice->is_stopping = (name && voice->name == name) || kept-- <= 0;
	}
}

static void add_voice(struct mixer *mixer, struct voice voice)
{
	stop_voices(mixer, voice.role, rules[voice.role].most - 1, voice.name);
	for (int i = 0; mixer->voice_count == VOICES; i++)
		if (mixer->voices[i].is_stopping)
			remove_voice(mixer, i);
	voice.gain = voice.role == ROLE_AMBIENCE ? 0 : rules[voice.role].level;
	mixer->voices[mixer->voice_count++] = voice;
}

void mixer_play(struct mixer *mixer, enum sound_role role, const struct recording_spec *spec)
{
	add_voice(mixer, (struct voice){.role = role,
					.recording = recording_open(spec),
					.name = spec->path ? g_str_hash(spec->path) : 0});
}

void mixer_play_track(struct mixer *mixer, struct track *track)
{
	add_voice(mixer, (struct voice){.role = ROLE_TRACK, .track = track});
}

void mixer_stop(struct mixer *mixer, enum sound_role role)
{
	stop_voices(mixer, role, 0, 0);
}

static bool is_lasting(const struct voice *voice)
{
	return !voice->is_stopping &&
	       (voice->track ? !track_is_destroyed(voice->track) : voice->role == ROLE_AMBIENCE);
}

void mixer_silence(struct mixer *mixer, moment now)
{
	for (int i = mixer->voice_count - 1; i >= 0; i--) {
		if (mixer->voices[i].track)
			track_go_unheard(mixer->voices[i].track, now);
		if (!is_lasting(&mixer->voices[i]))
			remove_voice(mixer, i);
	}
	for (int i = 0; i < CHIMES; i++)
		mixer->chimes[i].left = 0;
}

bool mixer_is_playing(const struct mixer *mixer)
{
	for (int i = 0; i < CHIMES; i++)
		if (mixer->chimes[i].left)
			return true;
	return mixer->voice_count;
}

bool mixer_has_lasting(const struct mixer *mixer)
{
	for (int i = 0; i < mixer->voice_count; i++)
		if (is_lasting(&mixer->voices[i]))
			return true;
	return false;
}

static bool hears(const struct mixer *mixer, enum sound_role role)
{
	for (const struct voice *voice = mixer->voices; voice < mixer->voices + mixer->voice_count;
	     voice++)
		if (voice->role == role && voice->sounds)
			return true;
	return false;
}

static bool hears_narration(const struct mixer *mixer)
{
	return hears(mixer, ROLE_NARRATION) || hears(mixer, ROLE_TRACK);
}

static float gain_at(struct gain gain, int frame)
{
	return gain.now + (gain.target - gain.now) * (float)frame / MIXER_FRAMES;
}

static void add_effects(struct mixer *mixer, struct sound_frame *mix)
{
	mixer->effects.target =
		hears_narration(mixer) || hears(mixer, ROLE_SPEECH) ? DUCKED_EFFECTS : 1;
	for (struct chime *chime = mixer->chimes; chime < mixer->chimes + CHIMES; chime++) {
		for (int i = 0; i < MIXER_FRAMES && chime->left; i++, chime->left--) {
			float sample = *chime->samples++ * gain_at(mixer->effects, i);

			mix[i].left += sample;
			mix[i].right += sample;
		}
	}
	mixer->effects.now = mixer->effects.target;
}

static struct gain next_gain(const struct mixer *mixer, const struct voice *voice)
{
	const struct role_rules *rule = &rules[voice->role];
	float wanted = voice->is_stopping          ? 0
		       : hears(mixer, ROLE_SPEECH) ? rule->under_speech
		       : hears_narration(mixer)    ? rule->under_narration
						   : rule->level;

	return (struct gain){
		.now = voice->gain,
		.target = CLAMP(wanted, voice->gain - rule->fall, voice->gain + rule->rise)};
}

/* False once the voice has ended or faded out. A recording that is late loses nothing: it waits. */
static bool add_voice_to(const struct mixer *mixer, struct voice *voice, struct mixer_timing timing,
			 struct sound_frame *mix)
{
	if (voice->is_stopping && !voice->sounds)
		return false;

	struct sound_frame frames[MIXER_FRAMES];
	struct gain gain = next_gain(mixer, voice);
	enum recording_state state =
		voice->track ? track_render(voice->track, timing.heard_at, frames, MIXER_FRAMES,
					    timing.patience)
			     : recording_read(voice->recording, voice->position, frames,
					      MIXER_FRAMES, timing.patience);

	voice->sounds = state == RECORDING_READY;
	if (!voice->sounds)
		return state == RECORDING_LATE;
	for (int i = 0; i < MIXER_FRAMES; i++) {
		mix[i].left += frames[i].left * gain_at(gain, i);
		mix[i].right += frames[i].right * gain_at(gain, i);
	}
	voice->position += MIXER_FRAMES;
	voice->gain = gain.target;
	return voice->gain > 0;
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

void mixer_mix(struct mixer *mixer, struct mixer_timing timing, struct mixer_block *block)
{
	struct sound_frame mix[MIXER_FRAMES] = {0};
	int16_t *sample = block->samples;

	for (int i = mixer->voice_count - 1; i >= 0; i--)
		if (!add_voice_to(mixer, &mixer->voices[i], timing, mix))
			remove_voice(mixer, i);
	add_effects(mixer, mix);

	struct gain limit = limit_peaks(mixer, mix);

	for (int i = 0; i < MIXER_FRAMES; i++) {
		float gain = gain_at(limit, i) * gain_at(mixer->volume, i);

		*sample++ = to_sample(mix[i].left * gain);
		*sample++ = to_sample(mix[i].right * gain);
	}
	mixer->volume.now = mixer->volume.target;
}
