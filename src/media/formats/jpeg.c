#include "media/decoder.h"
#include "media/exif.h"
#include "media/formats/jpeg_preview.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <jconfig.h>
#include <jerror.h>
#include <jpeglib.h>

/* Encoders write about ten scans. Each costs a pass over the picture, however few bytes it has. */
enum { MAX_SCANS = 100 };

struct jpeg_state {
	struct jpeg_decompress_struct jpeg;
	struct jpeg_error_mgr errors;
	struct jpeg_source_mgr source;
	struct jpeg_progress_mgr progress;
	jmp_buf failed;
	int64_t offset;
	bool hit_eof;
	uint8_t buffer[65536];
};

static bool recognise(const uint8_t *signature)
{
	return signature[0] == 0xff && signature[1] == 0xd8 && signature[2] == 0xff;
}

static struct jpeg_state *state_of(const void *client_data)
{
	return ((const struct decoder *)client_data)->state;
}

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
	struct jpeg_state *state = state_of(jpeg->client_data);
	int code = jpeg->err->msg_code;
	const char *feature = unsupported_feature(jpeg->err);
	char message[JMSG_LENGTH_MAX];

	jpeg->err->format_message(jpeg, message);
	if (state->hit_eof)
		decoder_truncated(jpeg->client_data);
	else if (feature)
		decoder_unsupported(jpeg->client_data, feature);
	else if (code == JERR_OUT_OF_MEMORY)
		decoder_too_large(jpeg->client_data);
	else
		decoder_damaged(jpeg->client_data, message);
	longjmp(state->failed, 1);
}

/* libjpeg only warns when pixels are lost, and paints them grey. */
static void handle_warning(j_common_ptr jpeg, int level)
{
	int code = jpeg->err->msg_code;

	if (level < 0 && (code == JWRN_HIT_MARKER || code == JWRN_HUFF_BAD_CODE ||
			  code == JWRN_MUST_RESYNC || code == JWRN_ARITH_BAD_CODE))
		fail(jpeg);
}

static void count_scans(j_common_ptr jpeg)
{
	struct jpeg_state *state = state_of(jpeg->client_data);

	if (state->jpeg.input_scan_number > MAX_SCANS) {
		decoder_unsupported(jpeg->client_data, "over a hundred scans");
		longjmp(state->failed, 1);
	}
}

/* A file that lacks only its closing marker has all of its pixels. */
static boolean fill_buffer(j_decompress_ptr jpeg)
{
	static const uint8_t closing[] = {0xff, JPEG_EOI};
	struct decoder *decoder = jpeg->client_data;
	struct jpeg_state *state = decoder->state;
	size_t got =
		reader_read(decoder->reader, state->offset, state->buffer, sizeof state->buffer);

	state->offset += (int64_t)got;
	state->hit_eof = !got;
	state->source.next_input_byte = got ? state->buffer : closing;
	state->source.bytes_in_buffer = got ? got : sizeof closing;
	return TRUE;
}

static void skip_bytes(j_decompress_ptr jpeg, long count)
{
	struct jpeg_state *state = state_of(jpeg->client_data);
	size_t wanted = count > 0 ? (size_t)count : 0;
	size_t buffered = MIN(wanted, state->source.bytes_in_buffer);

	state->source.next_input_byte += buffered;
	state->source.bytes_in_buffer -= buffered;
	state->offset += (int64_t)(wanted - buffered);
}

static void do_nothing(j_decompress_ptr jpeg)
{
	(void)jpeg;
}

static void read_layout(struct decoder *decoder, struct jpeg_decompress_struct *jpeg)
{
	struct sample_layout *layout = &decoder->layout;

	layout->depth = 8;
	layout->channels = 4;
	if (jpeg->out_color_space == JCS_CMYK) {
		layout->model = COLOUR_CMYK;
		/* Photoshop writes CMYK inverted, and other programs have followed it. */
		layout->inverted = true;
	} else {
		layout->model = jpeg->num_components == 1 ? COLOUR_GREY : COLOUR_RGB;
		jpeg->out_color_space = JCS_EXT_BGRA;
	}
	for (int i = 0; jpeg_has_multiple_scans(jpeg) && i < jpeg->num_components; i++)
		decoder->whole_bytes += (int64_t)jpeg->comp_info[i].width_in_blocks *
					jpeg->comp_info[i].height_in_blocks * (int)sizeof(JBLOCK);
}

