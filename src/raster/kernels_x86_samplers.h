/* The samplers' primitives for SSE2 and AVX2. Each 16 bytes of a vector hold 8 pairs of bytes that
 * are to be weighed, and then the 8 results as words. The file that includes this defines after it
 * the primitives that differ in kind: those declared here, ints_min and ints_max, and film's. */
enum { LANES = VECTOR_PIXELS, SHORT_LANES = 2 * LANES, HALVES = VECTOR_BYTES / 16 };

typedef signed_quads ints;
typedef int16_t shorts __attribute__((vector_size(VECTOR_BYTES)));

INLINE ints ints_min(ints a, ints b);
INLINE ints ints_max(ints a, ints b);

#include "raster/samplers_taps.h"

/* From two weights in each word, to the form that multiply_pairs takes. */
INLINE raw prepare_weights(raw weights);
INLINE raw multiply_pairs(raw pairs, raw weights);
/* Divides what that gives, or the sum of two, by WEIGHT_ONE. */
INLINE raw round_sums(raw sums);
/* For each half of a vector, at least 8 bytes from an offset. The second half's is four on. */
INLINE raw load_halves(const uint8_t *bytes, const int32_t *offsets);
/* For each half, from two pairs of pixels to the left and right of each channel in turn. */
INLINE raw pair_up(raw first, raw second);
/* Packs two vectors of 32-bit numbers into one of words, in order. */
INLINE raw narrow_in_order(raw first, raw second);

INLINE raw weigh_pairs(raw pairs, raw weights)
{
	return round_sums(multiply_pairs(pairs, weights));
}

INLINE int vector_count(int channels)
{
	return (channels == 1 ? 2 : 8) / HALVES;
}

#define EACH_VECTOR_OF(i, channels) \
	_Pragma("GCC unroll 8") for (int(i) = 0, count = vector_count(channels); (i) < count; (i)++)

INLINE shorts shorts_min(shorts a, shorts b)
{
	return (shorts)V(min_epi16)((raw)a, (raw)b);
}

INLINE shorts shorts_max(shorts a, shorts b)
{
	return (shorts)V(max_epi16)((raw)a, (raw)b);
}

INLINE shorts shorts_high_sum(const int32_t *values, int32_t base)
{
	return (shorts)narrow_in_order((raw)((ints_load(values) + base) >> 16),
				       (raw)((ints_load(values + LANES) + base) >> 16));
}

INLINE void offsets_store(int32_t *to, shorts columns, shorts rows, int16_t stride)
{
	raw factors = V(set1_epi32)(stride << 16 | 4);

	rows *= 4;
	ints_store(to, (ints)V(madd_epi16)(V(unpacklo_epi16)((raw)columns, (raw)rows), factors));
	ints_store(to + LANES,
		   (ints)V(madd_epi16)(V(unpackhi_epi16)((raw)columns, (raw)rows), factors));
}

/* For two pixels in each half: those from `x` in the row `y` of the half's two. */
INLINE raw weigh_gathered(struct gather row, int x, int y)
{
	const int32_t *offsets = row.offsets + y * LANES + x;
	raw all = prepare_weights((raw)row.weights);
	raw four = y ? V(unpackhi_epi16)(all, all) : V(unpacklo_epi16)(all, all);

	return multiply_pairs(
		pair_up(load_halves(row.pixels, offsets), load_halves(row.pixels, offsets + 1)),
		x ? V(unpackhi_epi32)(four, four) : V(unpacklo_epi32)(four, four));
}

/* Stores each half in a row of its own. */
INLINE void store_halves(uint8_t *to, ptrdiff_t pitch, raw vector);

INLINE void filter_gathered(uint8_t *to, ptrdiff_t pitch, struct gather upper, struct gather lower)
{
#pragma GCC unroll 2
	for (int y = 0; y < 2; y++) {
		raw left = V(add_epi16)(weigh_gathered(upper, 0, y), weigh_gathered(lower, 0, y));
		raw right = V(add_epi16)(weigh_gathered(upper, 2, y), weigh_gathered(lower, 2, y));

		store_halves(to + y * pitch, 2 * pitch,
			     V(packus_epi16)(round_sums(left), round_sums(right)));
	}
}

