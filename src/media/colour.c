#include "media/colour.h"

#include "base/library.h"
#include "base/memory.h"

#include <lcms2.h>
#include <math.h>
#include <stdlib.h>

/* clang-format off */
#define LCMS_CALLS(X) \
	X(cmsOpenProfileFromMem) X(cmsCreate_sRGBProfile) X(cmsCloseProfile) X(cmsReadTag) \
	X(cmsWriteTag) X(cmsEvalToneCurveFloat) X(cmsCreateTransform) X(cmsDeleteTransform) \
	X(cmsDoTransform) X(cmsCreateRGBProfile) X(cmsSaveProfileToMem) \
	X(cmsCreateGrayProfile) X(cmsBuildTabulatedToneCurve16) X(cmsFreeToneCurve)
/* clang-format on */
LIBRARY(lcms, "liblcms2.so.2", "liblcms2-2", LCMS_CALLS);

/* Grey is read from the first byte of a pixel. Alpha is left as it is. */
static const cmsUInt32Number input_formats[] = {
	[COLOUR_RGB] = TYPE_BGRA_8,
	[COLOUR_GREY] = TYPE_GRAY_8 | EXTRA_SH(3),
	[COLOUR_CMYK] = TYPE_CMYK_8,
};

struct colour {
	GBytes *profile;
	enum colour_model model;
	bool deep;
	cmsHTRANSFORM transform; /* NULL if it would change nothing */
	uint8_t *narrowing;
};

static uint8_t *create_narrowing(const cmsToneCurve *curve)
{
	enum { COUNT = 1 << COLOUR_NARROWING_BITS, BRIGHTEST = (1 << LINEAR_BITS) - 1 };
	uint8_t *table = memory_create(COUNT, 1);
	const uint8_t *levels = srgb_levels();

	for (int i = 0; i < COUNT; i++) {
		float light = lcms.cmsEvalToneCurveFloat(curve, (float)i / (COUNT - 1));

		table[i] = levels[lroundf(fminf(fmaxf(light, 0), 1) * BRIGHTEST)];
	}
	return table;
}

/* Narrowing applies sRGB's curve, so the profile is then given that curve in place of its own. */
static void narrow_if_linear(struct colour *colour, cmsHPROFILE profile, cmsHPROFILE srgb)
{
	static const cmsTagSignature curves[] = {cmsSigRedTRCTag, cmsSigGreenTRCTag,
						 cmsSigBlueTRCTag, cmsSigGrayTRCTag};
	int first = colour->model == COLOUR_GREY ? 3 : 0;
	int end = colour->model == COLOUR_GREY ? 4 : 3;
	const cmsToneCurve *curve = lcms.cmsReadTag(profile, curves[first]);
	float middle = curve ? lcms.cmsEvalToneCurveFloat(curve, 0.5F) : 0;

	/* A sample of 0.5 is 0.21 in linear light for sRGB, and 0.29 for a gamma of 1.8. */
	if (!(middle > 0.3F))
		return;
	for (int i = first + 1; i < end; i++) {
		const cmsToneCurve *other = lcms.cmsReadTag(profile, curves[i]);

		if (!other || fabsf(lcms.cmsEvalToneCurveFloat(other, 0.5F) - middle) > 0.005F)
			return;
	}
	colour->narrowing = create_narrowing(curve);
	for (int i = first; i < end; i++)
		lcms.cmsWriteTag(profile, curves[i], lcms.cmsReadTag(srgb, cmsSigRedTRCTag));
}

/* Most embedded profiles are variants of sRGB, for which the transform can be skipped. */
static bool is_identity(cmsHTRANSFORM transform, enum colour_model model)
{
	static const uint32_t levels[] = {0, 16, 48, 128, 208, 255};
	enum { LEVELS = COUNT_OF(levels) };

	for (int i = 0; i < LEVELS * LEVELS * LEVELS; i++) {
		uint32_t blue = levels[i % LEVELS];
		uint32_t red_green = levels[i / LEVELS % LEVELS] << 8 | levels[i / LEVELS / LEVELS];
		uint32_t before = model == COLOUR_GREY ? blue * 0x010101 : red_green << 8 | blue;
		uint32_t after = 0;

		lcms.cmsDoTransform(transform, &before, &after, 1);
		/* Rounding errors in the profile are largest in channels that should be 0. */
		for (int shift = 0; shift < 24; shift += 8) {
			int was = (int)(before >> shift & 255);

			if (abs((int)(after >> shift & 255) - was) > (was ? 1 : 4))
				return false;
		}
	}
	return true;
}

static void create_transform(struct colour *colour)
{
	size_t length;
	const void *bytes = g_bytes_get_data(colour->profile, &length);
	cmsHPROFILE profile = lcms.cmsOpenProfileFromMem(bytes, (cmsUInt32Number)length);

	if (!profile)
		return;

	cmsHPROFILE srgb = lcms.cmsCreate_sRGBProfile();
	/* Grey is otherwise interpolated between 33 levels, which darkens the shadows. */
	cmsUInt32Number flags = colour->model == COLOUR_GREY ? cmsFLAGS_GRIDPOINTS(255U) : 0;

	if (colour->deep && colour->model != COLOUR_CMYK)
		narrow_if_linear(colour, profile, srgb);
	colour->transform = lcms.cmsCreateTransform(profile, input_formats[colour->model], srgb,
						    TYPE_BGRA_8, INTENT_PERCEPTUAL, flags);
	if (colour->transform && colour->model != COLOUR_CMYK &&
	    is_identity(colour->transform, colour->model)) {
		lcms.cmsDeleteTransform(colour->transform);
		colour->transform = NULL;
	}
	lcms.cmsCloseProfile(srgb);
	lcms.cmsCloseProfile(profile);
}

