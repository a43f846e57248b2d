#include "media/formats/tiff_samples.h"

#include "media/vector.h"

#include <math.h>
#include <tiff.h>

static uint32_t max_sample(const struct tiff_samples *samples)
{
	return (1U << samples->depth) - 1;
}

static void rewrite_as(struct tiff_samples *samples, int kind, struct sample_layout *layout)
{
	bool has_levels = kind == TIFF_LEVELS || kind == TIFF_WIDE;

	samples->kind = kind;
	layout->depth = has_levels ? 16 : 8;
	layout->channels = (has_levels ? samples->colours : 3) + (layout->alpha != ALPHA_NONE);
}

void tiff_samples_as_levels(struct tiff_samples *samples, struct sample_layout *layout)
{
	int depth = samples->depth;

	layout->depth = depth;
	layout->channels = samples->channels;
	if (depth == 8 || depth == 16 || (samples->channels == 1 && 8 % depth == 0))
		return;
	samples->codings[0] =
		(struct tiff_coding){.scale = UINT16_MAX / (float)max_sample(samples)};
	rewrite_as(samples, TIFF_LEVELS, layout);
}

/* Flipping the top bit of a signed sample adds half of its range. */
void tiff_samples_as_signed(struct tiff_samples *samples, double black, double white,
			    struct sample_layout *layout)
{
	uint32_t half = 1U << (samples->depth - 1);

	if (!(black >= -(double)half && white < half && black + 1 <= white)) {
		black = -(double)half;
		white = half - 1;
	}

	double scale = UINT16_MAX / (white - black);

	samples->codings[0] = (struct tiff_coding){
		.flip = half, .scale = (float)scale, .offset = (float)(-(half + black) * scale)};
	rewrite_as(samples, TIFF_LEVELS, layout);
}

static void set_range(struct tiff_samples *samples, double black, double white)
{
	double scale = UINT16_MAX / (white - black);

	samples->codings[0] =
		(struct tiff_coding){.scale = (float)scale, .offset = (float)(-black * scale)};
}

bool tiff_samples_as_wide(struct tiff_samples *samples, int format, struct sample_layout *layout)
{
	int depth = samples->depth;

	samples->format = format;
	if (format == SAMPLEFORMAT_IEEEFP)
		set_range(samples, 0, 1);
	else
		set_range(samples, 0, format == SAMPLEFORMAT_INT ? INT32_MAX : UINT32_MAX);
	rewrite_as(samples, TIFF_WIDE, layout);
	return depth == 32 ||
	       (format == SAMPLEFORMAT_IEEEFP && (depth == 16 || depth == 24 || depth == 64));
}

/* Widens a float of 16 or 24 bits. Its exponent is moved into place, and then given its bias. */
static float short_float(uint32_t bits, int depth)
{
	int fraction_bits = depth == 16 ? 10 : 16;
	uint32_t sign = 1U << (depth - 1);
	union {
		uint32_t bits;
		float value;
	} wide = {.bits = (bits & sign) << (32 - depth) | (bits & (sign - 1))
								  << (23 - fraction_bits)};

	return wide.value * (depth == 16 ? 0x1p112F : 0x1p64F);
}

/* libtiff gives these in the CPU's order. */
static inline float wide_at(const struct tiff_samples *samples, const uint8_t *row, size_t index)
{
	union {
		uint32_t natural;
		int32_t whole;
		float single;
		double twice;
	} sample = {.natural = 0};

	if (samples->depth == 64) {
		memcpy(&sample, row + 8 * index, 8);
		return (float)sample.twice;
	}
	if (samples->depth < 32) {
		memcpy(&sample, row + index * (size_t)samples->depth / 8,
		       samples->depth == 16 ? 2 : 3);
		return short_float(sample.natural, samples->depth);
	}
	memcpy(&sample, row + 4 * index, 4);
	if (samples->format == SAMPLEFORMAT_IEEEFP)
		return sample.single;
	return samples->format == SAMPLEFORMAT_INT ? (float)sample.whole : (float)sample.natural;
}

