#include "base/library.h"
#include "base/memory.h"
#include "media/decoder.h"
#include "media/exif.h"

#include <stdlib.h>
#include <webp/decode.h>
#include <webp/demux.h>

#define WEBP_CALLS(X) X(WebPInitDecoderConfigInternal) X(WebPDecode) X(WebPFreeDecBuffer)
LIBRARY(webp, "libwebp.so.7", "libwebp7", WEBP_CALLS);

/* clang-format off */
#define DEMUX_CALLS(X) \
	X(WebPDemuxInternal) X(WebPDemuxDelete) X(WebPDemuxGetI) X(WebPDemuxGetFrame) \
	X(WebPDemuxGetChunk)
/* clang-format on */
LIBRARY(demux, "libwebpdemux.so.2", "libwebpdemux2", DEMUX_CALLS);

struct webp_state {
	uint8_t *file;
	WebPDemuxer *demuxer;
	WebPIterator frame; /* of an animation, the first */
	WebPDecoderConfig config;
};

static bool recognise(const uint8_t *signature)
{
	return !memcmp(signature, "RIFF", 4) && !memcmp(signature + 8, "WEBP", 4);
}

static bool read_file(struct decoder *decoder, struct webp_state *state)
{
	uint32_t declared = 0;

	reader_read(decoder->reader, 4, &declared, sizeof declared);
	if (declared > MIN(decoder->reader->length, INT_MAX) - 8)
		return decoder_truncated(decoder);

	size_t length = (size_t)declared + 8;

	state->file = malloc(length);
	if (!state->file)
		return decoder_too_large(decoder);

	WebPData data = {.bytes = state->file,
			 .size = reader_read(decoder->reader, 0, state->file, length)};

	state->demuxer = demux.WebPDemuxInternal(&data, 0, NULL, WEBP_DEMUX_ABI_VERSION);
	if (!state->demuxer || !demux.WebPDemuxGetFrame(state->demuxer, 1, &state->frame))
		return decoder_damaged(decoder, "its header is unreadable");
	return true;
}

static struct rect frame_area(const WebPIterator *frame)
{
	return rect_at((struct point){frame->x_offset, frame->y_offset},
		       (struct size){frame->width, frame->height});
}

static bool open_webp(struct decoder *decoder)
{
	struct webp_state *state = decoder->state;
	WebPChunkIterator found;

	if (!library_load(&webp_library, decoder->error) ||
	    !library_load(&demux_library, decoder->error) || !read_file(decoder, state))
		return false;
	decoder->size =
		(struct size){(int)demux.WebPDemuxGetI(state->demuxer, WEBP_FF_CANVAS_WIDTH),
			      (int)demux.WebPDemuxGetI(state->demuxer, WEBP_FF_CANVAS_HEIGHT)};
	decoder->layout = (struct sample_layout){.depth = 8, .channels = 4};
	if (state->frame.has_alpha ||
	    !rect_equal(frame_area(&state->frame), rect_of(decoder->size)))
		decoder->layout.alpha = ALPHA_STRAIGHT;
	decoder->whole_bytes = 4 * rect_area(rect_of(decoder->size));
	if (demux.WebPDemuxGetChunk(state->demuxer, "ICCP", 1, &found))
		decoder->profile = g_bytes_new(found.chunk.bytes, found.chunk.size);
	return !demux.WebPDemuxGetChunk(state->demuxer, "EXIF", 1, &found) ||
	       exif_read(decoder, found.chunk.bytes, found.chunk.size);
}

/* A frame that is smaller than its canvas leaves the rest transparent. */
static void add_rows(struct decoder *decoder, const WebPRGBABuffer *pixels, struct size canvas,
		     struct rect area)
{
	uint32_t *row = memory_create((size_t)canvas.width, sizeof *row);
	size_t length = (size_t)rect_width(area) * sizeof *row;

	decoder_start(decoder, canvas, 1);
	for (int y = 0; y < canvas.height; y++) {
		if (y >= area.y0 && y < area.y1)
			memcpy(row + area.x0,
			       pixels->rgba + (ptrdiff_t)(y - area.y0) * pixels->stride, length);
		else
			memset(row + area.x0, 0, length);
		decoder_add_row(decoder, (const uint8_t *)row);
	}
	free(row);
}

/* libwebp's scaler is softer than libjpeg's, so it is given only half of the reduction. */
static int reduction_of(const struct decoder *decoder)
{
	const struct webp_state *state = decoder->state;

	return rect_equal(frame_area(&state->frame), rect_of(decoder->size))
		       ? int_max(decoder_reduction(decoder, 16) / 2, 1)
		       : 1;
}

/* The library reduces lossy pixels as it goes, but holds lossless ones, and alpha, at full size. */
static int64_t working_bytes(const struct decoder *decoder)
{
	const WebPIterator *frame = &((const struct webp_state *)decoder->state)->frame;
	int64_t pixels = rect_area(frame_area(frame));
	int64_t reduction = reduction_of(decoder);
	bool is_lossless = memcmp(frame->fragment.bytes, "VP8L", 4) == 0;

	return 4 * pixels / (reduction * reduction) + (is_lossless        ? 4 * pixels
						       : frame->has_alpha ? pixels
									  : 0);
}

static bool decode_webp(struct decoder *decoder)
{
	struct webp_state *state = decoder->state;
	WebPDecoderConfig *config = &state->config;
	struct size canvas = decoder->size;
	struct rect area = frame_area(&state->frame);
	int reduction = reduction_of(decoder);

	webp.WebPInitDecoderConfigInternal(config, WEBP_DECODER_ABI_VERSION);
	config->output.colorspace = MODE_RGBA;
	if (reduction > 1) {
		canvas = (struct size){canvas.width / reduction, canvas.height / reduction};
		area = rect_of(canvas);
		config->options.use_scaling = 1;
		config->options.scaled_width = canvas.width;
		config->options.scaled_height = canvas.height;
	}

	VP8StatusCode status =
		webp.WebPDecode(state->frame.fragment.bytes, state->frame.fragment.size, config);

	if (status == VP8_STATUS_OUT_OF_MEMORY)
		return decoder_too_large(decoder);
	if (status == VP8_STATUS_UNSUPPORTED_FEATURE)
		return decoder_unsupported(decoder, "this kind of coding");
	if (status != VP8_STATUS_OK ||
	    !size_equal(rect_size(area),
			(struct size){config->output.width, config->output.height}))
		return decoder_damaged(decoder, "its pixels do not unpack");
	add_rows(decoder, &config->output.u.RGBA, canvas, area);
	return true;
}

static void close_webp(struct decoder *decoder)
{
	struct webp_state *state = decoder->state;

	if (state->demuxer) {
		webp.WebPFreeDecBuffer(&state->config.output);
		demux.WebPDemuxDelete(state->demuxer);
	}
	free(state->file);
}

const struct format webp_format = {
	.name = "WebP",
	.recognise = recognise,
	.state_size = sizeof(struct webp_state),
	.open = open_webp,
	.working_bytes = working_bytes,
	.decode = decode_webp,
	.close = close_webp,
};
