/* JPEG 2000, through OpenJPEG. An archive's master is decoded at the least resolution level that
 * serves, and a band at a time, so that it is never held whole. */
#include "base/jobs.h"
#include "base/library.h"
#include "base/memory.h"
#include "media/decoder.h"

#include <assert.h>
#include <openjpeg.h>
#include <stdlib.h>

/* clang-format off */
#define OPENJPEG_CALLS(X) \
	X(opj_create_decompress) X(opj_destroy_codec) X(opj_set_default_decoder_parameters) \
	X(opj_setup_decoder) X(opj_codec_set_threads) X(opj_set_error_handler) \
	X(opj_stream_create) X(opj_stream_destroy) X(opj_stream_set_read_function) \
	X(opj_stream_set_skip_function) X(opj_stream_set_seek_function) \
	X(opj_stream_set_user_data) X(opj_stream_set_user_data_length) X(opj_read_header) \
	X(opj_get_cstr_info) X(opj_destroy_cstr_info) X(opj_set_decode_area) X(opj_decode) \
	X(opj_image_destroy)
/* clang-format on */
LIBRARY(opj, "libopenjp2.so.7", "libopenjp2-7", OPENJPEG_CALLS);

enum {
	BAND_PIXELS = 4 << 20,
	BLOCK_ROWS = 64,   /* the usual code block's; a band that cuts one decodes it twice */
	SAMPLE_BYTES = 12, /* the library's coefficients, its window on them, and its result */
	USEFUL_LEVELS = 3,
	MOST_LEVELS = 6,
	MOST_CHANNELS = 5,
	BUFFER_BYTES = 64 << 10,
};

struct jpeg2000_state {
	const struct reader *reader;
	int64_t offset;
	opj_codec_t *codec;
	opj_stream_t *stream;
	opj_image_t *image;
	char complaint[160]; /* the library's first */

	struct rect extent; /* on the codestream's grid */
	int components, levels, tile_rows;
	int64_t tiles;
	bool is_ycc;
	uint8_t *row;
};

static bool is_codestream(const uint8_t *signature)
{
	return !memcmp(signature, "\xff\x4f\xff\x51", 4);
}

static bool recognise(const uint8_t *signature)
{
	return is_codestream(signature) || !memcmp(signature, "\0\0\0\fjP  ", 8);
}

static OPJ_SIZE_T read_bytes(void *to, OPJ_SIZE_T count, void *data)
{
	struct jpeg2000_state *state = data;
	size_t got = reader_read(state->reader, state->offset, to, count);

	state->offset += (int64_t)got;
	return got ? got : (OPJ_SIZE_T)-1;
}

static OPJ_OFF_T skip(OPJ_OFF_T count, void *data)
{
	((struct jpeg2000_state *)data)->offset += count;
	return count;
}

static OPJ_BOOL seek(OPJ_OFF_T offset, void *data)
{
	((struct jpeg2000_state *)data)->offset = offset;
	return OPJ_TRUE;
}

static void note_complaint(const char *message, void *data)
{
	struct jpeg2000_state *state = data;

	if (!*state->complaint)
		g_strlcpy(state->complaint, message, sizeof state->complaint);
}

static bool report_failure(const struct decoder *decoder)
{
	const char *complaint = ((struct jpeg2000_state *)decoder->state)->complaint;

	if (strstr(complaint, "memory") || strstr(complaint, "allocate"))
		return decoder_too_large(decoder);
	if (strstr(complaint, "too short") || strstr(complaint, "stream length"))
		return decoder_truncated(decoder);
	return decoder_damaged(decoder, *complaint ? complaint : "its pixels do not unpack");
}

static void close_codec(struct jpeg2000_state *state)
{
	g_clear_pointer(&state->codec, opj.opj_destroy_codec);
	g_clear_pointer(&state->stream, opj.opj_stream_destroy);
	g_clear_pointer(&state->image, opj.opj_image_destroy);
}

