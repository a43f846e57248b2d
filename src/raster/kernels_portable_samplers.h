/* The samplers' primitives in plain C. */
enum { LANES = 4, SHORT_LANES = 8 };

typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef int16_t shorts __attribute__((vector_size(2 * SHORT_LANES)));

INLINE ints ints_min(ints a, ints b)
{
	return b ^ ((a ^ b) & (a < b));
}

INLINE ints ints_max(ints a, ints b)
{
	return a ^ ((a ^ b) & (a < b));
}

#include "raster/samplers_taps.h"

INLINE uint32_t weigh_pair(const uint32_t *pair, int32_t near, int32_t far)
{
	return pixel_weigh(pair[0], (uint32_t)near, pair[1], (uint32_t)far);
}

INLINE shorts shorts_min(shorts a, shorts b)
{
	return b ^ ((a ^ b) & (a < b));
}

INLINE shorts shorts_max(shorts a, shorts b)
{
	return a ^ ((a ^ b) & (a < b));
}

INLINE shorts shorts_high_sum(const int32_t *values, int32_t base)
{
	shorts sums = {0};

	for (int i = 0; i < SHORT_LANES; i++)
		sums[i] = (int16_t)((values[i] + base) >> 16);
	return sums;
}

INLINE void offsets_store(int32_t *to, shorts columns, shorts rows, int16_t stride)
{
	for (int i = 0; i < SHORT_LANES; i++)
		to[i] = (rows[i] * stride + columns[i]) * 4;
}

INLINE void filter_gathered(uint8_t *to, ptrdiff_t pitch, struct gather upper, struct gather lower)
{
	for (int i = 0; i < SHORT_LANES; i++)
		((uint32_t *)(to + i / QUAD_SIDE * pitch))[i % QUAD_SIDE] =
			pixel_weigh_four((const uint32_t *)(upper.pixels + upper.offsets[i]),
					 (uint16_t)upper.weights[i],
					 (const uint32_t *)(lower.pixels + lower.offsets[i]),
					 (uint16_t)lower.weights[i]);
}

struct row_weights {
	uint32_t near, far;
};

INLINE struct row_weights row_weights_create(int32_t near, int32_t far)
{
	return (struct row_weights){(uint32_t)near, (uint32_t)far};
}

#define taps_first(taps) 0
#define taps_are_wide(taps) true

struct taps {
	const struct column_taps *columns;
};

struct filtered {
	struct block block;
};

INLINE struct taps taps_create(const struct column_taps *columns, int channels)
{
	(void)channels;
	return (struct taps){columns};
}

INLINE struct filtered filter_across(const uint8_t *row, const struct taps *taps, int channels,
				     bool wide)
{
	const struct column_taps *columns = taps->columns;
	struct filtered filtered;

	(void)wide;
	for (int i = 0; i < CELL_WIDTH; i++) {
		int index = columns->index[i];

		filtered.block.pixels[i] =
			weigh_pair(channels == 1 ? (uint32_t[]){row[index], row[index + 1]}
						 : (const uint32_t *)row + index,
				   columns->near[i], columns->far[i]);
	}
	return filtered;
}

INLINE struct filtered filter_down(struct filtered upper, struct filtered lower,
				   const struct row_weights *weights, int channels)
{
	(void)channels;
	for (int i = 0; i < CELL_WIDTH; i++)
		upper.block.pixels[i] = pixel_weigh(upper.block.pixels[i], weights->near,
						    lower.block.pixels[i], weights->far);
	return upper;
}

INLINE struct block filtered_block(struct filtered filtered)
{
	return filtered.block;
}

INLINE void filtered_store(uint8_t *to, struct filtered filtered)
{
	for (int i = 0; i < CELL_WIDTH; i++)
		to[i] = (uint8_t)filtered.block.pixels[i];
}

INLINE shorts shorts_load(const uint8_t *from)
{
	return (shorts){from[0], from[1], from[2], from[3], from[4], from[5], from[6], from[7]};
}

INLINE shorts shorts_load_doubled(const uint8_t *from)
{
	return (shorts)((unsigned_shorts){from[0], from[0], from[1], from[1], from[2], from[2],
					  from[3], from[3]}
			<< 8);
}

INLINE shorts shorts_product_of(shorts values, shorts factors)
{
	for (int i = 0; i < SHORT_LANES; i++)
		values[i] = (int16_t)yuv_product(values[i], factors[i]);
	return values;
}

INLINE struct block block_from_sums(const shorts *blue, const shorts *green, const shorts *red)
{
	struct block block;

	for (int i = 0; i < CELL_WIDTH; i++)
		block.pixels[i] = yuv_pixel_from_sums(blue[i / SHORT_LANES][i % SHORT_LANES],
						      green[i / SHORT_LANES][i % SHORT_LANES],
						      red[i / SHORT_LANES][i % SHORT_LANES]);
	return block;
}

#include "raster/samplers_body.h"
