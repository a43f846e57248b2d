/* The samplers' primitives that are SSE2's own. It has no shuffle of bytes, so it loads each pair
 * by itself. */
#include "raster/kernels_x86_samplers.h"

INLINE ints ints_min(ints a, ints b)
{
	return b ^ ((a ^ b) & (a < b));
}

INLINE ints ints_max(ints a, ints b)
{
	return a ^ ((a ^ b) & (a < b));
}

INLINE raw prepare_weights(raw weights)
{
	return weights;
}

INLINE raw multiply_pairs(raw pairs, raw weights)
{
	return (raw)(even((quads)pairs) * even((quads)weights) +
		     odd((quads)pairs) * odd((quads)weights));
}

INLINE raw round_sums(raw sums)
{
	return (raw)(((words)sums + WEIGHT_ONE / 2) >> WEIGHT_BITS);
}

INLINE raw load_halves(const uint8_t *bytes, const int32_t *offsets)
{
	return _mm_loadl_epi64((const void *)(bytes + offsets[0]));
}

INLINE void store_halves(uint8_t *to, ptrdiff_t pitch, raw vector)
{
	(void)pitch;
	_mm_storeu_si128((void *)to, vector);
}

INLINE raw pair_up(raw first, raw second)
{
	raw sides = _mm_unpacklo_epi32(first, second);

	return _mm_unpacklo_epi8(sides, _mm_unpackhi_epi64(sides, sides));
}

INLINE raw narrow_in_order(raw first, raw second)
{
	return _mm_packs_epi32(first, second);
}

INLINE void plan_loads(struct taps *taps, const struct column_taps *columns, int channels)
{
	for (int i = 0; i < CELL_WIDTH; i++)
		taps->starts[i] = columns->index[i] * (channels == 1 ? 1 : 4);
}

INLINE raw load_pairs(const uint8_t *row, const struct taps *taps, int vector, int channels)
{
	words pairs = {0};

	if (channels != 1)
		return pair_up(load_halves(row, taps->starts + 2 * vector),
			       load_halves(row, taps->starts + 2 * vector + 1));
#pragma GCC unroll 8
	for (int i = 0; i < SHORT_LANES; i++) {
		uint16_t pair;

		memcpy(&pair, row + taps->starts[vector * SHORT_LANES + i], sizeof pair);
		pairs[i] = pair;
	}
	return (raw)pairs;
}

INLINE void filtered_store(uint8_t *to, struct filtered filtered)
{
	_mm_storeu_si128((__m128i *)to, _mm_packus_epi16(filtered.words[0], filtered.words[1]));
}

INLINE shorts shorts_load(const uint8_t *from)
{
	return (shorts)_mm_unpacklo_epi8(_mm_loadl_epi64((const __m128i *)from),
					 _mm_setzero_si128());
}

INLINE shorts shorts_load_doubled(const uint8_t *from)
{
	raw widened = (raw)((words)shorts_load(from) << 8);

	return (shorts)_mm_unpacklo_epi16(widened, widened);
}

/* The high word of the product, doubled, and what the top two bits of the low word round to. */
INLINE shorts shorts_product_of(shorts values, shorts factors)
{
	words low = (words)values * (words)factors;

	return (shorts)_mm_mulhi_epi16((raw)values, (raw)factors) * 2 +
	       (shorts)(((low >> 14) + 1) >> 1);
}
