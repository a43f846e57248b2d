#include "base/memory.h"
#include "media/decoder.h"
#include "media/exif.h"
#include "media/formats/png_rows.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

struct stream {
	struct decoder *decoder;
	png_structp png;
	png_infop info;
	int64_t offset;
};

/* An interlaced picture's passes lie one after another in the file. With a stream for each, its
 * rows are finished in order, and the picture is never held. */
struct png_state {
	struct stream streams[PNG_INTERLACE_ADAM7_PASSES];
	jmp_buf failed;
	uint8_t *row;
};

static bool recognise(const uint8_t *signature)
{
	return png_sig_cmp(signature, 0, 4) == 0;
}

static void abort_decode(struct decoder *decoder)
{
	longjmp(((struct png_state *)decoder->state)->failed, 1);
}

static void fail(png_structp png, const char *message)
{
	struct decoder *decoder = png_get_error_ptr(png);

	if (g_str_has_prefix(message, "CgBI"))
		decoder_unsupported(decoder, "Apple's own coding for apps");
	else if (strstr(message, "unhandled critical chunk"))
		decoder_unsupported(decoder, "parts that only its own program knows");
	else if (strstr(message, "memory"))
		decoder_too_large(decoder);
	else
		decoder_damaged(decoder, message);
	abort_decode(decoder);
}

static void ignore_warning(png_structp png, const char *message)
{
	(void)png, (void)message;
}

/* libpng allocates and clears whatever length a chunk's header claims, except for IDAT. */
static bool claims_too_much(const struct stream *stream, const uint8_t *bytes)
{
	return png_get_io_state(stream->png) & PNG_IO_CHUNK_HDR &&
	       memcmp(bytes + 4, "IDAT", 4) != 0 &&
	       png_get_uint_32(bytes) > stream->decoder->reader->length - stream->offset;
}

static void read_bytes(png_structp png, uint8_t *to, size_t count)
{
	struct stream *stream = png_get_io_ptr(png);

	if (reader_read(stream->decoder->reader, stream->offset, to, count) != count ||
	    claims_too_much(stream, to)) {
		decoder_truncated(stream->decoder);
		abort_decode(stream->decoder);
	}
	stream->offset += (int64_t)count;
}

static void stream_open(struct stream *stream, struct decoder *decoder)
{
	static const uint8_t wanted[] = "iCCP\0eXIf";
	/* Taken raw, since libpng drops a good profile when one of these disagrees with it. */
	static const uint8_t raw[] = "cICP\0sRGB\0gAMA\0cHRM";
	png_structp png =
		png_create_read_struct(PNG_LIBPNG_VER_STRING, decoder, fail, ignore_warning);

	*stream = (struct stream){
		.decoder = decoder, .png = png, .info = png_create_info_struct(png)};
	if (!stream->info) {
		decoder_too_large(decoder);
		abort_decode(decoder);
	}
	png_set_read_fn(png, stream, read_bytes);
	png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, wanted, 2);
	png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_ALWAYS, raw, 4);
#ifdef PNG_IGNORE_ADLER32
	/* Each chunk's own checksum already guards the pixels, at a fraction of the cost. */
	png_set_option(png, PNG_IGNORE_ADLER32, PNG_OPTION_ON);
#endif
	png_read_info(png, stream->info);
}

static void read_palette(const struct stream *stream, struct sample_layout *layout)
{
	png_colorp colours = NULL;
	uint8_t *alphas = NULL;
	int colour_count = 0;
	int alpha_count = 0;

	png_get_PLTE(stream->png, stream->info, &colours, &colour_count);
	png_get_tRNS(stream->png, stream->info, &alphas, &alpha_count, NULL);
	layout->indexed = true;
	layout->alpha = alpha_count ? ALPHA_KEYED : ALPHA_NONE;
	for (int i = 0; i < PNG_MAX_PALETTE_LENGTH; i++) {
		png_color colour = i < colour_count ? colours[i] : (png_color){0};

		layout->palette[i] = pixel_scale(
			0xff000000 | (uint32_t)(colour.red << 16 | colour.green << 8 | colour.blue),
			i < alpha_count ? alphas[i] : 255);
	}
}

static void read_key(const struct stream *stream, struct sample_layout *layout)
{
	png_color_16p key;

	if (!png_get_tRNS(stream->png, stream->info, NULL, NULL, &key))
		return;

	uint16_t levels[] = {layout->model == COLOUR_GREY ? key->gray : key->red, key->green,
			     key->blue};

	layout->alpha = ALPHA_KEYED;
	for (ptrdiff_t i = 0; i < 3; i++) {
		if (layout->depth == 16)
			png_save_uint_16(layout->key + 2 * i, levels[i]);
		else
			layout->key[i] = (uint8_t)levels[i];
	}
}

static void read_layout(const struct stream *stream, struct sample_layout *layout)
{
	int type = png_get_color_type(stream->png, stream->info);

	layout->model = type & PNG_COLOR_MASK_COLOR ? COLOUR_RGB : COLOUR_GREY;
	layout->alpha = type & PNG_COLOR_MASK_ALPHA ? ALPHA_STRAIGHT : ALPHA_NONE;
	layout->depth = png_get_bit_depth(stream->png, stream->info);
	layout->channels = png_get_channels(stream->png, stream->info);
	if (type == PNG_COLOR_TYPE_PALETTE)
		read_palette(stream, layout);
	else
		read_key(stream, layout);
}

