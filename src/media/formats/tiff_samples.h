/* Converts TIFF samples to a layout that samples.h accepts. The usual kinds pass through; the rest
 * (Lab, signed, floating-point, odd depths, palettes with alpha) are rewritten. */
#pragma once

#include "media/lab.h"
#include "media/samples.h"

/* From a sample to what it stands for: (sample ^ flip) * scale + offset. */
struct tiff_coding {
	uint32_t flip;
	float scale, offset;
};

struct tiff_samples {
	int depth, channels; /* as stored: 1 to 64 bits, and any extra channels included */
	int colours;         /* the channels before the extra ones */
	enum { TIFF_USUAL, TIFF_LEVELS, TIFF_PALETTE, TIFF_LAB, TIFF_WIDE } kind;
	int format;                    /* libtiff's SAMPLEFORMAT, for wide samples */
	struct tiff_coding codings[3]; /* one for each Lab channel; levels use only the first */
	const uint16_t *palette[3];    /* borrowed from libtiff */
	int palette_shift;             /* down to 8 bits */
	struct lab lab;
};

static inline size_t tiff_row_bytes(const struct tiff_samples *samples, int width, int planes)
{
	return ((size_t)width * (size_t)(samples->depth * samples->channels / planes) + 7) / 8;
}

/* These choose the kind, and bring `layout` into line with the rows that tiff_samples_convert will
 * give. Beforehand, set the first three fields, and the layout's model and alpha. */
void tiff_samples_as_levels(struct tiff_samples *samples, struct sample_layout *layout);
void tiff_samples_as_signed(struct tiff_samples *samples, double black, double white,
			    struct sample_layout *layout);
/* Floating-point numbers, from 0 to 1, or integers of 32 bits. False for any other depth. */
bool tiff_samples_as_wide(struct tiff_samples *samples, int format, struct sample_layout *layout);
void tiff_samples_as_palette(struct tiff_samples *samples, struct sample_layout *layout);

/* `ranges` has the least and the most of L, a and b for ITU's encoding, or is NULL. */
void tiff_samples_as_lab(struct tiff_samples *samples, int photometric, const float *ranges,
			 struct chromaticity white, struct sample_layout *layout);

/* Wide samples with no profile may be measurements on any scale, which only they can show. */
struct tiff_survey {
	double least, most, sum;
	int64_t count;
};

void tiff_survey_row(struct tiff_survey *survey, const struct tiff_samples *samples, int width,
		     const uint8_t *row);
void tiff_samples_fit(struct tiff_samples *samples, const struct tiff_survey *survey);

/* From a row as libtiff gives it to one in `layout`. Returns `row`, changed, or else `spare`. */
const uint8_t *tiff_samples_convert(const struct tiff_samples *samples,
				    const struct sample_layout *layout, int width, uint8_t *row,
				    uint8_t *spare);
