#include "media/film/demuxer.h"
#include "media/formats/frames.h"

#include <libswscale/swscale.h>

#define SWS_CALLS(X) X(sws_getContext) X(sws_scale) X(sws_freeContext)
LIBRARY(sws, FFMPEG_SONAME("swscale", LIBSWSCALE_VERSION_MAJOR),
	FFMPEG_PACKAGE("swscale", LIBSWSCALE_VERSION_MAJOR), SWS_CALLS);

struct ffmpeg_state {
	const struct reader *reader;
	struct demuxer *demuxer; /* NULL for a BMP, which is one packet */
	AVCodecContext *codec;
	AVPacket *packet;
	AVFrame *frame;
};

static bool succeeded(const struct decoder *decoder, int result)
{
	if (result >= 0)
		return true;
	if (result == AVERROR(ENOMEM))
		return decoder_too_large(decoder);
	if (result == AVERROR_PATCHWELCOME || result == AVERROR(ENOSYS))
		return decoder_unsupported(decoder, "this kind of coding");
	return decoder_damaged(decoder, "its pixels are cut short or do not unpack");
}

/* 0 past the file's end. */
static int byte_at(const struct reader *reader, int64_t offset)
{
	uint8_t byte = 0;

	reader_read(reader, offset, &byte, 1);
	return byte;
}

static int gif_palette_bytes(int flags)
{
	return flags & 0x80 ? 6 << (flags & 7) : 0;
}

/* FFmpeg 7 gives as much of a frame as there is, and says nothing. Some programs leave off the
 * closing mark, so a file may end between two blocks. */
static bool gif_is_cut_short(const struct reader *reader)
{
	enum { SCREEN_FLAGS_AT = 10, HEADER_BYTES = 13, IMAGE_FLAGS_AT = 9, IMAGE_BYTES = 11 };
	int64_t at = HEADER_BYTES + gif_palette_bytes(byte_at(reader, SCREEN_FLAGS_AT));

	for (int mark; (mark = byte_at(reader, at)) == '!' || mark == ','; at++) {
		at += mark == '!' ? 2
				  : IMAGE_BYTES +
					    gif_palette_bytes(byte_at(reader, at + IMAGE_FLAGS_AT));
		for (int length; (length = byte_at(reader, at));)
			at += 1 + length;
	}
	return at > reader->length;
}

static bool open_frames(void *data, const struct reader *reader, const struct decoder *decoder)
{
	struct ffmpeg_state *state = data;
	const char *container = decoder->format == &gif_format ? "gif" : "apng";

	if (decoder->format == &gif_format && gif_is_cut_short(reader))
		return decoder_truncated(decoder);
	if (!ffmpeg_load(decoder->error) || !library_load(&sws_library, decoder->error))
		return false;
	state->reader = reader;
	if (decoder->format != &bmp_format &&
	    !(state->demuxer = demuxer_open_as(reader->descriptor, container, decoder->error)))
		return decoder_damaged(decoder, "its header is unreadable");

	const AVCodecParameters *coding = state->demuxer ? state->demuxer->picture->codecpar : NULL;
	const AVCodec *codec = av.avcodec_find_decoder(coding ? coding->codec_id : AV_CODEC_ID_BMP);

	state->codec = av.avcodec_alloc_context3(codec);
	state->packet = av.av_packet_alloc();
	state->frame = av.av_frame_alloc();
	if (!state->codec || !state->packet || !state->frame)
		return decoder_too_large(decoder);
	return (!coding ||
		succeeded(decoder, av.avcodec_parameters_to_context(state->codec, coding))) &&
	       succeeded(decoder, av.avcodec_open2(state->codec, codec, NULL));
}

static int read_packet(const struct ffmpeg_state *state)
{
	size_t length = (size_t)MIN(state->reader->length, INT_MAX);

	if (state->demuxer)
		return av.av_read_frame(state->demuxer->format, state->packet);
	if (av.av_new_packet(state->packet, (int)length) < 0)
		return AVERROR(ENOMEM);
	return reader_read(state->reader, 0, state->packet->data, length) == length
		       ? 0
		       : AVERROR_INVALIDDATA;
}

static enum frame_step step(void *data, const struct decoder *decoder, moment *duration)
{
	const struct ffmpeg_state *state = data;
	int result = read_packet(state);

