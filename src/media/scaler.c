#include "media/scaler.h"

#include "base/memory.h"
#include "media/canvas.h"
#include "media/filter.h"
#include "media/vector.h"

#include <stdlib.h>

enum {
	FRACTION_BITS = 6, /* kept between the two passes */
	BLOCK = 4,         /* pixels in a vector */
	/* Rows are averaged in groups until at least this much shrinking is left to the filter.
	 * That bounds the rows held, and cannot be seen in the result. */
	FILTERED_RATIO = 3,
};

struct scaler_row {
	uint32_t *pixels;
	struct span span;
};

struct scaler {
	struct size from;
	bool has_alpha;
	struct canvas *canvas;
	bool same_size; /* then rows go straight to the canvas, and nothing below is used */

	int group;                  /* source rows averaged into one */
	int received;               /* source rows so far */
	struct scaler_row incoming; /* the latest of a group */
	uint32_t *sums;             /* of the group's channels */
	struct span summed;

	struct filter across, down;
	int rows_in, rows_out;
	struct scaler_row *ring; /* the last down.taps rows */
	const uint32_t **window; /* those that make the next row, in order */
	int16_t *middle;         /* their weighted sum; zero between uses */
};

static int divide_up(int a, int b)
{
	return (a + b - 1) / b;
}

static struct size reduced_size(const struct scaler_source *source)
{
	return (struct size){divide_up(source->size.width, source->reduction),
			     divide_up(source->size.height, source->reduction)};
}

static enum filter_shape shape_for(const struct scaler_source *source, struct size to)
{
	struct size from = reduced_size(source);
	bool sharp = !source->has_alpha && to.width <= from.width && to.height <= from.height;

	return sharp ? FILTER_LANCZOS : FILTER_CUBIC;
}

static void prepare_filters(struct scaler *scaler, const struct scaler_source *source,
			    struct size to)
{
	struct size from = scaler->from;
	enum filter_shape shape = shape_for(source, to);

	scaler->group = int_max(from.height / to.height / FILTERED_RATIO, 1);
	filter_init(&scaler->across, shape, from.width,
		    (double)source->size.width / source->reduction, to.width);
	filter_init(&scaler->down, shape, divide_up(from.height, scaler->group),
		    (double)source->size.height / source->reduction / scaler->group, to.height);
}

static void prepare_rows(struct scaler *scaler)
{
	size_t padded = (size_t)scaler->from.width + BLOCK;

	scaler->ring = memory_create((size_t)scaler->down.taps, sizeof *scaler->ring);
	scaler->window = memory_create((size_t)scaler->down.taps, sizeof *scaler->window);
	for (int i = 0; i < scaler->down.taps; i++)
		scaler->ring[i].pixels = memory_create(padded, sizeof(uint32_t));
	scaler->middle = memory_create(padded + scaler->across.taps, 4 * sizeof *scaler->middle);
	if (scaler->group > 1) {
		scaler->incoming.pixels = memory_create(padded, sizeof(uint32_t));
		scaler->sums = memory_create(padded, 4 * sizeof *scaler->sums);
	}
}

struct scaler *scaler_create(const struct scaler_source *source,
			     const struct picture_request *request)
{
	struct scaler *scaler = memory_create(1, sizeof *scaler);

	scaler->from = reduced_size(source);
	scaler->has_alpha = source->has_alpha;
	scaler->canvas = canvas_create(request->size, request->trim);
	scaler->same_size = source->reduction == 1 && size_equal(source->size, request->size);
	if (!scaler->same_size) {
		prepare_filters(scaler, source, request->size);
		prepare_rows(scaler);
	}
	return scaler;
}

struct scaler *scaler_create_part(const struct scaler_source *source, struct size size,
				  struct rect part, struct rect *needed)
{
	struct scaler *scaler = memory_create(1, sizeof *scaler);
	struct size from = reduced_size(source);
	enum filter_shape shape = shape_for(source, size);
	struct span across = filter_init_part(&scaler->across, shape, from.width,
					      (double)source->size.width / source->reduction,
					      size.width, (struct span){part.x0, part.x1});
	struct span down = filter_init_part(&scaler->down, shape, from.height,
					    (double)source->size.height / source->reduction,
					    size.height, (struct span){part.y0, part.y1});