/* Reads the header, for pixels that are halved `level` times. */
static bool open_codec(const struct decoder *decoder, int level, int threads)
{
	struct jpeg2000_state *state = decoder->state;
	uint8_t signature[FORMAT_SIGNATURE_BYTES] = {0};
	opj_dparameters_t parameters;

	close_codec(state);
	state->reader = decoder->reader;
	state->offset = 0;
	reader_read(state->reader, 0, signature, sizeof signature);
	state->codec =
		opj.opj_create_decompress(is_codestream(signature) ? OPJ_CODEC_J2K : OPJ_CODEC_JP2);
	state->stream = opj.opj_stream_create(BUFFER_BYTES, OPJ_TRUE);
	if (!state->codec || !state->stream)
		return decoder_too_large(decoder);
	opj.opj_stream_set_read_function(state->stream, read_bytes);
	opj.opj_stream_set_skip_function(state->stream, skip);
	opj.opj_stream_set_seek_function(state->stream, seek);
	opj.opj_stream_set_user_data(state->stream, state, NULL);
	opj.opj_stream_set_user_data_length(state->stream, (OPJ_UINT64)state->reader->length);
	opj.opj_set_error_handler(state->codec, note_complaint, state);
	opj.opj_set_default_decoder_parameters(&parameters);
	parameters.cp_reduce = (OPJ_UINT32)level;
	opj.opj_setup_decoder(state->codec, &parameters);
	opj.opj_codec_set_threads(state->codec, threads);
	return opj.opj_read_header(state->stream, state->codec, &state->image) ||
	       report_failure(decoder);
}

static int reduced(int length, int reduction)
{
	return (length + reduction - 1) / reduction;
}

/* Of the reduced picture. */
static int band_rows(const struct decoder *decoder, int reduction)
{
	const struct jpeg2000_state *state = decoder->state;
	int rows = int_max(BAND_PIXELS / reduced(decoder->size.width, reduction), BLOCK_ROWS);
	int tile = state->tile_rows / reduction;
	int unit = tile >= BLOCK_ROWS && tile <= rows ? tile : BLOCK_ROWS;
	int height = reduced(decoder->size.height, reduction);

	return height <= rows ? height : rows / unit * unit;
}

/* The library also holds one tile's coded bytes, and a record of each of its code blocks. */
static int64_t bytes_at(const struct decoder *decoder, int reduction)
{
	const struct jpeg2000_state *state = decoder->state;
	int64_t band =
		(int64_t)band_rows(decoder, reduction) * reduced(decoder->size.width, reduction);
	int64_t records = rect_area(rect_of(decoder->size)) * state->components / 8;

	return band * state->components * SAMPLE_BYTES +
	       (decoder->reader->length + records) / state->tiles;
}

/* A wavelet's levels are well filtered, so the scaler needs no pixels to spare. */
static int reduction_of(const struct decoder *decoder)
{
	struct size own = decoder->size, wanted = decoder->request.size;
	int reduction = 1 << ((struct jpeg2000_state *)decoder->state)->levels;

	while (reduction > 1 &&
	       (own.width / reduction < wanted.width || own.height / reduction < wanted.height))
		reduction /= 2;
	return reduction;
}

static int64_t working_bytes(const struct decoder *decoder)
{
	return bytes_at(decoder, reduction_of(decoder));
}

static bool read_coding(struct decoder *decoder, struct jpeg2000_state *state)
{
	opj_codestream_info_v2_t *info = opj.opj_get_cstr_info(state->codec);
	const opj_tccp_info_t *coding = info ? info->m_default_tile_info.tccp_info : NULL;

	if (!coding)
		return decoder_too_large(decoder);
	state->tiles = MAX((int64_t)info->tw * info->th, 1);
	state->tile_rows = (int)MIN(info->tdy, PICTURE_MAX_SIDE);
	state->levels = MOST_LEVELS;
	for (int i = 0; i < state->components; i++)
		state->levels = CLAMP((int)coding[i].numresolutions - 1, 0, state->levels);
	decoder->has_levels = state->levels >= USEFUL_LEVELS;
	decoder->is_lossy = coding->qmfbid == 0;
	opj.opj_destroy_cstr_info(&info);
	return true;
}