/* Maps mark a place with no data by NaN, or by the lowest number that there is. */
void tiff_survey_row(struct tiff_survey *survey, const struct tiff_samples *samples, int width,
		     const uint8_t *row)
{
	struct tiff_survey own = *survey;

	for (size_t x = 0; x < (size_t)width; x++) {
		for (size_t i = 0; i < (size_t)samples->colours; i++) {
			double value = wide_at(samples, row, x * samples->channels + i);

			if (!(fabs(value) < 1e30))
				continue;
			own.least = MIN(own.least, value);
			own.most = MAX(own.most, value);
			own.sum += fabs(value);
			own.count++;
		}
	}
	*survey = own;
}

/* A photograph's highlights may be far above 1, so its mean is what tells it. */
void tiff_samples_fit(struct tiff_samples *samples, const struct tiff_survey *survey)
{
	bool is_usual = samples->format == SAMPLEFORMAT_IEEEFP
				? survey->sum <= (double)survey->count
				: survey->most > 1 << 24;

	if (!is_usual)
		set_range(samples, survey->least, MAX(survey->most, survey->least < 0 ? 0 : 255));
}

static void palette_colour(const struct tiff_samples *samples, uint32_t index, uint8_t *rgb)
{
	for (int i = 0; i < 3; i++)
		rgb[i] = (uint8_t)(samples->palette[i][index] >> samples->palette_shift);
}

void tiff_samples_as_palette(struct tiff_samples *samples, struct sample_layout *layout)
{
	/* Old programs wrote 8 bits where the standard asks for 16. */
	for (uint32_t i = 0; i <= max_sample(samples); i++)
		if ((samples->palette[0][i] | samples->palette[1][i] | samples->palette[2][i]) >> 8)
			samples->palette_shift = 8;
	if (samples->channels > 1 || 8 % samples->depth != 0) {
		rewrite_as(samples, TIFF_PALETTE, layout);
		return;
	}
	for (uint32_t i = 0; i <= max_sample(samples); i++) {
		uint8_t rgb[3];

		palette_colour(samples, i, rgb);
		layout->palette[i] = 0xff000000 | (uint32_t)(rgb[0] << 16 | rgb[1] << 8 | rgb[2]);
	}
	layout->indexed = true;
	layout->depth = samples->depth;
	layout->channels = 1;
}

/* RFC 2301's ranges, unless the file gives its own. */
static void code_itu_lab(struct tiff_samples *samples, const float *ranges)
{
	float top = (float)max_sample(samples);

	samples->codings[0] = (struct tiff_coding){.flip = 0, .scale = 100 / top, .offset = 0};
	samples->codings[1] = (struct tiff_coding){
		.flip = 0, .scale = 170 / top, .offset = -85 * (top + 1) / top};
	samples->codings[2] = (struct tiff_coding){
		.flip = 0, .scale = 200 / top, .offset = -75 * (top + 1) / top};
	for (ptrdiff_t i = 0; ranges && i < samples->colours; i++)
		samples->codings[i] =
			(struct tiff_coding){.flip = 0,
					     .scale = (ranges[2 * i + 1] - ranges[2 * i]) / top,
					     .offset = ranges[2 * i]};
}

void tiff_samples_as_lab(struct tiff_samples *samples, int photometric, const float *ranges,
			 struct chromaticity white, struct sample_layout *layout)
{
	/* CIELab's a and b are signed. ICCLab's are offset, and its 16-bit L ends at 0xff00. */
	bool is_icc = photometric == PHOTOMETRIC_ICCLAB;
	float step = 256 / (float)(1 << samples->depth);
	float lightness = is_icc ? step / 255 : 1 / (float)max_sample(samples);

	samples->codings[0] = (struct tiff_coding){.scale = 100 * lightness};
	samples->codings[1] = samples->codings[2] = (struct tiff_coding){
		.flip = is_icc ? 0 : 1U << (samples->depth - 1), .scale = step, .offset = -128};
	if (photometric == PHOTOMETRIC_ITULAB)
		code_itu_lab(samples, ranges);
	lab_init(&samples->lab, white);
	if (layout->alpha != ALPHA_NONE)
		layout->alpha = ALPHA_STRAIGHT;
	rewrite_as(samples, TIFF_LAB, layout);
}

