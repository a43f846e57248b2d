#include "media/formats/tiff_tags.h"

#include "base/library.h"

#define TAG_CALLS(X) X(TIFFGetField) X(TIFFGetFieldDefaulted) X(TIFFSetField)
LIBRARY(libtiff, "libtiff.so.6", "libtiff6", TAG_CALLS);

bool tiff_tags_load(struct error *error)
{
	return library_load(&libtiff_library, error);
}

int tiff_short(TIFF *tiff, uint32_t tag)
{
	uint16_t value = 0;

	libtiff.TIFFGetFieldDefaulted(tiff, tag, &value);
	return value;
}

int tiff_long(TIFF *tiff, uint32_t tag)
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
	const struct chromaticity d50 = {0.3457, 0.3585};
	uint16_t count = 0;
	const float *ranges = NULL;

	libtiff.TIFFGetField(tiff, TIFFTAG_DECODE, &count, &ranges);
	tiff_samples_as_lab(samples, photometric, count >= 2 * samples->colours ? ranges : NULL,
			    read_white(tiff, d50), layout);
}

static void read_levels(TIFF *tiff, struct tiff_samples *samples, struct sample_layout *layout)
{
	double black = 0, white = 0;

	if (samples->colours != 3)
		layout->model = samples->colours == 1 ? COLOUR_GREY : COLOUR_CMYK;
	if (tiff_short(tiff, TIFFTAG_SAMPLEFORMAT) != SAMPLEFORMAT_INT) {
		tiff_samples_as_levels(samples, layout);
		return;
	}
	if (libtiff.TIFFGetField(tiff, TIFFTAG_SMINSAMPLEVALUE, &black))
		libtiff.TIFFGetField(tiff, TIFFTAG_SMAXSAMPLEVALUE, &white);
	tiff_samples_as_signed(samples, black, white, layout);
}

bool tiff_read_layout(TIFF *tiff, struct tiff_samples *samples, struct sample_layout *layout)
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
	if (depth >= 8 &&
	    libtiff.TIFFGetField(tiff, TIFFTAG_TRANSFERFUNCTION, curves, curves + 1, curves + 2) &&
	    curves[0] && curves[0][(1 << depth) - 1] > UINT16_MAX / 2)
		space.transfer = (struct transfer){
			.kind = TRANSFER_TABLE, .table = curves[0], .table_length = 1 << depth};
	return space;
}

bool tiff_read_profile(TIFF *tiff, enum colour_model model, GBytes **profile, struct error *error)
{
	uint32_t length;
	void *embedded;

	if (libtiff.TIFFGetField(tiff, TIFFTAG_ICCPROFILE, &length, &embedded)) {
		*profile = g_bytes_new(embedded, length);
		return true;
	}

	struct colour_space space = read_space(tiff);

	return colour_describe(&space, model, profile, error);
}
