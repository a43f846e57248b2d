/* Converts decoded sound of any rate, sample format and channels to stereo at SOUND_RATE. */
#pragma once

#include "media/film/ffmpeg.h"
#include "media/sound/frames.h"

/* A zeroed struct is ready, once resampler_load has succeeded. */
struct resampler {
	struct sound_frame *frames; /* the result of the last conversion */
	int count, capacity;

	struct SwrContext *context;
	int rate, format, channels; /* of the input, which may change within a file */
};

bool resampler_load(struct error *error);

/* Forgets what it was given, and leaves it zeroed. */
void resampler_finish(struct resampler *resampler);

/* NULL gives out what is still held, at the end. False if the frame cannot be converted. */
bool resampler_convert(struct resampler *resampler, const AVFrame *frame);

/* How many frames of output it still holds. */
int64_t resampler_delay(const struct resampler *resampler);

/* Lengthens the next second of output by so many frames, or shortens it. */
void resampler_stretch(struct resampler *resampler, int frames);
