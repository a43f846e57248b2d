#include "media/samples.h"

#include "base/memory.h"
#include "media/vector.h"

#include <stdlib.h>

#define OPAQUE 0xff000000U

struct samples {
	struct sample_layout layout;
	const struct colour *colour;
	int width;
	int colours;       /* channels before the alpha */
	uint8_t *narrowed; /* a row of 16 bits, as 8 */
	/* A block of 16 bytes is transparent if it equals `blank` in the bits of `mask`. With a
	 * zero mask, rows are not searched for transparent blocks. */
	uint8_t mask[16], blank[16];
};

static bool has_alpha_channel(const struct sample_layout *layout)
{
	return layout->alpha == ALPHA_STRAIGHT || layout->alpha == ALPHA_PREMULTIPLIED;
}

static void make_grey_palette(struct sample_layout *layout)
{
	uint32_t top = (1U << layout->depth) - 1;

	for (uint32_t i = 0; i <= top; i++)
		layout->palette[i] =
			OPAQUE | (layout->inverted ? top - i : i) * 255 / top * 0x010101;
	if (layout->alpha == ALPHA_KEYED)
		layout->palette[layout->key[0]] = 0;
	layout->indexed = true;
}

static void describe_blank(struct samples *samples)
{
	const struct sample_layout *layout = &samples->layout;
	int size = layout->depth / 8;
	int top = (1 << layout->depth) - 1;

	if (has_alpha_channel(layout) && 16 % (size * layout->channels) == 0)
		for (int i = 0; i < 16; i++)
			samples->mask[i] =
				i / size % layout->channels == samples->colours ? 255 : 0;
	for (int i = top; layout->indexed && layout->alpha == ALPHA_KEYED && i >= 0; i--) {
		if (!layout->palette[i]) {
			memset(samples->mask, 255, sizeof samples->mask);
			memset(samples->blank, i * (255 / top), sizeof samples->blank);
		}
	}
}

struct samples *samples_create(const struct sample_layout *layout, int width,
			       const struct colour *colour)
{
	static const int colours[] = {[COLOUR_GREY] = 1, [COLOUR_RGB] = 3, [COLOUR_CMYK] = 4};
	struct samples *samples = memory_create(1, sizeof *samples);

	*samples = (struct samples){.layout = *layout,
				    .colour = colour,
				    .width = width,
				    .colours = colours[layout->model]};
	if (layout->depth == 16)
		samples->narrowed = memory_create((size_t)width, (size_t)layout->channels);
	else if (layout->channels == 1 && !layout->indexed)
		make_grey_palette(&samples->layout);
	describe_blank(samples);
	return samples;
}

void samples_destroy(struct samples *samples)
{
	if (samples)
		free(samples->narrowed);
	free(samples);
}

/* The bytes of a row that remain once blank blocks are taken from both ends. */
static struct span painted_bytes(const uint8_t *row, int length, u8x16 mask, u8x16 blank)
{
	enum { BLOCK = 16, STRIDE = 4 * BLOCK };
	struct span span = {0, length};

#define PAINT_AT(offset) ((vector_load(row + (offset)) ^ blank) & mask)
#define PAINT_FROM(at) \
	(PAINT_AT(at) | PAINT_AT((at) + 16) | PAINT_AT((at) + 32) | PAINT_AT((at) + 48))
	while (span_width(span) >= STRIDE && vector_is_zero(PAINT_FROM(span.x1 - STRIDE)))
		span.x1 -= STRIDE;
	while (span_width(span) >= BLOCK && vector_is_zero(PAINT_AT(span.x1 - BLOCK)))
		span.x1 -= BLOCK;
	while (span_width(span) >= STRIDE && vector_is_zero(PAINT_FROM(span.x0)))
		span.x0 += STRIDE;
	while (span_width(span) >= BLOCK && vector_is_zero(PAINT_AT(span.x0)))
		span.x0 += BLOCK;
	if (span_width(span) < BLOCK && span.x0 + BLOCK <= length &&
	    vector_is_zero(PAINT_AT(span.x0)))
		return (struct span){0};
	return span;
#undef PAINT_FROM
#undef PAINT_AT
}

struct span samples_painted_span(const struct samples *samples, const uint8_t *row)
{
	int bits = samples->layout.depth * samples->layout.channels;
	u8x16 mask = vector_load(samples->mask);

	if (vector_is_zero(mask))
		return (struct span){0, samples->width};

	struct span bytes =
		painted_bytes(row, (int)sample_row_bytes(&samples->layout, samples->width), mask,
			      vector_load(samples->blank));

	if (span_is_empty(bytes))
		return (struct span){0};
	return (struct span){bytes.x0 * 8 / bits, int_min(bytes.x1 * 8 / bits, samples->width)};
}

static void convert_indexed(const struct sample_layout *layout, const uint8_t *row,
			    struct span span, uint32_t *to)
{
	int depth = layout->depth;

	if (depth == 8) {
#pragma GCC unroll 4
		for (ptrdiff_t x = span.x0; x < span.x1; x++)
			*to++ = layout->palette[row[x]];
		return;
	}
	for (int bit = span.x0 * depth; bit < span.x1 * depth; bit += depth)
		*to++ = layout->palette[(uint8_t)(row[bit / 8] << bit % 8) >> (8 - depth)];
}

