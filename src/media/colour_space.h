/* Colour spaces that a file describes by primaries and a transfer function, not an ICC profile. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

struct chromaticity {
	double x, y;
};

struct gamut {
	struct chromaticity white, red, green, blue;
};

/* A transfer function, from an encoded sample to linear light. */
struct transfer {
	enum { TRANSFER_SRGB, TRANSFER_POWER, TRANSFER_TABLE, TRANSFER_PQ, TRANSFER_HLG } kind;
	double exponent;
	const uint16_t *table; /* borrowed */
	int table_length;      /* at least 2 */
	bool narrow_range;     /* black is 16 and white 235, as in video */
};

struct colour_space {
	struct gamut gamut;
	struct transfer transfer;
};

extern const struct colour_space srgb_space, adobe_rgb_space;

/* From the code points of ITU-T H.273, which PNG and HEIC use. False if either is unknown or left
 * unspecified, and that half is then sRGB's. */
bool colour_space_from_codes(int primaries, int transfer, struct colour_space *space);

/* Whether a file's numbers can be believed: some programs write zeros. */
bool white_is_plausible(struct chromaticity white);
bool gamut_is_plausible(const struct gamut *gamut);

/* Whether it is one of the ways in which programs write sRGB, a plain gamma of 2.2 among them. */
bool colour_space_is_srgb(const struct colour_space *space);

/* Input and output run from 0 to 1. High dynamic range is tone-mapped into that range. */
double transfer_to_linear(const struct transfer *transfer, double sample);

/* A lookup table from linear light, in LINEAR_BITS bits, to 8-bit sRGB. */
enum { LINEAR_BITS = 14 };
const uint8_t *srgb_levels(void);
