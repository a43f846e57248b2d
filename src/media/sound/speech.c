/* FFmpeg's resampler would need a child of its own for each word. Raising the rate of one channel
 * needs only a windowed sinc. */
#include "media/sound/speech.h"

#include <math.h>
#include <pthread.h>

enum { REACH = 8, PHASES = 256 };

static float weights[PHASES][2 * REACH];

static double sinc(double x)
{
	return x == 0 ? 1 : sin(M_PI * x) / (M_PI * x);
}

static void make_weights(void)
{
	for (int phase = 0; phase < PHASES; phase++) {
		for (int tap = 0; tap < 2 * REACH; tap++) {
			double distance = tap - (REACH - 1) - (double)phase / PHASES;

			weights[phase][tap] =
				(float)(sinc(distance) * sinc(distance / REACH) / 32768);
		}
	}
}

int speech_read(const struct speech *speech, int64_t position, struct sound_frame *frames,
		int count)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	size_t size;
	const int16_t *samples = g_bytes_get_data(speech->samples, &size);
	int64_t length = (int64_t)(size / sizeof *samples);
	int given = (int)CLAMP(length * SOUND_RATE / speech->rate - position, 0, count);

	pthread_once(&once, make_weights);
	for (int i = 0; i < given; i++) {
		int64_t place = (position + i) * speech->rate * PHASES / SOUND_RATE;
		int64_t first = place / PHASES - (REACH - 1);
		const float *weight = weights[place % PHASES];
		float sum = 0;

		for (int64_t at = MAX(first, 0); at < MIN(first + REACH + REACH, length); at++)
			sum += (float)samples[at] * weight[at - first];
		frames[i] = (struct sound_frame){.left = sum, .right = sum};
	}
	return given;
}