/* The body of the first chunk of that name and length, or NULL. */
static const uint8_t *raw_chunk(const struct stream *stream, const char *name, size_t length)
{
	png_unknown_chunkp chunks;
	int count = png_get_unknown_chunks(stream->png, stream->info, &chunks);

	for (int i = 0; i < count; i++)
		if (!memcmp(chunks[i].name, name, 4) && chunks[i].size == length)
			return chunks[i].data;
	return NULL;
}

static double fraction_at(const uint8_t *bytes)
{
	return png_get_uint_32(bytes) / 100000.0;
}

static struct chromaticity chromaticity_at(const uint8_t *bytes)
{
	return (struct chromaticity){fraction_at(bytes), fraction_at(bytes + 4)};
}

static struct colour_space space_from_numbers(const struct stream *stream)
{
	struct colour_space space = srgb_space;
	const uint8_t *gamma = raw_chunk(stream, "gAMA", 4);
	const uint8_t *primaries = raw_chunk(stream, "cHRM", 32);

	if (gamma && fraction_at(gamma) >= 0.1 && fraction_at(gamma) <= 10)
		space.transfer = (struct transfer){.kind = TRANSFER_POWER,
						   .exponent = 1 / fraction_at(gamma)};
	if (primaries)
		space.gamut = (struct gamut){.white = chromaticity_at(primaries),
					     .red = chromaticity_at(primaries + 8),
					     .green = chromaticity_at(primaries + 16),
					     .blue = chromaticity_at(primaries + 24)};
	if (!gamut_is_plausible(&space.gamut))
		space.gamut = srgb_space.gamut;
	return space;
}

/* In the standard's order: cICP, then iCCP, then sRGB, and last gAMA with cHRM. */
static bool read_colour(struct decoder *decoder, const struct stream *stream)
{
	const uint8_t *codes = raw_chunk(stream, "cICP", 4);
	struct colour_space space;
	char *name;
	int compression;
	uint8_t *profile;
	png_uint_32 length;

	if (codes && !codes[2] && colour_space_from_codes(codes[0], codes[1], &space)) {
		space.transfer.narrow_range = !codes[3];
	} else if (png_get_iCCP(stream->png, stream->info, &name, &compression, &profile,
				&length)) {
		decoder->profile = g_bytes_new(profile, length);
		return true;
	} else {
		space = raw_chunk(stream, "sRGB", 1) ? srgb_space : space_from_numbers(stream);
	}
	return colour_make_profile(&space, decoder->layout.model, &decoder->profile,
				   decoder->error);
}

static bool read_header(struct decoder *decoder, const struct stream *stream)
{
	uint8_t *block;
	png_uint_32 length;

	decoder->size = (struct size){(int)png_get_image_width(stream->png, stream->info),
				      (int)png_get_image_height(stream->png, stream->info)};
	read_layout(stream, &decoder->layout);
	if (png_get_eXIf_1(stream->png, stream->info, &length, &block) &&
	    !exif_read(decoder, block, length))
		return false;
	/* A PNG's EXIF is copied from the camera's file, so its colour space may be stale. */
	g_clear_pointer(&decoder->profile, g_bytes_unref);
	return read_colour(decoder, stream);
}

static bool open_png(struct decoder *decoder)
{
	struct png_state *state = decoder->state;

	if (setjmp(state->failed))
		return false;
	stream_open(state->streams, decoder);
	return read_header(decoder, state->streams);
}

static void open_at_pass(struct stream *stream, struct decoder *decoder, int pass)
{
	stream_open(stream, decoder);
	/* The file may have been saved over since the first stream read its header. */
	if (png_get_rowbytes(stream->png, stream->info) !=
	    sample_row_bytes(&decoder->layout, decoder->size.width))
		fail(stream->png, "it changed while it was read");
	png_set_interlace_handling(stream->png);
	for (int rows = pass * decoder->size.height; rows > 0; rows--)
		png_read_row(stream->png, NULL, NULL);
}

/* Rows are taken as stored: converting only their painted spans beats libpng's transformations. */
static void read_passes(struct decoder *decoder, struct png_state *state)
{
	int passes = png_set_interlace_handling(state->streams[0].png);

	for (int pass = 1; pass < passes; pass++)
		open_at_pass(&state->streams[pass], decoder, pass);
	for (int y = 0; y < decoder->size.height; y++) {
		for (int pass = 0; pass < passes; pass++)
			png_read_row(state->streams[pass].png, state->row, NULL);
		decoder_add_row(decoder, state->row);
	}
}

static bool decode_png(struct decoder *decoder)
{
	enum { CHUNK_HEADER_BYTES = 8 };
	struct png_state *state = decoder->state;

	decoder_start(decoder, decoder->size, 1);
	/* libpng has stopped just after the header of the first IDAT. */
	if (png_get_interlace_type(state->streams->png, state->streams->info) == PNG_INTERLACE_NONE)
		return png_rows_read(decoder, state->streams->offset - CHUNK_HEADER_BYTES);
	state->row = memory_create(sample_row_bytes(&decoder->layout, decoder->size.width), 1);
	if (setjmp(state->failed))
		return false;
	read_passes(decoder, state);
	return true;
}

static void close_png(struct decoder *decoder)
{
	struct png_state *state = decoder->state;

	for (int i = 0; i < COUNT_OF(state->streams); i++)
		png_destroy_read_struct(&state->streams[i].png, &state->streams[i].info, NULL);
	free(state->row);
}

const struct format png_format = {
	.name = "PNG",
	.recognise = recognise,
	.state_size = sizeof(struct png_state),
	.open = open_png,
	.decode = decode_png,
	.close = close_png,
};
