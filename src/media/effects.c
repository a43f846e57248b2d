#include "media/effects.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <complex.h>
#include <math.h>

/* MIDI note numbers. All are in one pentatonic scale, so that overlapping effects harmonise, and
 * none is too low for a kiosk's small speaker. */
enum pitch {
	C4 = 60,
	D4 = 62,
	E4 = 64,
	G4 = 67,
	A4 = 69, /* 440 Hz */
	C5 = 72,
	D5 = 74,
	E5 = 76,
	G5 = 79,
	A5 = 81,
	C6 = 84,
	E6 = 88,
	G6 = 91
};

enum timbre { WOOD, BELL, SWOOP };

enum { MAX_NOTES = 8, PARTIALS = 3, ATTACK = SOUND_RATE / 250 };

struct partial {
	double ratio, level;
	double damping; /* decay rate, relative to the note's */
};

struct effect_note {
	enum timbre timbre;
	enum pitch pitch;
	int start_ms, length_ms;
	double level;
};

static const struct partial timbres[][PARTIALS] = {
	[WOOD] = {{.ratio = 1, .level = 1, .damping = 1},
		  {.ratio = 4, .level = 0.22, .damping = 3},
		  {.ratio = 9.2, .level = 0.04, .damping = 7}},
	[BELL] = {{.ratio = 1, .level = 1, .damping = 1},
		  {.ratio = 2, .level = 0.25, .damping = 1.6},
		  {.ratio = 3.01, .level = 0.08, .damping = 2.6}},
	[SWOOP] = {{.ratio = 1, .level = 1, .damping = 0.6},
		   {.ratio = 2, .level = 0.15, .damping = 1},
		   {.ratio = 3, .level = 0.04, .damping = 1.5}},
};

/* Staff hear these all day: the commonest are the shortest and softest, and a mistake is gentle.
 * Each note is: timbre, pitch, start and length in milliseconds, level. */
static const struct effect_note scores[EFFECT_COUNT][MAX_NOTES] = {
	[EFFECT_PRESS] = {{WOOD, G5, 0, 70, 0.22}},
	[EFFECT_SLIDE] = {{WOOD, G4, 0, 60, 0.12}, {WOOD, C5, 35, 90, 0.24}},
	[EFFECT_REFUSE] = {{WOOD, E4, 0, 140, 0.32}, {WOOD, C4, 110, 240, 0.34}},
	[EFFECT_MISS] = {{WOOD, D4, 0, 150, 0.26}},
	[EFFECT_AGAIN] = {{WOOD, D5, 0, 120, 0.2}, {WOOD, D5, 110, 180, 0.18}},
	[EFFECT_RIGHT] = {{BELL, G5, 0, 300, 0.22}, {BELL, C6, 90, 560, 0.24}},
	[EFFECT_JUMP] = {{SWOOP, E4, 0, 180, 0.24}},
	[EFFECT_COLLECT] = {{BELL, E6, 0, 130, 0.14}, {BELL, G6, 55, 280, 0.16}},
	[EFFECT_WIN] = {{WOOD, C5, 0, 350, 0.26},
			{WOOD, E5, 120, 350, 0.26},
			{WOOD, G5, 240, 350, 0.26},
			{WOOD, A5, 360, 300, 0.22},
			{BELL, C6, 520, 1200, 0.2},
			{BELL, G5, 530, 1100, 0.11},
			{BELL, E5, 540, 1100, 0.11},
			{WOOD, C4, 520, 900, 0.16}},
};

static int samples_in(int milliseconds)
{
	return milliseconds * (SOUND_RATE / 1000);
}

/* A rotating, decaying complex phasor gives a damped sine for one multiplication per sample. */
static void add_partial(float *samples, const struct effect_note *note,
			const struct partial *partial)
{
	int count = samples_in(note->length_ms);
	double angle =
		2 * M_PI * 440 * exp2(((int)note->pitch - A4) / 12.0) * partial->ratio / SOUND_RATE;
	double complex phasor = note->level * partial->level;
	double complex step = cexp(-4 * partial->damping / count + I * angle);
	/* A swoop rises by an octave. */
	double complex sweep = note->timbre == SWOOP ? cexp(I * angle / count) : 1;

	for (int i = 0; i < count; i++) {
		double envelope = fmin(fmin((double)i / ATTACK, 1), 3.0 * (count - 1 - i) / count);

		samples[i] += (float)(cimag(phasor) * envelope);
		phasor *= step;
		step *= sweep;
	}
}

struct clip effect_render(enum effect effect)
{
	const struct effect_note *notes = scores[effect];
	struct clip clip = {0};

	for (int i = 0; i < MAX_NOTES; i++)
		clip.count =
			int_max(clip.count, samples_in(notes[i].start_ms + notes[i].length_ms));
	clip.samples = memory_create((size_t)clip.count, sizeof *clip.samples);
	for (int i = 0; i < MAX_NOTES && notes[i].length_ms; i++)
		for (int k = 0; k < PARTIALS; k++)
			add_partial(clip.samples + samples_in(notes[i].start_ms), &notes[i],
				    &timbres[notes[i].timbre][k]);
	return clip;
}
