#include "base/library.h"
#include "media/formats/frames.h"

#include <webp/demux.h>

/* clang-format off */
#define ANIMATION_CALLS(X) \
	X(WebPAnimDecoderNewInternal) X(WebPAnimDecoderHasMoreFrames) X(WebPAnimDecoderGetNext) \
	X(WebPAnimDecoderGetInfo) X(WebPAnimDecoderDelete)
/* clang-format on */
LIBRARY(demux, "libwebpdemux.so.2", "libwebpdemux2", ANIMATION_CALLS);

struct webp_animation {
	GBytes *file;
	WebPAnimDecoder *decoder;
	uint8_t *canvas; /* the library's */
	int ended_ms;
};

static bool open_frames(void *data, const struct reader *reader, const struct decoder *decoder)
{
	struct webp_animation *state = data;
	WebPData file;
	WebPAnimInfo info;

	if (!library_load(&demux_library, decoder->error))
		return false;
	state->file = reader_read_all(reader);
	if (!state->file)
		return decoder_too_large(decoder);
	file.bytes = g_bytes_get_data(state->file, &file.size);
	state->decoder = demux.WebPAnimDecoderNewInternal(&file, NULL, WEBP_DEMUX_ABI_VERSION);
	return (state->decoder && demux.WebPAnimDecoderGetInfo(state->decoder, &info) &&
		size_equal(decoder->size,
			   (struct size){(int)info.canvas_width, (int)info.canvas_height})) ||
	       decoder_damaged(decoder, "its header is unreadable");
}

static enum frame_step step(void *data, const struct decoder *decoder, moment *duration)
{
	struct webp_animation *state = data;
	int began_ms = state->ended_ms;

	if (!demux.WebPAnimDecoderHasMoreFrames(state->decoder))
		return FRAME_END;
	if (!demux.WebPAnimDecoderGetNext(state->decoder, &state->canvas, &state->ended_ms)) {
		decoder_damaged(decoder, "a frame does not unpack");
		return FRAME_FAILED;
	}
	if (duration)
		*duration = millis((int64_t)state->ended_ms - began_ms);
	return FRAME_READ;
}

static bool add_rows(void *data, struct decoder *decoder)
{
	const struct webp_animation *state = data;

	for (ptrdiff_t y = 0; y < decoder->size.height; y++)
		decoder_add_row(decoder, state->canvas + 4 * y * decoder->size.width);
	return true;
}

static void close_frames(void *data)
{
	struct webp_animation *state = data;

	if (state->decoder)
		demux.WebPAnimDecoderDelete(state->decoder);
	g_bytes_unref(state->file);
}

const struct frame_library webp_frames = {
	.state_size = sizeof(struct webp_animation),
	.open = open_frames,
	.step = step,
	.add_rows = add_rows,
	.close = close_frames,
};