static bool read_metadata(struct decoder *decoder, struct jpeg_decompress_struct *jpeg)
{
	uint8_t *profile;
	unsigned length;

	if (jpeg_read_icc_profile(jpeg, &profile, &length))
		decoder->profile = g_bytes_new_with_free_func(profile, length, free, profile);
	for (jpeg_saved_marker_ptr marker = jpeg->marker_list; marker; marker = marker->next)
		if (marker->data_length > 6 && memcmp(marker->data, "Exif", 5) == 0)
			return exif_read(decoder, marker->data, marker->data_length);
	return true;
}

static bool open_jpeg(struct decoder *decoder)
{
	struct jpeg_state *state = decoder->state;
	struct jpeg_decompress_struct *jpeg = &state->jpeg;

	jpeg->client_data = decoder;
	jpeg->err = jpeg_std_error(&state->errors);
	state->errors.error_exit = fail;
	state->errors.emit_message = handle_warning;
	state->progress.progress_monitor = count_scans;
	state->source = (struct jpeg_source_mgr){.init_source = do_nothing,
						 .fill_input_buffer = fill_buffer,
						 .skip_input_data = skip_bytes,
						 .resync_to_restart = jpeg_resync_to_restart,
						 .term_source = do_nothing};
	if (setjmp(state->failed))
		return false;
	jpeg_create_decompress(jpeg);
	jpeg->src = &state->source;
	jpeg->progress = &state->progress;
	jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
	jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
	jpeg_read_header(jpeg, TRUE);
	decoder->size = (struct size){(int)jpeg->image_width, (int)jpeg->image_height};
	read_layout(decoder, jpeg);
	return read_metadata(decoder, jpeg);
}

/* A progressive file that is cut between two scans gives no warning, only a blurred picture. */
static bool lacks_scans(const struct jpeg_state *state)
{
	for (int i = 0; state->hit_eof && state->jpeg.coef_bits && i < state->jpeg.num_components;
	     i++)
		for (int k = 0; k < DCTSIZE2; k++)
			if (state->jpeg.coef_bits[i][k])
				return true;
	return false;
}

static bool is_complete(const struct reader *reader)
{
	uint8_t end[2] = {0};

	reader_read(reader, reader->length - (int64_t)sizeof end, end, sizeof end);
	return end[0] == 0xff && end[1] == JPEG_EOI;
}

/* Whether the scans so far give every DC coefficient, except perhaps its lowest bit. */
static bool has_dc_coefficients(const struct jpeg_decompress_struct *jpeg)
{
	for (int i = 0; i < jpeg->num_components; i++)
		if (jpeg->coef_bits[i][0] < 0 || jpeg->coef_bits[i][0] > 1)
			return false;
	return true;
}

/* At 1/8 scale each block is one pixel, its DC coefficient, and a progressive file stores those
 * first. The remaining scans are skipped. */
static void start_from_dc(struct jpeg_decompress_struct *jpeg)
{
	jpeg->buffered_image = TRUE;
	jpeg->do_block_smoothing = FALSE;
	jpeg_start_decompress(jpeg);
	while (!has_dc_coefficients(jpeg) && jpeg_consume_input(jpeg) != JPEG_REACHED_EOI)
		count_scans((j_common_ptr)jpeg);
	jpeg_start_output(jpeg, jpeg->input_scan_number);
}

static void read_rows(struct decoder *decoder, struct jpeg_decompress_struct *jpeg)
{
	struct span span = {0, (int)jpeg->output_width};

	while (jpeg->output_scanline < jpeg->output_height) {
		uint32_t *row = decoder_next_row(decoder, span);

		jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
		if (jpeg->out_color_space == JCS_CMYK)
			samples_convert(decoder->samples, (const uint8_t *)row, span, row);
	}
}

