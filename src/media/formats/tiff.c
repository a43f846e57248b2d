/* TIFF, through libtiff: reads the tags, and then the pixels by rows, strips or tiles. */
#include "base/library.h"
#include "base/memory.h"
#include "media/decoder.h"
#include "media/formats/tiff_samples.h"

#include <stdlib.h>
#include <tiffio.h>

/* clang-format off */
#define TIFF_CALLS(X) \
	X(TIFFSetErrorHandler) X(TIFFSetWarningHandler) X(TIFFClientOpenExt) X(TIFFClose) \
	X(TIFFOpenOptionsAlloc) X(TIFFOpenOptionsFree) X(TIFFOpenOptionsSetErrorHandlerExtR) \
	X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFSetField) X(TIFFIsTiled) \
	X(TIFFIsCODECConfigured) X(TIFFGetStrileByteCount) X(TIFFScanlineSize) \
	X(TIFFReadScanline) X(TIFFComputeStrip) X(TIFFReadEncodedStrip) X(TIFFComputeTile) \
	X(TIFFReadEncodedTile) X(TIFFRGBAImageBegin) X(TIFFRGBAImageGet) X(TIFFRGBAImageEnd)
/* clang-format on */
LIBRARY(libtiff, "libtiff.so.6", "libtiff6", TIFF_CALLS);

enum {
	MAX_CHANNELS = 16,
	MAX_OVERHANG = 2048,
	STREAMED_BYTES = 16 << 20, /* files that need more are decoded one at a time */
};