static void colour_clear(void *data)
{
	struct colour *colour = data;

	if (colour->transform)
		lcms.cmsDeleteTransform(colour->transform);
	free(colour->narrowing);
	g_bytes_unref(colour->profile);
}

void colour_release(struct colour *colour)
{
	if (colour)
		g_atomic_rc_box_release_full(colour, colour_clear);
}

/* The latest transform is cached: a scene's layers share one profile, and building a transform
 * takes longer than loading a layer. */
bool colour_acquire(GBytes *profile, enum colour_model model, bool deep, struct colour **colour,
		    struct error *error)
{
	static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
	static struct colour *latest;

	if (!library_load(&lcms_library, error))
		return false;
	pthread_mutex_lock(&lock);
	if (!latest || latest->model != model || latest->deep != deep ||
	    !g_bytes_equal(latest->profile, profile)) {
		colour_release(latest);
		latest = g_atomic_rc_box_new0(struct colour);
		*latest = (struct colour){
			.profile = g_bytes_ref(profile), .model = model, .deep = deep};
		create_transform(latest);
	}
	*colour = latest->transform || latest->narrowing ? g_atomic_rc_box_acquire(latest) : NULL;
	pthread_mutex_unlock(&lock);
	return true;
}

static cmsToneCurve *create_curve(const struct transfer *transfer)
{
	uint16_t lights[4 * 255 + 1]; /* every level of 8 bits has an entry of its own */

	for (int i = 0; i < COUNT_OF(lights); i++)
		lights[i] = (uint16_t)lround(
			UINT16_MAX * transfer_to_linear(transfer, i / (COUNT_OF(lights) - 1.0)));
	return lcms.cmsBuildTabulatedToneCurve16(NULL, COUNT_OF(lights), lights);
}

static cmsCIExyY to_xyy(struct chromaticity colour)
{
	return (cmsCIExyY){.x = colour.x, .y = colour.y, .Y = 1};
}

static cmsHPROFILE create_profile(const struct colour_space *space, enum colour_model model)
{
	const struct gamut *gamut = &space->gamut;
	cmsCIExyY white = to_xyy(gamut->white);
	cmsCIExyYTRIPLE primaries = {.Red = to_xyy(gamut->red),
				     .Green = to_xyy(gamut->green),
				     .Blue = to_xyy(gamut->blue)};
	cmsToneCurve *curve = create_curve(&space->transfer);
	cmsToneCurve *curves[] = {curve, curve, curve};

	if (!curve)
		return NULL;

	cmsHPROFILE made = model == COLOUR_GREY
				   ? lcms.cmsCreateGrayProfile(&white, curve)
				   : lcms.cmsCreateRGBProfile(&white, &primaries, curves);

	lcms.cmsFreeToneCurve(curve);
	return made;
}

bool colour_make_profile(const struct colour_space *space, enum colour_model model,
			 GBytes **profile, struct error *error)
{
	uint8_t bytes[8192];
	cmsUInt32Number length = sizeof bytes;

	if (model == COLOUR_CMYK || colour_space_is_srgb(space))
		return true;
	if (!library_load(&lcms_library, error))
		return false;

	cmsHPROFILE made = create_profile(space, model);

	if (made && lcms.cmsSaveProfileToMem(made, bytes, &length))
		*profile = g_bytes_new(bytes, length);
	if (made)
		lcms.cmsCloseProfile(made);
	return true;
}

const uint8_t *colour_narrowing(const struct colour *colour)
{
	return colour ? colour->narrowing : NULL;
}

void colour_convert_cmyk(const struct colour *colour, uint32_t *pixels, int count)
{
	if (colour)
		lcms.cmsDoTransform(colour->transform, pixels, pixels, (cmsUInt32Number)count);
	for (int x = 0; x < count; x++) {
		uint32_t paper = ~pixels[x];

		if (!colour)
			pixels[x] = pixel_scale(__builtin_bswap32(paper) >> 8, paper >> 24);
		pixels[x] |= 0xff000000;
	}
}

static bool is_partial(uint32_t pixel)
{
	return pixel_alpha(pixel) != 255;
}

static uint32_t unpremultiply(uint32_t pixel)
{
	uint32_t alpha = pixel_alpha(pixel);
	uint32_t straight = alpha << 24;

	for (int shift = 0; alpha && shift < 24; shift += 8)
		straight |= ((pixel >> shift & 255) * 255 + alpha / 2) / alpha << shift;
	return straight;
}

void colour_convert_bitmap(const struct colour *colour, struct bitmap *bitmap)
{
	if (!colour || !colour->transform || colour->model == COLOUR_CMYK)
		return;
	for (int y = 0; y < bitmap->size.height; y++) {
		uint32_t *row = bitmap_row(bitmap, y);
		int width = bitmap->size.width;

		for (int x = 0; x < width; x++)
			if (is_partial(row[x]))
				row[x] = unpremultiply(row[x]);
		lcms.cmsDoTransform(colour->transform, row, row, (cmsUInt32Number)width);
		for (int x = 0; x < width; x++)
			if (is_partial(row[x]))
				row[x] = pixel_scale(row[x] | 0xff000000, pixel_alpha(row[x]));
	}
}