/* libtiff gives 16-bit samples in the CPU's order, and packs other depths from the top bit. */
static uint32_t sample_at(const uint8_t *row, size_t index, int depth)
{
	size_t end = (index + 1) * (size_t)depth;
	uint32_t bits = 0;
	uint16_t wide;

	if (depth == 8)
		return row[index];
	if (depth == 16) {
		memcpy(&wide, row + 2 * index, sizeof wide);
		return wide;
	}
	for (size_t byte = (end - (size_t)depth) / 8; byte < (end + 7) / 8; byte++)
		bits = bits << 8 | row[byte];
	return bits >> (-end & 7) & ((1U << depth) - 1);
}

static float decode(struct tiff_coding coding, uint32_t sample)
{
	return (float)(sample ^ coding.flip) * coding.scale + coding.offset;
}

static void convert_levels(const struct tiff_samples *samples, int kept, int width,
			   const uint8_t *row, uint8_t *to)
{
	for (size_t x = 0; x < (size_t)width; x++) {
		for (size_t i = 0; i < (size_t)kept; i++) {
			uint32_t sample = sample_at(row, x * samples->channels + i, samples->depth);
			float level = decode(samples->codings[0], sample) + 0.5F;
			int wide = (int)CLAMP(level, 0, UINT16_MAX);

			*to++ = (uint8_t)(wide >> 8);
			*to++ = (uint8_t)wide;
		}
	}
}

static void convert_wide(const struct tiff_samples *samples, int kept, int width,
			 const uint8_t *row, uint8_t *to)
{
	const struct tiff_samples own = {.depth = samples->depth, .format = samples->format};
	const struct tiff_coding coding = samples->codings[0];
	size_t channels = (size_t)samples->channels;

	for (size_t x = 0; x < (size_t)width; x++) {
		for (size_t i = 0; i < (size_t)kept; i++) {
			float level = wide_at(&own, row, x * channels + i) * coding.scale +
				      coding.offset + 0.5F;
			int wide = level > 0 ? (int)MIN(level, UINT16_MAX) : 0;

			*to++ = (uint8_t)(wide >> 8);
			*to++ = (uint8_t)wide;
		}
	}
}

static void lab_colour(const struct tiff_samples *samples, const uint8_t *row, size_t first,
		       uint8_t *rgb)
{
	float values[3] = {0};

	for (int i = 0; i < samples->colours; i++)
		values[i] = decode(samples->codings[i], sample_at(row, first + i, samples->depth));
	lab_to_srgb(&samples->lab, values, rgb);
}

static void convert_colours(const struct tiff_samples *samples, int kept, int width,
			    const uint8_t *row, uint8_t *to)
{
	uint32_t top = max_sample(samples);

	for (size_t x = 0; x < (size_t)width; x++, to += kept) {
		size_t first = x * samples->channels;

		if (samples->kind == TIFF_LAB)
			lab_colour(samples, row, first, to);
		else
			palette_colour(samples, sample_at(row, first, samples->depth), to);
		if (kept > 3) {
			uint32_t alpha = sample_at(row, first + samples->colours, samples->depth);

			to[3] = (uint8_t)((alpha * 255 + top / 2) / top);
		}
	}
}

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

const uint8_t *tiff_samples_convert(const struct tiff_samples *samples,
				    const struct sample_layout *layout, int width, uint8_t *row,
				    uint8_t *spare)
{
	if (samples->kind == TIFF_USUAL) {
		if (samples->depth == 16)
			put_high_bytes_first(row, sample_row_bytes(layout, width));
		return row;
	}
	if (samples->kind == TIFF_LEVELS)
		convert_levels(samples, layout->channels, width, row, spare);
	else if (samples->kind == TIFF_WIDE)
		convert_wide(samples, layout->channels, width, row, spare);
	else
		convert_colours(samples, layout->channels, width, row, spare);
	return spare;
}
