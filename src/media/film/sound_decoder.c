#include "media/film/sound_decoder.h"

#include "base/memory.h"
#include "media/film/demuxer.h"
#include "media/film/resampler.h"

#include <glib.h>
#include <stdlib.h>

/* In frames. */
enum {
	PREROLL = SOUND_RATE / 2, /* decoders need earlier packets to give the right sound */
	NEAR = 2 * SOUND_RATE,    /* so far ahead is decoded through, which is exact */
	/* A film's sound that strays from its timestamps is left, stretched back or moved. */
	LEAST_STRETCHED = SOUND_RATE / 100,
	LEAST_MOVED = SOUND_RATE / 10,
	MOST_STRETCH = SOUND_RATE / 200, /* a second, which nobody hears */
	LEAST_SPLICE = 10 * SOUND_RATE,
};

struct sound_decoder {
	int descriptor;
	enum sound_fault fault;
	struct demuxer *demuxer;
	AVCodecContext *codec;
	AVPacket *packet;
	AVFrame *frame;
	struct resampler resampler;
	int64_t start;  /* the position of the resampler's frames */
	int64_t wanted; /* where the last read ended, or the last seek aimed */
	int64_t splice; /* added to timestamps, where two streams were joined into one file */
	bool is_placed; /* whether `start` is known */
	bool has_ended;
};

static void close_file(struct sound_decoder *decoder)
{
	resampler_finish(&decoder->resampler);
	av.avcodec_free_context(&decoder->codec);
	demuxer_close(g_steal_pointer(&decoder->demuxer));
}

static bool open_codec(struct sound_decoder *decoder, const AVStream *stream)
{
	const AVCodec *codec = av.avcodec_find_decoder(stream->codecpar->codec_id);

	decoder->codec = codec ? av.avcodec_alloc_context3(codec) : NULL;
	if (!decoder->codec ||
	    av.avcodec_parameters_to_context(decoder->codec, stream->codecpar) < 0)
		return false;
	decoder->codec->pkt_timebase = stream->time_base;
	return av.avcodec_open2(decoder->codec, codec, NULL) == 0;
}

/* Only a fresh start drops the encoder's delay exactly, in every format. */
static void open_file(struct sound_decoder *decoder)
{
	close_file(decoder);

	struct demuxer *demuxer = demuxer_open(decoder->descriptor, &(struct error){0});

	decoder->demuxer = demuxer;
	if (!demuxer || !demuxer->sound || !open_codec(decoder, demuxer->sound)) {
		decoder->fault = SOUND_UNKNOWN;
		return;
	}
	demuxer_keep_only(demuxer, demuxer->sound);
	decoder->start = decoder->wanted = decoder->splice = 0;
	decoder->is_placed = !demuxer->picture;
	decoder->has_ended = false;
}

struct sound_decoder *sound_decoder_open(int descriptor)
{
	struct sound_decoder *decoder = memory_create(1, sizeof *decoder);

	decoder->descriptor = descriptor;
	decoder->packet = av.av_packet_alloc();
	decoder->frame = av.av_frame_alloc();
	if (decoder->packet && decoder->frame && resampler_load(&(struct error){0}))
		open_file(decoder);
	else
		decoder->fault = SOUND_NO_LIBRARY;
	return decoder;
}

void sound_decoder_close(struct sound_decoder *decoder)
{
	if (!decoder)
		return;
	close_file(decoder);
	av.av_packet_free(&decoder->packet);
	av.av_frame_free(&decoder->frame);
	free(decoder);
}

enum sound_fault sound_decoder_fault(const struct sound_decoder *decoder)
{
	return decoder->fault;
}

static bool can_decode(const struct sound_decoder *decoder)
{
	return decoder->fault == SOUND_FINE || decoder->fault == SOUND_DAMAGED;
}

/* Rubbish after the last frame is most likely a tag, and an MP3 may have those anywhere. */
static void note_damage(struct sound_decoder *decoder)
{
	if (decoder->codec->codec_id != AV_CODEC_ID_MP3)
		decoder->fault = SOUND_DAMAGED;
}

static bool read_packet(struct sound_decoder *decoder)
{
	do {
		av.av_packet_unref(decoder->packet);
		if (demuxer_read(decoder->demuxer, decoder->packet) < 0)
			return false;
	} while (decoder->packet->stream_index != decoder->demuxer->sound->index);
	return true;
}

static int64_t position_of(const struct sound_decoder *decoder, int64_t timestamp)
{
	return sound_frames(demuxer_position(decoder->demuxer, decoder->demuxer->sound, timestamp));
}

static int64_t count_length(struct sound_decoder *decoder)
{
	moment length = demuxer_count_sound(decoder->demuxer);

	open_file(decoder);
	return sound_frames(length);
}

int64_t sound_decoder_length(struct sound_decoder *decoder)
{
	if (!can_decode(decoder))
		return 0;

	const struct demuxer *demuxer = decoder->demuxer;
	int64_t declared = sound_frames(demuxer->length);
	bool is_guess = declared <= 0 || demuxer->is_chained ||
			demuxer->format->duration_estimation_method == AVFMT_DURATION_FROM_BITRATE;
	int64_t counted = is_guess && !demuxer->picture ? count_length(decoder) : 0;

	return counted ? counted : declared;
}