static bool open_jpeg2000(struct decoder *decoder)
{
	struct jpeg2000_state *state = decoder->state;

	if (!library_load(&opj_library, decoder->error) || !open_codec(decoder, 0, 0))
		return false;

	const opj_image_t *image = state->image;

	assert(image);
	if (MAX(image->x1, image->y1) > INT_MAX / 2 || image->comps->dx != 1 ||
	    image->comps->dy != 1)
		return decoder_unsupported(decoder, "this kind of grid");
	if (image->numcomps > MOST_CHANNELS)
		return decoder_unsupported(decoder, "over five channels");
	state->extent =
		(struct rect){(int)image->x0, (int)image->y0, (int)image->x1, (int)image->y1};
	state->components = (int)image->numcomps;
	decoder->size = rect_size(state->extent);
	if (state->components != 1 && state->components != 3)
		decoder->layout.alpha = ALPHA_STRAIGHT;
	if (!read_coding(decoder, state))
		return false;
	if (!rect_is_empty(state->extent))
		decoder->whole_bytes = bytes_at(decoder, 1);
	return true;
}

/* The library applies a palette, and gives the colour space and the profile, only as it decodes. */
static bool start_rows(struct decoder *decoder, int reduction)
{
	struct jpeg2000_state *state = decoder->state;
	const opj_image_t *image = state->image;
	struct sample_layout *layout = &decoder->layout;
	bool is_cmyk = image->color_space == OPJ_CLRSPC_CMYK && image->numcomps >= 4;
	int colours = is_cmyk ? 4 : image->numcomps >= 3 ? 3 : 1;

	state->is_ycc =
		colours == 3 && (image->color_space == OPJ_CLRSPC_SYCC || image->comps[1].dx > 1);
	layout->model = is_cmyk ? COLOUR_CMYK : colours == 3 ? COLOUR_RGB : COLOUR_GREY;
	if ((int)image->numcomps == colours)
		layout->alpha = ALPHA_NONE;
	layout->channels = colours + (layout->alpha != ALPHA_NONE);
	layout->depth = image->comps->prec > 8 && !state->is_ycc ? 16 : 8;
	if (image->icc_profile_buf && !image->icc_profile_len)
		return decoder_unsupported(decoder, "Lab colours");
	if (image->icc_profile_buf) {
		decoder->profile = g_bytes_new(image->icc_profile_buf, image->icc_profile_len);
		if (!colour_acquire(decoder->profile, layout->model, layout->depth > 8,
				    &decoder->colour, decoder->error))
			return false;
	}
	state->row =
		memory_create(sample_row_bytes(layout, reduced(decoder->size.width, reduction)), 1);
	decoder_start(decoder, decoder->size, reduction);
	return true;
}

/* `to` is the channel's first sample in a row of `layout`. Places are clamped, since a component's
 * size is rounded differently if it is subsampled or its grid does not start at 0. */
static void copy_component(const opj_image_comp_t *component, int y, int width,
			   const struct sample_layout *layout, uint8_t *to)
{
	const OPJ_INT32 *from =
		component->data +
		(size_t)MIN((unsigned)y / component->dy, component->h - 1) * component->w;
	ptrdiff_t step = (ptrdiff_t)sample_row_bytes(layout, 1);
	int64_t top = (INT64_C(1) << component->prec) - 1;
	int64_t offset = component->sgnd ? (top + 1) / 2 : 0;
	uint64_t scale = (((UINT64_C(1) << layout->depth) - 1) << 32) / (uint64_t)top;
	bool is_direct = component->dx == 1 && component->w >= (unsigned)width;

	if (is_direct && layout->depth == 8 && component->prec == 8) {
		for (ptrdiff_t x = 0; x < width; x++)
			to[x * step] = (uint8_t)(from[x] + offset);
		return;
	}
	for (unsigned x = 0; x < (unsigned)width; x++, to += step) {
		int64_t sample = from[is_direct ? x : MIN(x / component->dx, component->w - 1)];
		uint64_t level =
			((uint64_t)CLAMP(sample + offset, 0, top) * scale + (1U << 31)) >> 32;

		to[0] = (uint8_t)(level >> (layout->depth - 8));
		to[layout->depth / 8 - 1] = (uint8_t)level;
	}
}

