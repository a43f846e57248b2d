#include "media/formats/jpeg_stream.h"

#include <jconfig.h>
#include <jerror.h>

/* Names the valid JPEG feature that libjpeg does not support; NULL if the error means damage. */
static const char *unsupported_feature(const struct jpeg_error_mgr *errors)
{
	enum { HIERARCHY = 0xde, JPEG_LS_FRAME = 0xf7, JPEG_LS_PRESETS = 0xf8 };
	int detail = errors->msg_parm.i[0];

	switch (errors->msg_code) {
	case JERR_BAD_PRECISION:
		return "12 or 16 bits a channel";
	case JERR_SOF_UNSUPPORTED:
		return "lossless or hierarchical coding";
	case JERR_UNKNOWN_MARKER:
		return detail == HIERARCHY || detail == JPEG_LS_FRAME || detail == JPEG_LS_PRESETS
			       ? "lossless or hierarchical coding"
			       : NULL;
	case JERR_ARITH_NOTIMPL:
		return "arithmetic coding";
	case JERR_CONVERSION_NOTIMPL:
	case JERR_FRACT_SAMPLE_NOTIMPL:
		return "this kind of colour";
	case JERR_EMPTY_IMAGE:
		return "no size in its header";
	case JERR_IMAGE_TOO_BIG:
		return "over 65500 pixels a side";
	default:
		return NULL;
	}
}

static void fail(j_common_ptr jpeg)
{
	const struct jpeg_stream *stream = (struct jpeg_stream *)jpeg;
	const char *feature = unsupported_feature(jpeg->err);
	char message[JMSG_LENGTH_MAX];

	jpeg->err->format_message(jpeg, message);
	if (stream->hit_eof)
		decoder_truncated(stream->decoder);
	else if (feature)
		decoder_unsupported(stream->decoder, feature);
	else if (jpeg->err->msg_code == JERR_OUT_OF_MEMORY)
		decoder_too_large(stream->decoder);
	else
		decoder_damaged(stream->decoder, message);
	longjmp(*stream->failed, 1);
}

/* libjpeg only warns when pixels are lost, and paints them grey. */
static void handle_warning(j_common_ptr jpeg, int level)
{
	int code = jpeg->err->msg_code;

	if (level < 0 && (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
			  code == JWRN_MUST_RESYNC || code == JWRN_ARITH_BAD_CODE))
		fail(jpeg);
}

/* Returns how much can be read before the next gap. */
static size_t pass_gaps(struct jpeg_stream *stream)
{
	for (; stream->gap_count && stream->offset >= stream->gaps->start; stream->gap_count--)
		stream->offset = (stream->gaps++)->end;
	if (!stream->gap_count)
		return sizeof stream->buffer;
	return (size_t)MIN(stream->gaps->start - stream->offset, (int64_t)sizeof stream->buffer);
}

/* A file that lacks only its closing marker has all of its pixels. */
static boolean fill_buffer(j_decompress_ptr jpeg)
{
	static const uint8_t closing[] = {0xff, JPEG_EOI};
	struct jpeg_stream *stream = (struct jpeg_stream *)jpeg;
	size_t wanted = pass_gaps(stream);
	size_t got = reader_read(stream->decoder->reader, stream->offset, stream->buffer, wanted);

	stream->offset += (int64_t)got;
	stream->hit_eof = !got;
	stream->source.next_input_byte = got ? stream->buffer : closing;
	stream->source.bytes_in_buffer = got ? got : sizeof closing;
	return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
	struct jpeg_stream *stream = (struct jpeg_stream *)jpeg;
	size_t wanted = count > 0 ? (size_t)count : 0;
	size_t buffered = MIN(wanted, stream->source.bytes_in_buffer);

	stream->source.next_input_byte += buffered;
	stream->source.bytes_in_buffer -= buffered;
	stream->offset += (int64_t)(wanted - buffered);
}

static void do_nothing(j_decompress_ptr jpeg)
{
	(void)jpeg;
}

void jpeg_stream_open(struct jpeg_stream *stream)
{
	stream->jpeg.err = jpeg_std_error(&stream->errors);
	stream->errors.error_exit = fail;
	stream->errors.emit_message = handle_warning;
	stream->source = (struct jpeg_source_mgr){.init_source = do_nothing,
						  .fill_input_buffer = fill_buffer,
						  .skip_input_data = skip_bytes,
						  .resync_to_restart = jpeg_resync_to_restart,
						  .term_source = do_nothing};
	jpeg_create_decompress(&stream->jpeg);
	stream->jpeg.src = &stream->source;
}