	*needed = (struct rect){across.x0, down.x0, across.x1, down.x1};
	scaler->from = rect_size(*needed);
	scaler->has_alpha = source->has_alpha;
	scaler->canvas = canvas_create(rect_size(part), false);
	scaler->group = 1;
	prepare_rows(scaler);
	return scaler;
}

void scaler_destroy(struct scaler *scaler)
{
	if (!scaler)
		return;
	for (int i = 0; i < scaler->down.taps; i++)
		free(scaler->ring[i].pixels);
	free(scaler->ring);
	free(scaler->window);
	free(scaler->middle);
	free(scaler->incoming.pixels);
	free(scaler->sums);
	filter_finish(&scaler->across);
	filter_finish(&scaler->down);
	canvas_destroy(scaler->canvas);
	free(scaler);
}

static void filter_down(const uint32_t *const *rows, const int16_t *weights, int taps,
			struct span span, int16_t *middle)
{
	enum { SHIFT = FILTER_BITS - FRACTION_BITS };
	const i32x4 half = (i32x4){0} + (1 << (SHIFT - 1));

	for (ptrdiff_t x = span.x0; x < span.x1; x += BLOCK) {
		i32x4 p0 = half, p1 = half, p2 = half, p3 = half;

		for (ptrdiff_t k = 0; k < taps; k += 2) {
			u8x16 a = vector_load(rows[k] + x);
			u8x16 b = vector_load(rows[k + 1] + x);
			i16x8 a_low = vector_widen_low(a), a_high = vector_widen_high(a);
			i16x8 b_low = vector_widen_low(b), b_high = vector_widen_high(b);

			p0 = vector_weigh_low(p0, a_low, b_low, weights + k);
			p1 = vector_weigh_high(p1, a_low, b_low, weights + k);
			p2 = vector_weigh_low(p2, a_high, b_high, weights + k);
			p3 = vector_weigh_high(p3, a_high, b_high, weights + k);
		}
		vector_store(middle + 4 * x, (u8x16)vector_to_words(p0 >> SHIFT, p1 >> SHIFT));
		vector_store(middle + 4 * x + 8, (u8x16)vector_to_words(p2 >> SHIFT, p3 >> SHIFT));
	}
}

static inline i32x4 weigh_across(const int16_t *pixels, const int16_t *weights, ptrdiff_t taps)
{
	enum { SHIFT = FILTER_BITS + FRACTION_BITS };
	i32x4 sum = (i32x4){0} + (1 << (SHIFT - 1));

	for (ptrdiff_t k = 0; k < taps; k += 2)
		sum = vector_weigh_low(sum, (i16x8)vector_load_half(pixels + 4 * k),
				       (i16x8)vector_load_half(pixels + 4 * k + 4), weights + k);
	return sum >> SHIFT;
}

/* Just inside a cut-out's edge the filter overshoots. Clipping the alpha alone would leave a
 * bright rim, so the colour is brought down with it, and never exceeds it. */
static inline i16x8 clamp_overshoot(i32x4 pixel)
{
	if (pixel[3] > 255)
		pixel = (pixel * 255 + pixel[3] / 2) / pixel[3];

	i16x8 words = vector_to_words(pixel, pixel);

	return vector_min(words, __builtin_shufflevector(words, words, 3, 3, 3, 3, 4, 5, 6, 7));
}

static void filter_across(const struct scaler *scaler, struct span span, uint32_t *to)
{
	const struct filter across = scaler->across;
	const int16_t *weights = across.weights + (ptrdiff_t)span.x0 * across.taps;
	const int16_t *middle = scaler->middle;
	bool has_alpha = scaler->has_alpha;

	for (int x = span.x0; x < span.x1; x++, weights += across.taps) {
		i32x4 sum = weigh_across(middle + 4 * across.first[x], weights, across.taps);
		i16x8 words = has_alpha ? clamp_overshoot(sum) : vector_to_words(sum, sum);

		*to++ = ((u32x4)vector_to_bytes(words, words))[0];
	}
}