static void narrow(const struct samples *samples, const uint8_t *from, int count)
{
	const uint8_t *table = colour_narrowing(samples->colour);
	uint8_t *to = samples->narrowed;
	int channels = samples->layout.channels;
	ptrdiff_t total = (ptrdiff_t)count * channels;
	ptrdiff_t i = 0;

	/* Dividing by 257, to nearest, changes the high byte by at most one. */
	for (; i + 8 <= total; i += 8) {
		u16x8 swapped = (u16x8)vector_load(from + 2 * i);
		i16x8 high = (i16x8)(swapped & 255);
		i16x8 rest = (i16x8)(swapped >> 8) - high;

		high += (rest < -128) - (rest > 128);
		vector_store_half(to + i, vector_to_bytes(high, high));
	}
	for (; i < total; i++)
		to[i] = (uint8_t)(((from[2 * i] << 8 | from[2 * i + 1]) + 128) / 257);
	for (ptrdiff_t pixel = 0; table && pixel < total; pixel += channels)
		for (i = pixel; i < pixel + samples->colours; i++)
			to[i] = table[(from[2 * i] << 8 | from[2 * i + 1]) >>
				      (16 - COLOUR_NARROWING_BITS)];
}

static u16x8 divide_by_255(u16x8 products)
{
	products += 128;
	return (products + (products >> 8)) >> 8;
}

/* The fast path for 8-bit RGBA, four pixels at a time. Returns how many it converted. */
static int convert_rgba(const uint8_t *from, int count, uint32_t *to)
{
	for (ptrdiff_t x = 0; x + 4 <= count; x += 4) {
		u32x4 rgba = (u32x4)vector_load(from + 4 * x);
		u16x8 alpha = (u16x8)(rgba >> 24 | rgba >> 24 << 16);
		u16x8 blue_red = (u16x8)(rgba >> 16 | rgba << 16) & 255;
		u16x8 green_full = (u16x8)(rgba | OPAQUE) >> 8;

		vector_store(to + x, (u8x16)(divide_by_255(blue_red * alpha) |
					     divide_by_255(green_full * alpha) << 8));
	}
	return count & ~3;
}

static uint32_t load_word(const uint8_t *from)
{
	uint32_t word;

	memcpy(&word, from, sizeof word);
	return word;
}

static void convert_colours(const struct samples *samples, const uint8_t *from, int count,
			    uint32_t *to)
{
	ptrdiff_t step = samples->layout.channels;
	uint32_t flip = samples->layout.inverted ? ~0U : 0;

	switch (samples->layout.model) {
	case COLOUR_GREY:
		for (int x = 0; x < count; x++, from += step)
			to[x] = OPAQUE | ((*from * 0x010101U) ^ flip);
		break;
	case COLOUR_RGB:
		/* A 32-bit load overlaps the next pixel, so the last pixel is read bytewise. */
#pragma GCC unroll 4
		for (ptrdiff_t x = 0; x < count - 1; x++, from += step)
			to[x] = OPAQUE | __builtin_bswap32(load_word(from)) >> 8;
		to[count - 1] = OPAQUE | (uint32_t)(from[0] << 16 | from[1] << 8 | from[2]);
		break;
	case COLOUR_CMYK:
		for (int x = 0; x < count; x++, from += step)
			to[x] = load_word(from) ^ flip;
		colour_convert_cmyk(samples->colour, to, count);
		break;
	}
}

static uint32_t cap_at_alpha(uint32_t pixel, uint32_t alpha)
{
	uint32_t capped = alpha << 24;

	for (int shift = 0; shift < 24; shift += 8)
		capped |= MIN(pixel >> shift & 255, alpha) << shift;
	return capped;
}

static void apply_alpha(const struct samples *samples, const uint8_t *from, int count, uint32_t *to)
{
	/* Premultiplied CMYK does not convert to premultiplied RGB, so it is multiplied again. */
	bool multiply =
		samples->layout.alpha == ALPHA_STRAIGHT || samples->layout.model == COLOUR_CMYK;

	for (ptrdiff_t x = 0; x < count; x++) {
		uint32_t alpha = from[x * samples->layout.channels + samples->colours];

		if (alpha != 255)
			to[x] = multiply ? pixel_scale(to[x], alpha) : cap_at_alpha(to[x], alpha);
	}
}

static void convert_bytes(const struct samples *samples, const uint8_t *from, int count,
			  uint32_t *to)
{
	const struct sample_layout *layout = &samples->layout;
	bool rgba = layout->model == COLOUR_RGB && layout->channels == 4 &&
		    layout->alpha == ALPHA_STRAIGHT;
	ptrdiff_t done = rgba ? convert_rgba(from, count, to) : 0;

	if (done == count)
		return;
	convert_colours(samples, from + 4 * done, count - done, to + done);
	if (has_alpha_channel(layout))
		apply_alpha(samples, from + 4 * done, count - done, to + done);
}

void samples_convert(struct samples *samples, const uint8_t *row, struct span span, uint32_t *to)
{
	const struct sample_layout *layout = &samples->layout;
	size_t size = sample_row_bytes(layout, 1);
	const uint8_t *from = row + sample_row_bytes(layout, span.x0);
	int count = span_width(span);

	if (layout->indexed) {
		convert_indexed(layout, row, span, to);
		return;
	}
	if (samples->narrowed)
		narrow(samples, from, count);
	convert_bytes(samples, samples->narrowed ? samples->narrowed : from, count, to);
	for (int x = 0; layout->alpha == ALPHA_KEYED && x < count; x++, from += size)
		if (*from == *layout->key && !memcmp(from, layout->key, size))
			to[x] = 0;
}