static void convert_ycc(uint8_t *pixel, int width, int channels)
{
	for (int x = 0; x < width; x++, pixel += channels) {
		int luma = (pixel[0] << 16) + (1 << 15), blue = pixel[1] - 128,
		    red = pixel[2] - 128;
		int rgb[] = {luma + 91881 * red, luma - 22554 * blue - 46802 * red,
			     luma + 116130 * blue};

		for (int i = 0; i < 3; i++)
			pixel[i] = (uint8_t)CLAMP(rgb[i] >> 16, 0, 255);
	}
}

static bool add_band(struct decoder *decoder, int width, int rows)
{
	const struct jpeg2000_state *state = decoder->state;
	const struct sample_layout *layout = &decoder->layout;
	const opj_image_comp_t *components = state->image->comps;

	for (int i = 0; i < layout->channels; i++)
		if (i >= (int)state->image->numcomps || !components[i].data || !components[i].w ||
		    !components[i].h || components[i].prec < 1 || components[i].prec > 31)
			return report_failure(decoder);
	for (int y = 0; y < rows; y++) {
		for (int i = 0; i < layout->channels; i++)
			copy_component(&components[i], y, width, layout,
				       state->row + i * layout->depth / 8);
		if (state->is_ycc)
			convert_ycc(state->row, width, layout->channels);
		decoder_add_row(decoder, state->row);
	}
	return true;
}

/* The library can go on to another area only in a picture of one tile and no palette. */
static bool decode_area(const struct decoder *decoder, struct rect area, int reduction)
{
	const struct jpeg2000_state *state = decoder->state;
	bool can_go_on =
		state->row && state->tiles == 1 && (int)state->image->numcomps == state->components;

	if (!can_go_on &&
	    !open_codec(decoder, __builtin_ctz((unsigned)reduction), jobs_core_count()))
		return false;
	if (state->image &&
	    opj.opj_set_decode_area(state->codec, state->image, area.x0, area.y0, area.x1,
				    area.y1) &&
	    opj.opj_decode(state->codec, state->stream, state->image))
		return true;
	report_failure(decoder);
	return false;
}

static bool decode_jpeg2000(struct decoder *decoder)
{
	const struct jpeg2000_state *state = decoder->state;
	int reduction = reduction_of(decoder);
	int height = reduced(decoder->size.height, reduction);
	int rows = band_rows(decoder, reduction);

	for (int y = 0; y < height; y += rows) {
		struct rect area = state->extent;

		area.y0 += y * reduction;
		area.y1 = int_min(area.y1, area.y0 + rows * reduction);
		if (!decode_area(decoder, area, reduction) ||
		    (y == 0 && !start_rows(decoder, reduction)) ||
		    !add_band(decoder, reduced(decoder->size.width, reduction),
			      int_min(rows, height - y)))
			return false;
	}
	return true;
}

static void close_jpeg2000(struct decoder *decoder)
{
	struct jpeg2000_state *state = decoder->state;

	close_codec(state);
	free(state->row);
}

const struct format jpeg2000_format = {
	.name = "JPEG 2000",
	.recognise = recognise,
	.state_size = sizeof(struct jpeg2000_state),
	.open = open_jpeg2000,
	.working_bytes = working_bytes,
	.decode = decode_jpeg2000,
	.close = close_jpeg2000,
};
