#include "media/exif.h"
#include "media/formats/jpeg_preview.h"
#include "media/formats/jpeg_scans.h"

#include <stdlib.h>

struct jpeg_state {
	struct jpeg_stream stream;
	struct jpeg_scans *scans; /* NULL if it has only one */
	jmp_buf failed;
};

static bool recognise(const uint8_t *signature)
{
	return signature[0] == 0xff && signature[1] == 0xd8 && signature[2] == 0xff;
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
	struct jpeg_decompress_struct *jpeg = &state->stream.jpeg;

	state->stream.decoder = decoder;
	state->stream.failed = &state->failed;
	if (setjmp(state->failed))
		return false;
	jpeg_stream_open(&state->stream);
	jpeg_save_markers(jpeg, JPEG_APP0 + 1, 0xffff);
	jpeg_save_markers(jpeg, JPEG_APP0 + 2, 0xffff);
	jpeg_read_header(jpeg, TRUE);
	decoder->is_lossy = true;
	decoder->size = (struct size){(int)jpeg->image_width, (int)jpeg->image_height};
	read_layout(decoder, jpeg);
	return read_metadata(decoder, jpeg);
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

	for (jpeg_saved_marker_ptr marker = state->stream.jpeg.marker_list;
	     marker && !decoder->reader->bytes; marker = marker->next)
		if (marker->data_length > sizeof name && !memcmp(marker->data, name, sizeof name))
			return jpeg_preview_read(decoder->reader, state->stream.offset,
						 marker->data + sizeof name,
						 marker->data_length - sizeof name);
	return NULL;
}

static bool decode_from_preview(struct decoder *decoder)
{
	g_autoptr(GBytes) bytes = read_preview(decoder, decoder->state);

	return bytes && use_preview(decoder, bytes);
}

static bool start_rows(struct jpeg_state *state)
{
	if (!jpeg_has_multiple_scans(&state->stream.jpeg))
		return jpeg_start_decompress(&state->stream.jpeg);
	state->scans = jpeg_scans_create(&state->stream);
	return jpeg_scans_start(state->scans);
}

static bool decode_jpeg(struct decoder *decoder)
{
	struct jpeg_state *state = decoder->state;
	struct jpeg_decompress_struct *jpeg = &state->stream.jpeg;

	if (!decoder->request.ignore_preview && decode_from_preview(decoder))
		return true;
	jpeg->scale_denom = (unsigned)decoder_reduction(decoder, DCTSIZE);
	decoder_start(decoder, decoder->size, (int)jpeg->scale_denom);
	if (setjmp(state->failed))
		return false;
	if (!start_rows(state))
		return false;
	read_rows(decoder, jpeg);
	/* Truncated arithmetic coding gives no warning; only the missing EOI marker shows it. */
	return !(jpeg->arith_code && state->stream.hit_eof) || decoder_truncated(decoder);
}

static void close_jpeg(struct decoder *decoder)
{
	struct jpeg_state *state = decoder->state;

	jpeg_scans_destroy(state->scans);
	jpeg_destroy_decompress(&state->stream.jpeg);
}

const struct format jpeg_format = {
	.name = "JPEG",
	.recognise = recognise,
	.state_size = sizeof(struct jpeg_state),
	.open = open_jpeg,
	.decode = decode_jpeg,
	.close = close_jpeg,
};
