#include "media/sound/loudness.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* Blocks of 400 ms, one starting every 100 ms. */
enum { STEP = SOUND_RATE / 10, STEPS_A_BLOCK = 4 };
enum { ABSOLUTE_GATE_LUFS = -70, RELATIVE_GATE_LU = -10 };

#define OFFSET_DB (-0.691)
#define HIGHEST_PEAK 2.0

/* Both channels at once. */
typedef double stereo __attribute__((vector_size(2 * sizeof(double)), aligned(sizeof(double))));

/* K-weighting at 48 kHz: a shelf for the head, and a high pass. */
static const struct biquad {
	double b0, b1, b2, a1, a2;
} stages[2] = {
	{1.53512485958697, -2.69169618940638, 1.19839281085285, -1.69065929318241,
	 0.73248077421585},
	{1, -2, 1, -1.99004745483398, 0.99007225036621},
};

struct loudness {
	stereo state[2][2];
	double energy; /* of the step that is being filled */
	int filled;
	float *steps; /* the energy of each */
	int count, capacity;
	float peak;
};

struct loudness *loudness_create(void)
{
	return memory_create(1, sizeof(struct loudness));
}

void loudness_destroy(struct loudness *loudness)
{
	free(loudness->steps);
	free(loudness);
}

static inline stereo filter(const struct biquad *stage, stereo *state, stereo in)
{
	stereo out = stage->b0 * in + state[0];

	state[0] = stage->b1 * in - stage->a1 * out + state[1];
	state[1] = stage->b2 * in - stage->a2 * out;
	return out;
}

static void end_step(struct loudness *loudness)
{
	loudness->steps = memory_reserve(loudness->steps, &loudness->capacity, loudness->count + 1,
					 sizeof *loudness->steps);
	loudness->steps[loudness->count++] = (float)loudness->energy;
	loudness->energy = 0;
	loudness->filled = 0;
}

void loudness_add(struct loudness *loudness, const struct sound_frame *frames, int count)
{
	/* In silence the filters would decay into denormal numbers, which are slow. */
	const double hum = 1e-12;

	for (int i = 0; i < count; i++) {
		float left = fabsf(frames[i].left);
		float right = fabsf(frames[i].right);
		float larger = left > right ? left : right;
		stereo sample = {frames[i].left, frames[i].right};

		sample = filter(&stages[0], loudness->state[0], sample + (i & 1 ? hum : -hum));
		sample = filter(&stages[1], loudness->state[1], sample);
		sample *= sample;
		loudness->energy += sample[0] + sample[1];
		loudness->peak = larger > loudness->peak ? larger : loudness->peak;
		if (++loudness->filled == STEP)
			end_step(loudness);
	}
}

static double lufs_of(double power)
{
	return OFFSET_DB + 10 * log10(power);
}

/* The mean loudness of the blocks that are louder than `gate`. */
static double mean_above(const struct loudness *loudness, double gate)
{
	double least = pow(10, (gate - OFFSET_DB) / 10);
	double sum = 0;
	int passed = 0;

	for (int i = 0; i + STEPS_A_BLOCK <= loudness->count; i++) {
		double power = 0;

		for (int j = 0; j < STEPS_A_BLOCK; j++)
			power += (double)loudness->steps[i + j] / (STEP * STEPS_A_BLOCK);
		sum += power > least ? power : 0;
		passed += power > least;
	}
	return passed ? lufs_of(sum / passed) : -INFINITY;
}

/* The standard leaves out what is shorter than a block, such as a click. It is padded to one. */
static double short_lufs(const struct loudness *loudness)
{
	double energy = loudness->energy;

	for (int i = 0; i < loudness->count; i++)
		energy += loudness->steps[i];

	double lufs = lufs_of(energy / (STEP * STEPS_A_BLOCK));

	return lufs > ABSOLUTE_GATE_LUFS ? lufs : -INFINITY;
}

double loudness_lufs(const struct loudness *loudness)
{
	if (loudness->count < STEPS_A_BLOCK)
		return short_lufs(loudness);

	double relative = mean_above(loudness, ABSOLUTE_GATE_LUFS) + RELATIVE_GATE_LU;

	return mean_above(loudness, fmax(relative, ABSOLUTE_GATE_LUFS));
}

float loudness_peak(const struct loudness *loudness)
{
	return loudness->peak;
}

float loudness_gain(const struct loudness *loudness)
{
	double lufs = loudness_lufs(loudness);

	if (isinf(lufs))
		return 1;
	return (float)fmin(pow(10, fmin(TARGET_LUFS - lufs, MAX_GAIN_DB) / 20),
			   HIGHEST_PEAK / loudness->peak);
}
