#include "media/film/resampler.h"

#include "base/memory.h"

#include <libswresample/swresample.h>
#include <stdlib.h>

/* clang-format off */
#define SWRESAMPLE_CALLS(X) \
	X(swr_alloc_set_opts2) X(swr_set_matrix) X(swr_init) X(swr_free) X(swr_convert) \
	X(swr_get_out_samples) X(swr_get_delay) X(swr_set_compensation)
/* clang-format on */
LIBRARY(swr, FFMPEG_SONAME("swresample", LIBSWRESAMPLE_VERSION_MAJOR),
	FFMPEG_PACKAGE("swresample", LIBSWRESAMPLE_VERSION_MAJOR), SWRESAMPLE_CALLS);

enum { MIN_RATE = 1000, MAX_RATE = 768000, MAX_CHANNELS = 64 };

bool resampler_load(struct error *error)
{
	return library_load(&swr_library, error);
}

void resampler_finish(struct resampler *resampler)
{
	if (resampler->context)
		swr.swr_free(&resampler->context);
	free(resampler->frames);
	*resampler = (struct resampler){0};
}

static bool allocate(struct resampler *resampler, const AVFrame *frame, AVChannelLayout layout)
{
	AVChannelLayout stereo = AV_CHANNEL_LAYOUT_STEREO;

	swr.swr_free(&resampler->context);
	return swr.swr_alloc_set_opts2(&resampler->context, &stereo, AV_SAMPLE_FMT_FLT, SOUND_RATE,
				       &layout, frame->format, frame->sample_rate, 0, NULL) == 0;
}

/* For mono, and for channels that have no known places, as from a field recorder. */
static bool start_in_the_middle(struct resampler *resampler, const AVFrame *frame)
{
	int channels = frame->ch_layout.nb_channels;
	double matrix[2][MAX_CHANNELS];

	for (int i = 0; i < channels; i++)
		matrix[0][i] = matrix[1][i] = 1 / sqrt(channels);
	return allocate(resampler, frame,
			(AVChannelLayout){.order = AV_CHANNEL_ORDER_UNSPEC,
					  .nb_channels = channels}) &&
	       swr.swr_set_matrix(resampler->context, *matrix, MAX_CHANNELS) == 0 &&
	       swr.swr_init(resampler->context) == 0;
}

static bool start(struct resampler *resampler, const AVFrame *frame)
{
	AVChannelLayout layout = frame->ch_layout;

	if (frame->sample_rate < MIN_RATE || frame->sample_rate > MAX_RATE ||
	    layout.nb_channels < 1 || layout.nb_channels > MAX_CHANNELS)
		return false;
	if (layout.nb_channels == 2)
		layout = (AVChannelLayout)AV_CHANNEL_LAYOUT_STEREO;

	bool is_placed = layout.nb_channels > 1 && layout.order == AV_CHANNEL_ORDER_NATIVE &&
			 allocate(resampler, frame, layout) &&
			 swr.swr_init(resampler->context) == 0;

	if (!is_placed && !start_in_the_middle(resampler, frame)) {
		resampler_finish(resampler);
		return false;
	}
	resampler->rate = frame->sample_rate;
	resampler->format = frame->format;
	resampler->channels = layout.nb_channels;
	return true;
}

static bool suits(const struct resampler *resampler, const AVFrame *frame)
{
	return resampler->context && frame->sample_rate == resampler->rate &&
	       frame->format == resampler->format &&
	       frame->ch_layout.nb_channels == resampler->channels;
}

bool resampler_convert(struct resampler *resampler, const AVFrame *frame)
{
	resampler->count = 0;
	if (frame ? !suits(resampler, frame) && !start(resampler, frame) : !resampler->context)
		return false;

	int given = frame ? frame->nb_samples : 0;
	int room = swr.swr_get_out_samples(resampler->context, given);

	if (room < 0)
		return false;
	resampler->frames = memory_reserve(resampler->frames, &resampler->capacity, room + 1,
					   sizeof *resampler->frames);

	int count = swr.swr_convert(resampler->context, (uint8_t *[]){(uint8_t *)resampler->frames},
				    resampler->capacity,
				    frame ? (void *)frame->extended_data : NULL, given);

	resampler->count = count > 0 ? count : 0;
	return count >= 0;
}

int64_t resampler_delay(const struct resampler *resampler)
{
	return resampler->context ? swr.swr_get_delay(resampler->context, SOUND_RATE) : 0;
}

void resampler_stretch(struct resampler *resampler, int frames)
{
	if (resampler->context)
		swr.swr_set_compensation(resampler->context, frames, SOUND_RATE);
}