struct tiff_state {
	TIFF *tiff;
	int64_t offset;
	/* Whole rows; strips or tiles that have to be put together; or a rare kind of colour, which
	 * libtiff converts itself. */
	enum { BY_ROWS, BY_BLOCKS, BY_LIBRARY } method;
	struct size block; /* a strip or a tile */
	int planes;
	struct tiff_samples samples;
	TIFFRGBAImage converter;
	uint8_t *band, *piece; /* a row of blocks, and one block of one plane */
	uint8_t *spare;        /* one row, for samples that are rewritten */
	bool lacks_feature;    /* libtiff has met something that it cannot do */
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

static toff_t file_size(thandle_t handle)
{
	return (toff_t)((struct decoder *)handle)->reader->length;
}

static toff_t seek(thandle_t handle, toff_t offset, int whence)
{
	struct tiff_state *state = ((struct decoder *)handle)->state;

	if (whence != SEEK_SET)
		offset += whence == SEEK_END ? file_size(handle) : (toff_t)state->offset;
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

/* Only the message text distinguishes an unsupported feature from damage. */
static int on_error(TIFF *tiff, void *data, const char *module, const char *format,
		    va_list arguments)
{
	static const char *const phrases[] = {"not supported",
					      "not implemented",
					      "not configured",
					      "unsupported in",
					      "different values per sample",
					      "data precision"};
	struct tiff_state *state = data;

	(void)tiff, (void)module, (void)arguments;
	for (int i = 0; i < COUNT_OF(phrases); i++)
		state->lacks_feature |= strstr(format, phrases[i]) != NULL;
	return 1;
}

static bool report_failure(const struct decoder *decoder, const char *damage)
{
	if (((struct tiff_state *)decoder->state)->lacks_feature)
		return decoder_unsupported(decoder, "this kind of coding");
	return decoder_damaged(decoder, damage);
}

/* A tag's value, or the standard's default for it, or 0. */
static int tiff_short(TIFF *tiff, uint32_t tag)
{
	uint16_t value = 0;

	libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
	return value;
}

static int tiff_long(TIFF *tiff, uint32_t tag)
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

static int read_photometric(TIFF *tiff)
{
	uint16_t photometric = tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL) < 3
				       ? PHOTOMETRIC_MINISBLACK
				       : PHOTOMETRIC_RGB;

	libtiff.TIFFGetField(tiff, TIFFTAG_PHOTOMETRIC, &photometric);
	if (photometric == PHOTOMETRIC_YCBCR &&
	    tiff_short(tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG &&
	    tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG &&
	    libtiff.TIFFSetField(tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
		return PHOTOMETRIC_RGB;
	return photometric;
}

static bool is_wide(TIFF *tiff)
{
	return tiff_short(tiff, TIFFTAG_SAMPLEFORMAT) == SAMPLEFORMAT_IEEEFP ||
	       tiff_short(tiff, TIFFTAG_BITSPERSAMPLE) > 16;
}

static bool is_lab(int photometric)
{
	return photometric == PHOTOMETRIC_CIELAB || photometric == PHOTOMETRIC_ICCLAB ||
	       photometric == PHOTOMETRIC_ITULAB;
}

/* 0 for a kind of colour that is left to libtiff. */
static int count_colours(TIFF *tiff, int photometric)
{
	if (is_lab(photometric))
		return tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL) < 3 ? 1 : 3;
	if (photometric == PHOTOMETRIC_SEPARATED)
		return tiff_short(tiff, TIFFTAG_INKSET) == INKSET_CMYK ? 4 : 0;
	if (photometric == PHOTOMETRIC_RGB)
		return 3;
	return photometric == PHOTOMETRIC_MINISWHITE || photometric == PHOTOMETRIC_MINISBLACK ||
	       photometric == PHOTOMETRIC_PALETTE;
}

static struct chromaticity read_white(TIFF *tiff, struct chromaticity usual)
{
	const float *xy;

	if (!libtiff.TIFFGetField(tiff, TIFFTAG_WHITEPOINT, &xy) ||
	    !white_is_plausible((struct chromaticity){xy[0], xy[1]}))
		return usual;
	return (struct chromaticity){xy[0], xy[1]};
}

static void read_lab(TIFF *tiff, int photometric, struct tiff_samples *samples,
		     struct sample_layout *layout)
{
	uint16_t count = 0;
	const float *ranges = NULL;

	libtiff.TIFFGetField(tiff, TIFFTAG_DECODE, &count, &ranges);
	tiff_samples_as_lab(samples, photometric, count >= 2 * samples->colours ? ranges : NULL,
			    read_white(tiff, lab_usual_white), layout);
}

static void read_levels(TIFF *tiff, struct tiff_samples *samples, struct sample_layout *layout)
{
	double black = 0, white = 0;

	if (tiff_short(tiff, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_INT) {
		tiff_samples_as_levels(samples, layout);
		return;
	}
	if (libtiff.TIFFGetField(tiff, TIFFTAG_SMINSAMPLEVALUE, &black))
		libtiff.TIFFGetField(tiff, TIFFTAG_SMAXSAMPLEVALUE, &white);
	tiff_samples_as_signed(samples, black, white, layout);
}

/* False for a kind of colour that is left to libtiff. */
static bool tiff_read_layout(TIFF *tiff, struct tiff_samples *samples, struct sample_layout *layout)
{
	int photometric = read_photometric(tiff);
	const uint16_t **palette = samples->palette;

	samples->depth = tiff_short(tiff, TIFFTAG_BITSPERSAMPLE);
	samples->channels = tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL);
	samples->colours = count_colours(tiff, photometric);
	layout->alpha = read_alpha(tiff);
	layout->inverted = photometric == PHOTOMETRIC_MINISWHITE;
	if (!samples->depth || !samples->colours ||
	    samples->channels < samples->colours + (layout->alpha != ALPHA_NONE))
		return false;
	if (!is_lab(photometric) && photometric != PHOTOMETRIC_PALETTE && samples->colours != 3)
		layout->model = samples->colours == 1 ? COLOUR_GREY : COLOUR_CMYK;
	if (is_wide(tiff))
		return !is_lab(photometric) && photometric != PHOTOMETRIC_PALETTE &&
		       tiff_samples_as_wide(samples, tiff_short(tiff, TIFFTAG_SAMPLEFORMAT),
					    layout);
	if (is_lab(photometric))
		read_lab(tiff, photometric, samples, layout);
	else if (photometric != PHOTOMETRIC_PALETTE)
		read_levels(tiff, samples, layout);
	else if (libtiff.TIFFGetField(tiff, TIFFTAG_COLORMAP, palette, palette + 1, palette + 2))
		tiff_samples_as_palette(samples, layout);
	else
		return false;
	return true;
}

static struct colour_space read_space(TIFF *tiff)
{
	struct colour_space space = srgb_space;
	const uint16_t *curves[3];
	const float *xy;
	int depth = tiff_short(tiff, TIFFTAG_BITSPERSAMPLE);

	if (libtiff.TIFFGetField(tiff, TIFFTAG_PRIMARYCHROMATICITIES, &xy))
		space.gamut = (struct gamut){.white = read_white(tiff, srgb_space.gamut.white),
					     .red = {xy[0], xy[1]},
					     .green = {xy[2], xy[3]},
					     .blue = {xy[4], xy[5]}};
	if (!gamut_is_plausible(&space.gamut))
		space.gamut = srgb_space.gamut;
	if (depth >= 8 && depth <= 16 &&
	    libtiff.TIFFGetField(tiff, TIFFTAG_TRANSFERFUNCTION, curves, curves + 1, curves + 2) &&
	    curves[0] && curves[0][(1 << depth) - 1] > UINT16_MAX / 2)
		space.transfer = (struct transfer){
			.kind = TRANSFER_TABLE, .table = curves[0], .table_length = 1 << depth};
	return space;
}

/* The embedded profile, or else one built from the chromaticity and transfer function tags. */
static bool tiff_read_profile(TIFF *tiff, enum colour_model model, GBytes **profile,
			      struct error *error)
{
	uint32_t length;
	void *embedded;

	if (libtiff.TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &embedded)) {
		*profile = g_bytes_new(embedded, length);
		return true;
	}

	struct colour_space space = read_space(tiff);

	return colour_make_profile(&space, model, profile, error);
}

static bool use_converter(struct decoder *decoder, struct tiff_state *state)
{
	char reason[1024];

	if (!libtiff.TIFFRGBAImageBegin(&state->converter, state->tiff, 1, reason))
		return decoder_unsupported(decoder, "this kind of colour");
	state->method = BY_LIBRARY;
	state->converter.req_orientation = state->converter.orientation;
	state->samples = (struct tiff_samples){.depth = 8, .channels = 4};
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

	*block = (struct size){decoder->size.width, int_min(tiff_long(tiff, TIFFTAG_ROWSPERSTRIP),
							    decoder->size.height)};
	if (libtiff.TIFFIsTiled(tiff))
		*block = (struct size){tiff_long(tiff, TIFFTAG_TILEWIDTH),
				       tiff_long(tiff, TIFFTAG_TILELENGTH)};

	/* A tile may overhang the picture, but not so far as to get round the limits. */
	if (rect_is_empty(rect_of(*block)) || block->width - MAX_OVERHANG > decoder->size.width ||
	    block->height - MAX_OVERHANG > decoder->size.height)
		return decoder_damaged(decoder, "its strips or tiles have no sensible size");
	return true;
}

/* libtiff holds a strip's compressed bytes even while it gives single rows. */
static void estimate_memory(struct decoder *decoder, const struct tiff_state *state)
{
	int64_t bytes = (int64_t)MIN(libtiff.TIFFGetStrileByteCount(state->tiff, 0),
				     (uint64_t)decoder->reader->length);

	if (state->method != BY_ROWS)
		bytes += (int64_t)tiff_row_bytes(&state->samples, decoder->size.width, 1) *
			 MIN(state->block.height, PICTURE_MAX_SIDE) * 2;
	decoder->whole_bytes = bytes > STREAMED_BYTES ? bytes : 0;
}

static bool choose_method(struct decoder *decoder, struct tiff_state *state)
{
	TIFF *tiff = state->tiff;
	bool separate = tiff_short(tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
	int compression = tiff_short(tiff, TIFFTAG_COMPRESSION);

	if (!libtiff.TIFFIsCODECConfigured((uint16_t)compression))
		return decoder_unsupported(decoder, "this kind of compression");
	if (tiff_short(tiff, TIFFTAG_SAMPLESPERPIXEL) > MAX_CHANNELS)
		return decoder_unsupported(decoder, "over sixteen channels");
	if (!tiff_read_layout(tiff, &state->samples, &decoder->layout))
		return is_wide(tiff) ? decoder_unsupported(decoder, "this kind of colour")
				     : use_converter(decoder, state);
	state->planes = separate ? state->samples.channels : 1;
	/* JBIG gives only whole strips. */
	if (state->planes > 1 || libtiff.TIFFIsTiled(tiff) || compression == COMPRESSION_JBIG)
		state->method = BY_BLOCKS;
	return true;
}

static bool open_tiff(struct decoder *decoder)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;
	struct tiff_state *state = decoder->state;

	if (!library_load(&libtiff_library, decoder->error))
		return false;
	pthread_once(&once, silence_library);

	TIFFOpenOptions *options = libtiff.TIFFOpenOptionsAlloc();

	if (!options)
		return decoder_too_large(decoder);
	libtiff.TIFFOpenOptionsSetErrorHandlerExtR(options, on_error, state);
	state->tiff = libtiff.TIFFClientOpenExt("", "rm", decoder, read_bytes, read_bytes, seek,
						leave_open, file_size, NULL, NULL, options);
	libtiff.TIFFOpenOptionsFree(options);
	if (!state->tiff)
		return report_failure(decoder, "its header is missing or unreadable");
	decoder->size = (struct size){tiff_long(state->tiff, TIFFTAG_IMAGEWIDTH),
				      tiff_long(state->tiff, TIFFTAG_IMAGELENGTH)};
	decoder->orientation = tiff_short(state->tiff, TIFFTAG_ORIENTATION);
	if (!read_blocks(decoder, state) || !choose_method(decoder, state))
		return false;
	estimate_memory(decoder, state);
	decoder->is_slow = state->samples.kind == TIFF_WIDE;
	return state->samples.kind == TIFF_LAB ||
	       tiff_read_profile(state->tiff, decoder->layout.model, &decoder->profile,
				 decoder->error);
}

/* Puts one plane's row among the others, in a row whose first pixel starts on a byte. */
static void interleave(const struct tiff_samples *samples, int plane, size_t width,
		       const uint8_t *from, uint8_t *to)
{
	size_t depth = (size_t)samples->depth, channels = (size_t)samples->channels;
	size_t bytes = depth / 8;

	for (size_t byte = 0; depth % 8 == 0 && byte < bytes; byte++)
		for (size_t x = 0; x < width; x++)
			to[(x * channels + plane) * bytes + byte] = from[x * bytes + byte];
	for (size_t bit = 0; depth % 8 != 0 && bit < width * depth; bit++) {
		size_t place = (bit / depth * channels + plane) * depth + bit % depth;
		int mask = 0x80 >> place % 8;

		to[place / 8] &= ~mask;
		to[place / 8] |= from[bit / 8] << bit % 8 & 0x80 ? mask : 0;
	}
}

/* Copies rows of one plane of a block to their place in the band. */
static void place_piece(const struct decoder *decoder, int x, int plane, int rows)
{
	const struct tiff_state *state = decoder->state;
	const struct tiff_samples *samples = &state->samples;
	size_t from_pitch = tiff_row_bytes(samples, state->block.width, state->planes);
	size_t to_pitch = tiff_row_bytes(samples, decoder->size.width, 1);
	int width = int_min(state->block.width, decoder->size.width - x);

	for (size_t y = 0; y < (size_t)rows; y++) {
		const uint8_t *from = state->piece + y * from_pitch;
		uint8_t *to = state->band + y * to_pitch +
			      (size_t)x * samples->depth * samples->channels / 8;

		if (state->planes == 1)
			memcpy(to, from, tiff_row_bytes(samples, width, 1));
		else
			interleave(samples, plane, (size_t)width, from, to);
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
	size_t pitch = tiff_row_bytes(&state->samples, state->block.width, state->planes);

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

/* Reads the whole picture an extra time, unless it says that it is of the usual range. */
static bool find_range(const struct decoder *decoder, size_t pitch, int band_rows)
{
	struct tiff_state *state = decoder->state;
	struct tiff_survey survey = {0};
	double white = 0;

	if (state->samples.kind != TIFF_WIDE || decoder->profile ||
	    (libtiff.TIFFGetField(state->tiff, TIFFTAG_SMAXSAMPLEVALUE, &white) && white == 1))
		return true;
	for (int y = 0; y < decoder->size.height; y += band_rows) {
		int rows = int_min(band_rows, decoder->size.height - y);

		if (!read_band(decoder, y, rows))
			return report_failure(decoder, "its pixels are cut short or do not unpack");
		for (size_t i = 0; i < (size_t)rows; i++)
			tiff_survey_row(&survey, &state->samples, decoder->size.width,
					state->band + i * pitch);
	}
	tiff_samples_fit(&state->samples, &survey);
	return true;
}

static bool decode_tiff(struct decoder *decoder)
{
	struct tiff_state *state = decoder->state;
	size_t pitch = tiff_row_bytes(&state->samples, decoder->size.width, 1);
	int band_rows =
		state->method == BY_ROWS ? 1 : int_min(state->block.height, decoder->size.height);

	if (state->method == BY_ROWS && (size_t)libtiff.TIFFScanlineSize(state->tiff) != pitch)
		return decoder_unsupported(decoder, "this kind of colour");
	state->band = calloc(pitch, (size_t)band_rows);
	if (!state->band)
		return decoder_too_large(decoder);
	if (!find_range(decoder, pitch, band_rows))
		return false;
	state->spare = memory_create(sample_row_bytes(&decoder->layout, decoder->size.width), 1);
	decoder_start(decoder, decoder->size, 1);
	for (int y = 0; y < decoder->size.height; y += band_rows) {
		int rows = int_min(band_rows, decoder->size.height - y);

		if (!read_band(decoder, y, rows))
			return report_failure(decoder, "its pixels are cut short or do not unpack");
		for (size_t i = 0; i < (size_t)rows; i++)
			decoder_add_row(decoder, tiff_samples_convert(
							 &state->samples, &decoder->layout,
							 decoder->size.width,
							 state->band + i * pitch, state->spare));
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
	free(state->spare);
}

const struct format tiff_format = {
	.name = "TIFF",
	.recognise = recognise,
	.state_size = sizeof(struct tiff_state),
	.open = open_tiff,
	.decode = decode_tiff,
	.close = close_tiff,
};