/* A preview must have the same aspect ratio, since some cameras pad it, and be large enough that
 * shrinking hides its heavy compression. */
static bool can_substitute(const struct decoder *preview, const struct decoder *decoder)
{
	struct size size = preview->size;
	struct size fitted = size_fit(decoder->size, size);

	return preview->format == &jpeg_format && !preview->whole_bytes &&
	       preview->layout.model == decoder->layout.model &&
	       size.width - fitted.width <= size.width / 200 &&
	       size.height - fitted.height <= size.height / 200 &&
	       size.width >= decoder->request.size.width * 3 / 2 &&
	       size.height >= decoder->request.size.height * 3 / 2;
}

/* The photograph's own profile and orientation hold for its preview. */
static bool use_preview(struct decoder *decoder, GBytes *bytes)
{
	struct reader reader = {.descriptor = -1,
				.bytes = g_bytes_get_data(bytes, NULL),
				.length = (int64_t)g_bytes_get_size(bytes)};
	struct decoder preview;
	struct picture picture = {0};
	struct error ignored;
	bool used = decoder_open(&preview, &reader, &ignored);

	preview.request = decoder->request;
	preview.orientation = 0;
	g_clear_pointer(&preview.profile, g_bytes_unref);
	used = used && can_substitute(&preview, decoder) &&
	       decoder_load(&preview, &decoder->request, &picture);
	if (used) {
		decoder_start(decoder, picture.bitmap.size, 1);
		scaler_add_bitmap(decoder->scaler, &picture.bitmap);
	}
	bitmap_finish(&picture.bitmap);
	decoder_close(&preview);
	return used;
}

/* A picture in memory may itself be a preview, and is not searched for another. */
static GBytes *read_preview(const struct decoder *decoder, const struct jpeg_state *state)
{
	static const char name[] = "MPF";

	for (jpeg_saved_marker_ptr marker = state->jpeg.marker_list;
	     marker && !decoder->reader->bytes; marker = marker->next)
		if (marker->data_length > sizeof name && !memcmp(marker->data, name, sizeof name))
			return jpeg_preview_read(decoder->reader, state->offset,
						 marker->data + sizeof name,
						 marker->data_length - sizeof name);
	return NULL;
}

static bool decode_from_preview(struct decoder *decoder)
{
	g_autoptr(GBytes) bytes = read_preview(decoder, decoder->state);

	return bytes && use_preview(decoder, bytes);
}

static bool decode_jpeg(struct decoder *decoder)
{
	struct jpeg_state *state = decoder->state;

	if (!decoder->request.ignore_preview && decode_from_preview(decoder))
		return true;
	state->jpeg.scale_denom = (unsigned)decoder_reduction(decoder, DCTSIZE);
	decoder_start(decoder, decoder->size, (int)state->jpeg.scale_denom);
	if (setjmp(state->failed))
		return false;
	if (state->jpeg.progressive_mode && state->jpeg.scale_denom == DCTSIZE &&
	    is_complete(decoder->reader))
		start_from_dc(&state->jpeg);
	else
		jpeg_start_decompress(&state->jpeg);
	if (lacks_scans(state))
		return decoder_truncated(decoder);
	read_rows(decoder, &state->jpeg);
	/* Truncated arithmetic coding gives no warning; only the missing EOI marker shows it. */
	return !(state->jpeg.arith_code && state->hit_eof) || decoder_truncated(decoder);
}

static void close_jpeg(struct decoder *decoder)
{
	jpeg_destroy_decompress(&state_of(decoder)->jpeg);
}

const struct format jpeg_format = {
	.name = "JPEG",
	.recognise = recognise,
	.state_size = sizeof(struct jpeg_state),
	.open = open_jpeg,
	.decode = decode_jpeg,
	.close = close_jpeg,
};