static bool is_too_early(const struct sound_decoder *decoder, const AVPacket *packet)
{
	return !decoder->is_placed && packet->pts != AV_NOPTS_VALUE &&
	       position_of(decoder, packet->pts + packet->duration) < decoder->wanted - PREROLL;
}

/* False at the end. */
static bool decode_frame(struct sound_decoder *decoder)
{
	bool met_rubbish = false;

	for (bool is_draining = false;;) {
		int result = av.avcodec_receive_frame(decoder->codec, decoder->frame);

		if (result == 0 && met_rubbish)
			note_damage(decoder);
		if (result == 0 || result == AVERROR_EOF || is_draining)
			return result == 0;
		met_rubbish |= result != AVERROR(EAGAIN);
		is_draining = !read_packet(decoder);
		if (is_draining)
			av.avcodec_send_packet(decoder->codec, NULL);
		else if (!is_too_early(decoder, decoder->packet))
			met_rubbish |= av.avcodec_send_packet(decoder->codec, decoder->packet) < 0;
	}
}

/* A recording simply runs on. A film's sound keeps to its timestamps, since a camera's sound clock
 * and picture clock differ. */
static void place_frame(struct sound_decoder *decoder, int64_t timestamp)
{
	const struct demuxer *demuxer = decoder->demuxer;

	if (timestamp == AV_NOPTS_VALUE || (decoder->is_placed && !demuxer->picture))
		return;

	int64_t late = position_of(decoder, timestamp) + decoder->splice -
		       resampler_delay(&decoder->resampler) - decoder->start;

	if (decoder->is_placed && ABS(late) >= LEAST_SPLICE &&
	    demuxer->format->iformat->flags & AVFMT_TS_DISCONT)
		decoder->splice -= late;
	else if (!decoder->is_placed || ABS(late) >= LEAST_MOVED)
		decoder->start += late;
	else if (ABS(late) >= LEAST_STRETCHED)
		resampler_stretch(&decoder->resampler, late > 0 ? MOST_STRETCH : -MOST_STRETCH);
	/* The first timestamps after a seek may be a frame out, so the last before it is heard
	 * counts. */
	decoder->is_placed |= decoder->start + PREROLL / 2 >= decoder->wanted;
}

static void advance(struct sound_decoder *decoder)
{
	decoder->start += decoder->resampler.count;
	decoder->has_ended = !decode_frame(decoder);
	if (decoder->has_ended) {
		resampler_convert(&decoder->resampler, NULL);
		return;
	}
	place_frame(decoder, decoder->frame->best_effort_timestamp);
	if (!resampler_convert(&decoder->resampler, decoder->frame))
		decoder->fault = SOUND_UNKNOWN;
}

/* Matroska indexes only the picture, and a seek by the sound would read all that comes before. */
static const AVStream *indexed_stream(const struct demuxer *demuxer)
{
	return demuxer->picture && g_str_has_prefix(demuxer->format->iformat->name, "matroska")
		       ? demuxer->picture
		       : demuxer->sound;
}

/* A chain can only be decoded through. */
static void seek(struct sound_decoder *decoder, int64_t position)
{
	struct demuxer *demuxer = decoder->demuxer;

	if (demuxer->is_chained && position > decoder->wanted)
		return;
	if (position < NEAR || demuxer->is_chained ||
	    !demuxer_seek(demuxer, indexed_stream(demuxer), sound_time(position - PREROLL))) {
		open_file(decoder);
		return;
	}
	av.avcodec_flush_buffers(decoder->codec);
	resampler_finish(&decoder->resampler);
	decoder->start = position - PREROLL;
	decoder->splice = 0;
	decoder->is_placed = decoder->has_ended = false;
}

/* Gives what is at hand at `position`, which may be nothing. */
static int copy_frames(const struct sound_decoder *decoder, int64_t position,
		       struct sound_frame *frames, int count)
{
	int64_t offset = position - decoder->start;
	int given = (int)CLAMP(offset < 0 ? -offset : decoder->resampler.count - offset, 0, count);

	if (offset < 0)
		memset(frames, 0, (size_t)given * sizeof *frames);
	else if (given)
		memcpy(frames, decoder->resampler.frames + offset, (size_t)given * sizeof *frames);
	return given;
}

int sound_decoder_read(struct sound_decoder *decoder, int64_t position, struct sound_frame *frames,
		       int count)
{
	int given = 0;

	if (can_decode(decoder) &&
	    (position < decoder->wanted || position > decoder->wanted + NEAR))
		seek(decoder, position);
	decoder->wanted = position;
	while (given < count && can_decode(decoder)) {
		int got = copy_frames(decoder, position + given, frames + given, count - given);

		if (!got && decoder->has_ended)
			break;
		if (!got)
			advance(decoder);
		given += got;
	}
	decoder->wanted += given;
	return given;
}
