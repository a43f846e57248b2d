#include "media/colour_space.h"

#include "base/memory.h"

#include <math.h>
#include <pthread.h>

/* clang-format off */
#define D65 {0.3127, 0.3290}
#define ILLUMINANT_C {0.310, 0.316}
#define BT709 {D65, {0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}}
/* clang-format on */

const struct colour_space srgb_space = {.gamut = BT709};
const struct colour_space adobe_rgb_space = {
	.gamut = {.white = D65,
		  .red = {0.640, 0.330},
		  .green = {0.210, 0.710},
		  .blue = {0.150, 0.060}},
	.transfer = {.kind = TRANSFER_POWER, .exponent = 563.0 / 256}};

static bool gamut_from_code(int code, struct gamut *gamut)
{
	/* Indexed by H.273 code. Each row is white, red, green and blue. */
	static const struct gamut gamuts[] = {
		[1] = BT709,
		[4] = {ILLUMINANT_C, {0.670, 0.330}, {0.210, 0.710}, {0.140, 0.080}},
		[5] = {D65, {0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}},
		[6] = {D65, {0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}},
		[7] = {D65, {0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}},
		[8] = {ILLUMINANT_C, {0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}},
		[9] = {D65, {0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}},
		[11] = {{0.314, 0.351}, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}},
		[12] = {D65, {0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}},
		[22] = {D65, {0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}},
	};
	bool known = code >= 0 && code < COUNT_OF(gamuts) && gamuts[code].white.y > 0;

	*gamut = known ? gamuts[code] : srgb_space.gamut;
	return known;
}

/* Cameras and phones label stills with the curves of video (1, 6, 14, 15), and mean sRGB's. */
static bool transfer_from_code(int code, struct transfer *transfer)
{
	static const struct {
		int code;
		struct transfer transfer;
	} transfers[] = {
		{.code = 1, .transfer = {.kind = TRANSFER_SRGB}},
		{.code = 4, .transfer = {.kind = TRANSFER_POWER, .exponent = 2.2}},
		{.code = 5, .transfer = {.kind = TRANSFER_POWER, .exponent = 2.8}},
		{.code = 6, .transfer = {.kind = TRANSFER_SRGB}},
		{.code = 8, .transfer = {.kind = TRANSFER_POWER, .exponent = 1}},
		{.code = 13, .transfer = {.kind = TRANSFER_SRGB}},
		{.code = 14, .transfer = {.kind = TRANSFER_SRGB}},
		{.code = 15, .transfer = {.kind = TRANSFER_SRGB}},
		{.code = 16, .transfer = {.kind = TRANSFER_PQ}},
		{.code = 18, .transfer = {.kind = TRANSFER_HLG}},
		{.code = 17, .transfer = {.kind = TRANSFER_POWER, .exponent = 2.6}},
	};

	*transfer = srgb_space.transfer;
	for (int i = 0; i < COUNT_OF(transfers); i++) {
		if (transfers[i].code == code) {
			*transfer = transfers[i].transfer;
			return true;
		}
	}
	return false;
}

bool colour_space_from_codes(int primaries, int transfer, struct colour_space *space)
{
	bool known = gamut_from_code(primaries, &space->gamut);

	return transfer_from_code(transfer, &space->transfer) && known;
}

bool white_is_plausible(struct chromaticity white)
{
	return white.x > 0.2 && white.x < 0.5 && white.y > 0.2 && white.y < 0.45;
}

static double cross_product(struct chromaticity a, struct chromaticity b, struct chromaticity c)
{
	return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/* The white lies within the three primaries, whichever way round they go. */
bool gamut_is_plausible(const struct gamut *gamut)
{
	double first = cross_product(gamut->red, gamut->green, gamut->white);

	return white_is_plausible(gamut->white) &&
	       first * cross_product(gamut->green, gamut->blue, gamut->white) > 0 &&
	       first * cross_product(gamut->blue, gamut->red, gamut->white) > 0;
}

static bool is_near(struct chromaticity a, struct chromaticity b)
{
	return fabs(a.x - b.x) < 0.002 && fabs(a.y - b.y) < 0.002;
}

bool colour_space_is_srgb(const struct colour_space *space)
{
	const struct gamut *own = &space->gamut, *usual = &srgb_space.gamut;
	const struct transfer *transfer = &space->transfer;

	return is_near(own->white, usual->white) && is_near(own->red, usual->red) &&
	       is_near(own->green, usual->green) && is_near(own->blue, usual->blue) &&
	       !transfer->narrow_range &&
	       (transfer->kind == TRANSFER_SRGB ||
		(transfer->kind == TRANSFER_POWER && fabs(transfer->exponent - 2.2) < 0.05));
}

/* ITU-R BT.2408 puts reference white at 203 cd/m². Highlights are compressed above a knee. */
static double tone_map(double nits)
{
	const double knee = 0.75;
	double light = nits / 203;
	double excess = (light - knee) / (1 - knee);

	return light <= knee ? light : knee + (1 - knee) * excess / (1 + excess);
}

/* The PQ and HLG formulas are from ITU-R BT.2100. */
static double pq_to_nits(double sample)
{
	double root = pow(sample, 1 / 78.84375);

	return 10000 *
	       pow(fmax(root - 0.8359375, 0) / (18.8515625 - 18.6875 * root), 1 / 0.1593017578125);
}

static double hlg_to_nits(double sample)
{
	double scene = sample <= 0.5 ? sample * sample / 3
				     : (exp((sample - 0.55991073) / 0.17883277) + 0.28466892) / 12;

	return 1000 * pow(scene, 1.2);
}

static double look_up(const struct transfer *transfer, double sample)
{
	double place = sample * (transfer->table_length - 1);
	int below = (int)fmin(place, transfer->table_length - 2);
	const uint16_t *pair = transfer->table + below;

	return (pair[0] + (pair[1] - pair[0]) * (place - below)) / UINT16_MAX;
}

double transfer_to_linear(const struct transfer *transfer, double sample)
{
	if (transfer->narrow_range)
		sample = fmin(fmax((sample * 255 - 16) / (235 - 16), 0), 1);
	switch (transfer->kind) {
	case TRANSFER_POWER:
		return pow(sample, transfer->exponent);
	case TRANSFER_TABLE:
		return look_up(transfer, sample);
	case TRANSFER_PQ:
		return tone_map(pq_to_nits(sample));
	case TRANSFER_HLG:
		return tone_map(hlg_to_nits(sample));
	default:
		return sample <= 0.04045 ? sample / 12.92 : pow((sample + 0.055) / 1.055, 2.4);
	}
}

static uint8_t levels[1 << LINEAR_BITS];

static void fill_levels(void)
{
	int filled = 0;

	for (int level = 0; level < 256; level++) {
		double limit = transfer_to_linear(&srgb_space.transfer, (level + 0.5) / 255);

		while (filled < COUNT_OF(levels) && filled < limit * (COUNT_OF(levels) - 1))
			levels[filled++] = (uint8_t)level;
	}
}

const uint8_t *srgb_levels(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, fill_levels);
	return levels;
}