static void emit_row(struct scaler *scaler)
{
	const struct filter *down = &scaler->down;
	int y = scaler->rows_out++;
	const int16_t *weights = down->weights + (ptrdiff_t)y * down->taps;
	struct span span = {0};

	for (int k = 0; k < down->taps; k++) {
		const struct scaler_row *row = &scaler->ring[(down->first[y] + k) % down->taps];

		scaler->window[k] = row->pixels;
		if (weights[k])
			span = span_union(span, row->span);
	}

	struct span reach = filter_output_span(&scaler->across, span);

	filter_down(scaler->window, weights, down->taps, span, scaler->middle);
	filter_across(scaler, reach, canvas_add_row(scaler->canvas, reach));
	if (span_width(span) < scaler->from.width || scaler->has_alpha)
		memset(scaler->middle + 4 * span.x0, 0,
		       (size_t)span_width(span) * 4 * sizeof *scaler->middle);
}

static void clear(uint32_t *pixels, int x0, int x1)
{
	if (x0 < x1)
		memset(pixels + x0, 0, (size_t)(x1 - x0) * sizeof *pixels);
}

/* Emits every output row that the ring can supply, and then reuses the ring's oldest row. */
static uint32_t *ring_add_row(struct scaler *scaler, struct span span)
{
	const struct filter *down = &scaler->down;

	while (scaler->rows_out < down->count &&
	       down->first[scaler->rows_out] + down->taps <= scaler->rows_in)
		emit_row(scaler);

	struct scaler_row *row = &scaler->ring[scaler->rows_in++ % down->taps];

	clear(row->pixels, row->span.x0, int_min(row->span.x1, span.x0));
	clear(row->pixels, int_max(row->span.x0, span.x1), row->span.x1);
	row->span = span;
	return row->pixels + span.x0;
}

static void add_to_sums(uint32_t *sums, const uint32_t *pixels, struct span span)
{
	for (ptrdiff_t x = span.x0; x < span.x1; x++) {
		u8x16 words = (u8x16)vector_widen_low((u8x16)(u32x4){pixels[x]});
		u32x4 sum = (u32x4)vector_load(sums + 4 * x);

		sum += (u32x4)__builtin_shufflevector((u16x8)words, (u16x8){0}, 0, 8, 1, 9, 2, 10,
						      3, 11);
		vector_store(sums + 4 * x, (u8x16)sum);
	}
}

static void average_sums(uint32_t *sums, int count, struct span span, uint32_t *to)
{
	enum { SHIFT = 24 };
	uint32_t reciprocal = (1U << SHIFT) / (uint32_t)count;

	for (ptrdiff_t x = span.x0; x < span.x1; x++) {
		u32x4 sum = (u32x4)vector_load(sums + 4 * x);
		i32x4 mean = (i32x4)((sum * reciprocal + (1U << (SHIFT - 1))) >> SHIFT);
		i16x8 words = vector_to_words(mean, mean);

		*to++ = ((u32x4)vector_to_bytes(words, words))[0];
		vector_store(sums + 4 * x, (u8x16){0});
	}
}

/* Takes in the row that the caller last wrote, and passes its group on if that is complete. */
static void absorb_incoming(struct scaler *scaler)
{
	int count = (scaler->received - 1) % scaler->group + 1;

	add_to_sums(scaler->sums, scaler->incoming.pixels, scaler->incoming.span);
	scaler->summed = span_union(scaler->summed, scaler->incoming.span);
	if (count < scaler->group && scaler->received < scaler->from.height)
		return;
	average_sums(scaler->sums, count, scaler->summed, ring_add_row(scaler, scaler->summed));
	scaler->summed = (struct span){0};
}

uint32_t *scaler_add_row(struct scaler *scaler, struct span span)
{
	if (scaler->same_size)
		return canvas_add_row(scaler->canvas, span);
	if (scaler->group == 1)
		return ring_add_row(scaler, span);
	if (scaler->received)
		absorb_incoming(scaler);
	scaler->received++;
	scaler->incoming.span = span;
	return scaler->incoming.pixels + span.x0;
}

void scaler_add_bitmap(struct scaler *scaler, const struct bitmap *bitmap)
{
	for (int y = 0; y < bitmap->size.height; y++)
		memcpy(scaler_add_row(scaler, (struct span){0, bitmap->size.width}),
		       bitmap_row(bitmap, y), (size_t)bitmap->size.width * sizeof *bitmap->pixels);
}

struct picture scaler_take(struct scaler *scaler)
{
	if (scaler->received)
		absorb_incoming(scaler);
	while (scaler->rows_out < scaler->down.count)
		emit_row(scaler);
	return canvas_take(scaler->canvas);
}
