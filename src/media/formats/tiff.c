#include "base/library.h"
#include "media/decoder.h"
#include "media/vector.h"

#include <stdlib.h>
#include <tiffio.h>

/* clang-format off */
#define TIFF_CALLS(X) \
	X(TIFFSetErrorHandler) X(TIFFSetWarningHandler) X(TIFFClientOpen) X(TIFFClose) \
	X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFSetField) X(TIFFIsTiled) \
	X(TIFFIsCODECConfigured) X(TIFFGetStrileByteCount) X(TIFFScanlineSize) \
	X(TIFFReadScanline) X(TIFFComputeStrip) X(TIFFReadEncodedStrip) X(TIFFComputeTile) \
	X(TIFFReadEncodedTile) X(TIFFRGBAImageBegin) X(TIFFRGBAImageGet) X(TIFFRGBAImageEnd)
/* clang-format on */
LIBRARY(libtiff, "libtiff.so.6", "libtiff6", TIFF_CALLS);

enum {
	MAX_CHANNELS = 16,
	MAX_OVERHANG = 2048,
	STREAMED_BYTES = 16 << 20, /* a file that needs more than this at once waits its turn */
};

struct tiff_state {
	TIFF *tiff;
	int64_t offset;
	/* Whole rows; strips or tiles that have to be put together; or a rare kind of colour, which
	 * libtiff converts itself. */
	enum { BY_ROWS, BY_BLOCKS, BY_LIBRARY } method;
	struct size block; /* a strip or a tile */
	int planes;
	TIFFRGBAImage converter;
	uint8_t *band, *piece; /* a row of blocks, and one block of one plane */
};

static bool recognise(const uint8_t *signature)
{
	return !memcmp(signature, "II*", 4) || !memcmp(signature, "MM\0*", 4) ||
	       !memcmp(signature, "II+", 4) || !memcmp(signature, "MM\0+", 4);
}

static tmsize_t read_bytes(thandle_t handle, void *to, tmsize_t count)
{
	struct decoder *decoder = handle;
	struct tiff_state *state = decoder->state;
	size_t got = reader_read(decoder->reader, state->offset, to, (size_t)count);

	state->offset += (int64_t)got;
	return (tmsize_t)got;
}

static toff_t measure(thandle_t handle)
{
	return (toff_t)((struct decoder *)handle)->reader->length;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
	struct tiff_state *state = ((struct decoder *)handle)->state;

	if (whence != SEEK_SET)
		offset += whence == SEEK_END ? measure(handle) : (toff_t)state->offset;
	state->offset = (int64_t)offset;
	return offset;
}

static int leave_open(thandle_t handle)
{
	(void)handle;
	return 0;
}

static void silence_library(void)
{
	libtiff.TIFFSetErrorHandler(NULL);
	libtiff.TIFFSetWarningHandler(NULL);
}

static int short_field(TIFF *tiff, uint32_t tag)
{
	uint16_t value = 0;

	libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
	return value;
}

static int long_field(TIFF *tiff, uint32_t tag)
{
	uint32_t value = 0;

	libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
	return (int)MIN(value, INT_MAX);
}

/* An extra channel of no stated kind is a selection saved by Photoshop, and not transparency. */
static enum alpha_kind read_alpha(TIFF *tiff)
{
	uint16_t count = 0;
	uint16_t *kinds;

	libtiff.TIFFGetFieldDefaulted(tiff, TIFFTAG_EXTRASAMPLES, &count, &kinds);
	if (!count || kinds[0] == EXTRASAMPLE_UNSPECIFIED)
		return ALPHA_NONE;
	return kinds[0] == EXTRASAMPLE_ASSOCALPHA ? ALPHA_PREMULTIPLIED : ALPHA_STRAIGHT;
}

static bool read_palette(TIFF *tiff, struct sample_layout *layout)
{
	uint16_t *red, *green, *blue;

	if (layout->channels != 1 || layout->depth > 8 ||
	    !libtiff.TIFFGetField(tiff, TIFFTAG_COLORMAP, &red, &green, &blue))
		return false;
	for (int i = 0; i < 1 << layout->depth; i++)
		layout->palette[i] = 0xff000000 | (uint32_t)(red[i] >> 8 << 16 |
							     (green[i] & 0xff00) | blue[i] >> 8);
	layout->indexed = true;
	return true;
}