	if (result == AVERROR_EOF)
		return FRAME_END;
	if (result >= 0 && duration)
		*duration = av.av_rescale_q(state->packet->duration,
					    state->demuxer->picture->time_base, AV_TIME_BASE_Q);
	else if (result >= 0 && (result = av.avcodec_send_packet(state->codec, state->packet)) >= 0)
		result = av.avcodec_receive_frame(state->codec, state->frame);
	av.av_packet_unref(state->packet);
	return succeeded(decoder, result) ? FRAME_READ : FRAME_FAILED;
}

/* FFmpeg has no layout of 16 bits with alpha, but leaves those bits in its pixels. */
static unsigned short_pixel(const AVFrame *frame, ptrdiff_t x, ptrdiff_t y)
{
	uint16_t pixel;

	memcpy(&pixel, frame->data[0] + y * frame->linesize[0] + 2 * x, sizeof pixel);
	return pixel;
}

/* Some programs name alpha bits and never set them. As at 32 bits, the picture is then opaque. */
static unsigned used_alpha_mask(const AVFrame *frame, unsigned mask)
{
	bool is_short = frame->format == AV_PIX_FMT_RGB555 || frame->format == AV_PIX_FMT_RGB444;

	for (int y = 0; mask && is_short && y < frame->height; y++)
		for (int x = 0; x < frame->width; x++)
			if (short_pixel(frame, x, y) & mask)
				return mask;
	return 0;
}

static void restore_alpha(uint8_t *row, const AVFrame *frame, ptrdiff_t y, unsigned mask)
{
	for (ptrdiff_t x = 0; x < frame->width; x++)
		row[4 * x + 3] = (uint8_t)((short_pixel(frame, x, y) & mask) * 255 / mask);
}

/* swscale only shifts levels of four bits, which turns white to grey. */
static void stretch_nibbles(uint8_t *row, ptrdiff_t width)
{
	for (ptrdiff_t i = 0; i < 4 * width; i++)
		row[i] = (uint8_t)((row[i] >> 4) * 0x11);
}

/* Every one of these formats has its pixels in one plane, so rows can be converted singly. */
static bool add_rows(void *data, struct decoder *decoder)
{
	enum { OVERRUN_BYTES = 64 };
	const AVFrame *frame = ((struct ffmpeg_state *)data)->frame;
	int width = frame->width;

	if (!size_equal(decoder->size, (struct size){width, frame->height}))
		return decoder_damaged(decoder, "its pixels are not of the size that it states");

	struct SwsContext *converter = sws.sws_getContext(
		width, 1, frame->format, width, 1, AV_PIX_FMT_RGBA,
		SWS_POINT | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP, NULL, NULL,
		NULL);

	if (!converter)
		return decoder_unsupported(decoder, "this kind of colour");

	uint8_t *row[4] = {av.av_malloc(4 * (size_t)width + OVERRUN_BYTES)};
	bool has_row = row[0];
	unsigned alpha_mask = used_alpha_mask(frame, bmp_short_alpha_mask(decoder));

	for (ptrdiff_t y = 0; has_row && y < frame->height; y++) {
		const uint8_t *from[4] = {frame->data[0] + y * frame->linesize[0], frame->data[1]};

		sws.sws_scale(converter, from, frame->linesize, 0, 1, row, (int[4]){4 * width});
		if (frame->format == AV_PIX_FMT_RGB444)
			stretch_nibbles(row[0], width);
		if (alpha_mask)
			restore_alpha(row[0], frame, y, alpha_mask);
		decoder_add_row(decoder, row[0]);
	}
	av.av_freep(row);
	sws.sws_freeContext(converter);
	return has_row || decoder_too_large(decoder);
}

static void close_frames(void *data)
{
	struct ffmpeg_state *state = data;

	if (!state->reader)
		return;
	av.av_frame_free(&state->frame);
	av.av_packet_free(&state->packet);
	av.avcodec_free_context(&state->codec);
	demuxer_close(state->demuxer);
}

const struct frame_library ffmpeg_frames = {
	.state_size = sizeof(struct ffmpeg_state),
	.open = open_frames,
	.step = step,
	.add_rows = add_rows,
	.close = close_frames,
};