/* Pixels lie in the order in which packing two vectors puts them right. */
struct filtered {
	raw words[8 / HALVES];
};

struct taps {
	raw weights[8 / HALVES];
	raw shuffles[8 / HALVES]; /* with AVX2, from the 16 bytes loaded to the pairs */
	int32_t starts[CELL_WIDTH];
};

/* Fills in all but the weights. */
INLINE void plan_loads(struct taps *taps, const struct column_taps *columns, int channels);
INLINE raw load_pairs(const uint8_t *row, const struct taps *taps, int vector, int channels);

#define taps_first(taps) 0
#define taps_are_wide(taps) true

/* Both words of each lane have both weights. */
INLINE raw column_weights(const struct column_taps *columns, int part)
{
	quads both = (quads)(ints_load(columns->near + part * LANES) |
			     ints_load(columns->far + part * LANES) << 8);

	return prepare_weights((raw)(both | both << 16));
}

INLINE struct taps taps_create(const struct column_taps *columns, int channels)
{
	struct taps taps;

	EACH_VECTOR_OF(i, channels)
	{
		raw weights = column_weights(columns, channels == 1 ? 2 * i : i / 2);

		if (channels == 1)
			taps.weights[i] = narrow_in_order(
				(raw)((ints)weights >> 16),
				(raw)((ints)column_weights(columns, 2 * i + 1) >> 16));
		else
			taps.weights[i] = i % 2 ? V(unpackhi_epi32)(weights, weights)
						: V(unpacklo_epi32)(weights, weights);
	}
	plan_loads(&taps, columns, channels);
	return taps;
}

INLINE struct filtered filter_across(const uint8_t *row, const struct taps *taps, int channels,
				     bool wide)
{
	struct filtered filtered = {0};

	(void)wide;
	EACH_VECTOR_OF(i, channels)
	filtered.words[i] = weigh_pairs(load_pairs(row, taps, i, channels), taps->weights[i]);
	return filtered;
}

struct row_weights {
	raw both;
};

INLINE struct row_weights row_weights_create(int32_t near, int32_t far)
{
	return (struct row_weights){prepare_weights(V(set1_epi16)((int16_t)(near | far << 8)))};
}

INLINE struct filtered filter_down(struct filtered upper, struct filtered lower,
				   const struct row_weights *weights, int channels)
{
	EACH_VECTOR_OF(i, channels)
	upper.words[i] =
		weigh_pairs(upper.words[i] | (raw)((words)lower.words[i] << 8), weights->both);
	return upper;
}

INLINE struct block filtered_block(struct filtered filtered)
{
	struct block block;

	EACH_PART(i)
	block.part[i] = (quads)V(packus_epi16)(filtered.words[2 * i], filtered.words[2 * i + 1]);
	return block;
}

INLINE void filtered_store(uint8_t *to, struct filtered filtered);
INLINE shorts shorts_load(const uint8_t *from);
INLINE shorts shorts_load_doubled(const uint8_t *from);
INLINE shorts shorts_product_of(shorts values, shorts factors);

/* Those loads leave the lanes in the order that unpacking puts right. */
INLINE struct block block_from_sums(const shorts *blue, const shorts *green, const shorts *red)
{
	struct block block;

	EACH_VECTOR_OF(i, 1)
	{
		raw ends = V(packus_epi16)((raw)(blue[i] >> YUV_FRACTION_BITS),
					   (raw)(red[i] >> YUV_FRACTION_BITS));
		raw others =
			V(packus_epi16)((raw)(green[i] >> YUV_FRACTION_BITS), V(set1_epi16)(255));
		raw low = V(unpacklo_epi8)(ends, others);
		raw high = V(unpackhi_epi8)(ends, others);

		block.part[2 * i] = (quads)V(unpacklo_epi16)(low, high);
		block.part[2 * i + 1] = (quads)V(unpackhi_epi16)(low, high);
	}
	return block;
}

#include "raster/samplers_body.h"