/* Whether the samples are of a kind that decoder_add_row takes. */
static bool read_layout(TIFF *tiff, struct sample_layout *layout)
{
	int photometric = short_field(tiff, TIFFTAG_PHOTOMETRIC);
	int colours = 3;

	if (photometric == PHOTOMETRIC_YCBCR &&
	    short_field(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
	    short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
	    libtiff.TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
		photometric = PHOTOMETRIC_RGB;
	layout->depth = short_field(tiff, TIFFTAG_BITSPERSAMPLE);
	layout->channels = short_field(tiff, TIFFTAG_SAMPLESPERPIXEL);
	layout->alpha = read_alpha(tiff);
	layout->inverted = photometric == PHOTOMETRIC_MINISWHITE;
	if (photometric == PHOTOMETRIC_MINISWHITE || photometric == PHOTOMETRIC_MINISBLACK) {
		layout->model = COLOUR_GREY;
		colours = 1;
	} else if (photometric == PHOTOMETRIC_SEPARATED) {
		layout->model = COLOUR_CMYK;
		colours = 4;
	} else if (photometric == PHOTOMETRIC_PALETTE && read_palette(tiff, layout)) {
		colours = 1;
	} else if (photometric != PHOTOMETRIC_RGB) {
		return false;
	}
	return layout->channels >= colours + (layout->alpha != ALPHA_NONE) &&
	       (layout->depth == 8 || layout->depth == 16 ||
		(layout->channels == 1 && layout->depth < 8 && layout->depth &&
		 8 % layout->depth == 0));
}

static bool use_converter(struct decoder *decoder, struct tiff_state *state)
{
	char reason[1024];

	if (!libtiff.TIFFRGBAImageBegin(&state->converter, state->tiff, 1, reason))
		return decoder_unsupported(decoder, "this kind of colour");
	state->method = BY_LIBRARY;
	state->converter.req_orientation = state->converter.orientation;
	decoder->layout = (struct sample_layout){
		.alpha = state->converter.alpha ? ALPHA_PREMULTIPLIED : ALPHA_NONE,
		.depth = 8,
		.channels = 4,
	};
	return true;
}

static bool read_blocks(struct decoder *decoder, struct tiff_state *state)
{
	TIFF *tiff = state->tiff;
	struct size *block = &state->block;

	*block = (struct size){decoder->size.width, int_min(long_field(tiff, TIFFTAG_ROWSPERSTRIP),
							    decoder->size.height)};
	if (libtiff.TIFFIsTiled(tiff))
		*block = (struct size){long_field(tiff, TIFFTAG_TILEWIDTH),
				       long_field(tiff, TIFFTAG_TILELENGTH)};

	/* A tile may overhang the picture, but not so far as to get round the limits. */
	if (rect_is_empty(rect_of(*block)) || block->width - MAX_OVERHANG > decoder->size.width ||
	    block->height - MAX_OVERHANG > decoder->size.height)
		return decoder_damaged(decoder, "its strips or tiles have no sensible size");
	return true;
}

/* libtiff holds a strip's packed bytes even while it gives single rows. */
static void estimate_memory(struct decoder *decoder, const struct tiff_state *state)
{
	int64_t bytes = (int64_t)MIN(libtiff.TIFFGetStrileByteCount(state->tiff, 0),
				     (uint64_t)decoder->reader->length);

	if (state->method != BY_ROWS)
		bytes += (int64_t)sample_row_bytes(&decoder->layout, decoder->size.width) *
			 MIN(state->block.height, PICTURE_MAX_SIDE) * 2;
	decoder->whole_bytes = bytes > STREAMED_BYTES ? bytes : 0;
}

static bool choose_method(struct decoder *decoder, struct tiff_state *state)
{
	TIFF *tiff = state->tiff;
	bool separate = short_field(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
	uint32_t length;
	void *profile;

	if (!libtiff.TIFFIsCODECConfigured((uint16_t)short_field(tiff, TIFFTAG_COMPRESSION)))
		return decoder_unsupported(decoder, "this kind of compression");
	if (short_field(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP ||
	    short_field(tiff, TIFFTAG_BITSPERSAMPLE) > 16)
		return decoder_unsupported(decoder, "floating-point or 32-bit channels");
	if (short_field(tiff, TIFFTAG_SAMPLESPERPIXEL) > MAX_CHANNELS)
		return decoder_unsupported(decoder, "over sixteen channels");
	if (libtiff.TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &profile))
		decoder->profile = g_bytes_new(profile, length);
	if (!read_layout(tiff, &decoder->layout))
		return use_converter(decoder, state);
	state->planes = separate ? decoder->layout.channels : 1;
	state->method = state->planes > 1 || libtiff.TIFFIsTiled(tiff) ? BY_BLOCKS : BY_ROWS;
	return true;
}

static bool open_tiff(struct decoder *decoder)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct tiff_state *state = decoder->state;

	if (!library_load(&libtiff_library, decoder->error))
		return false;
	pthread_once(&once, silence_library);
	state->tiff = libtiff.TIFFClientOpen("", "rm", decoder, read_bytes, read_bytes, seek,
					     leave_open, measure, NULL, NULL);
	if (!state->tiff)
		return decoder_damaged(decoder, "its header is missing or unreadable");
	decoder->size = (struct size){long_field(state->tiff, TIFFTAG_IMAGEWIDTH),
				      long_field(state->tiff, TIFFTAG_IMAGELENGTH)};
	decoder->orientation = short_field(state->tiff, TIFFTAG_ORIENTATION);
	if (!read_blocks(decoder, state) || !choose_method(decoder, state))
		return false;
	estimate_memory(decoder, state);
	return true;
}

/* Copies rows of one plane of a block to their place in the band. */
static void place_piece(const struct decoder *decoder, int x, int plane, int rows)
{
	const struct tiff_state *state = decoder->state;
	const struct sample_layout *layout = &decoder->layout;
	size_t pixel = sample_row_bytes(layout, 1);
	size_t sample = pixel / (size_t)state->planes;
	size_t from_pitch = sample_row_bytes(layout, state->block.width) / (size_t)state->planes;
	size_t to_pitch = sample_row_bytes(layout, decoder->size.width);
	int width = int_min(state->block.width, decoder->size.width - x);

	for (size_t y = 0; y < (size_t)rows; y++) {
		const uint8_t *from = state->piece + y * from_pitch;
		uint8_t *to = state->band + y * to_pitch +
			      (size_t)x * layout->depth * layout->channels / 8;

		if (state->planes == 1) {
			memcpy(to, from, sample_row_bytes(layout, width));
			continue;
		}
		for (size_t byte = 0; byte < sample; byte++)
			for (size_t i = 0; i < (size_t)width; i++)
				to[i * pixel + plane * sample + byte] = from[i * sample + byte];
	}
}

static bool read_piece(const struct tiff_state *state, struct point at, int plane, tmsize_t size)
{
	TIFF *tiff = state->tiff;
	uint32_t x = (uint32_t)at.x, y = (uint32_t)at.y;

	if (libtiff.TIFFIsTiled(tiff))
		return libtiff.TIFFReadEncodedTile(tiff,
						   libtiff.TIFFComputeTile(tiff, x, y, 0, plane),
						   state->piece, size) > 0;
	return libtiff.TIFFReadEncodedStrip(tiff, libtiff.TIFFComputeStrip(tiff, y, plane),
					    state->piece, size) > 0;
}

static bool assemble_band(const struct decoder *decoder, int y, int rows)
{
	struct tiff_state *state = decoder->state;
	size_t pitch =
		sample_row_bytes(&decoder->layout, state->block.width) / (size_t)state->planes;

	if (!state->piece)
		state->piece = calloc(pitch, (size_t)state->block.height);
	for (int x = 0; x < decoder->size.width; x += state->block.width) {
		for (int plane = 0; plane < state->planes; plane++) {
			if (!state->piece || !read_piece(state, (struct point){x, y}, plane,
							 (tmsize_t)(pitch * state->block.height)))
				return false;
			place_piece(decoder, x, plane, rows);
		}
	}
	return true;
}

static bool read_band(const struct decoder *decoder, int y, int rows)
{
	struct tiff_state *state = decoder->state;

	if (state->method == BY_ROWS)
		return libtiff.TIFFReadScanline(state->tiff, state->band, (uint32_t)y, 0) > 0;
	if (state->method == BY_BLOCKS)
		return assemble_band(decoder, y, rows);
	state->converter.row_offset = y;
	return libtiff.TIFFRGBAImageGet(&state->converter, (uint32_t *)state->band,
					(uint32_t)decoder->size.width, (uint32_t)rows);
}

/* libtiff gives 16-bit samples in the CPU's order. */
static void put_high_bytes_first(uint8_t *row, size_t length)
{
	size_t i = 0;

	for (; i + sizeof(u16x8) <= length; i += sizeof(u16x8)) {
		u16x8 samples = (u16x8)vector_load(row + i);

		vector_store(row + i, (u8x16)(samples << 8 | samples >> 8));
	}
	for (; i < length; i += 2) {
		uint8_t low = row[i];

		row[i] = row[i + 1];
		row[i + 1] = low;
	}
}

static bool decode_tiff(struct decoder *decoder)
{
	struct tiff_state *state = decoder->state;
	size_t pitch = sample_row_bytes(&decoder->layout, decoder->size.width);
	int band_rows =
		state->method == BY_ROWS ? 1 : int_min(state->block.height, decoder->size.height);

	if (state->method == BY_ROWS && (size_t)libtiff.TIFFScanlineSize(state->tiff) != pitch)
		return decoder_unsupported(decoder, "this kind of colour");
	state->band = calloc(pitch, (size_t)band_rows);
	if (!state->band)
		return decoder_too_large(decoder);
	decoder_start(decoder, decoder->size, 1);
	for (int y = 0; y < decoder->size.height; y += band_rows) {
		int rows = int_min(band_rows, decoder->size.height - y);

		if (!read_band(decoder, y, rows))
			return decoder_damaged(decoder,
					       "its pixels are cut short or do not unpack");
		if (decoder->layout.depth == 16)
			put_high_bytes_first(state->band, pitch * (size_t)rows);
		for (size_t i = 0; i < (size_t)rows; i++)
			decoder_add_row(decoder, state->band + i * pitch);
	}
	return true;
}

static void close_tiff(struct decoder *decoder)
{
	struct tiff_state *state = decoder->state;

	if (state->method == BY_LIBRARY)
		libtiff.TIFFRGBAImageEnd(&state->converter);
	if (state->tiff)
		libtiff.TIFFClose(state->tiff);
	free(state->band);
	free(state->piece);
}

const struct format tiff_format = {
	.name = "TIFF",
	.recognise = recognise,
	.state_size = sizeof(struct tiff_state),
	.open = open_tiff,
	.decode = decode_tiff,
	.close = close_tiff,
};
