/* The samplers' primitives that are AVX2's own. */
#include "raster/kernels_x86_samplers.h"

INLINE ints ints_min(ints a, ints b)
{
	return (ints)_mm256_min_epi32((raw)a, (raw)b);
}

INLINE ints ints_max(ints a, ints b)
{
	return (ints)_mm256_max_epi32((raw)a, (raw)b);
}

/* The multiplication takes signed weights, among which -128 fits and 128 does not. */
INLINE raw prepare_weights(raw weights)
{
	return _mm256_sub_epi8(_mm256_setzero_si256(), weights);
}

INLINE raw multiply_pairs(raw pairs, raw weights)
{
	return _mm256_maddubs_epi16(pairs, weights);
}

INLINE raw round_sums(raw sums)
{
	return _mm256_mulhrs_epi16(sums, _mm256_set1_epi16(-32768 / WEIGHT_ONE));
}

INLINE raw load_both(const void *first, const void *second)
{
	return _mm256_loadu2_m128i(second, first);
}

INLINE raw load_halves(const uint8_t *bytes, const int32_t *offsets)
{
	return load_both(bytes + offsets[0], bytes + offsets[4]);
}

INLINE void store_halves(uint8_t *to, ptrdiff_t pitch, raw vector)
{
	_mm256_storeu2_m128i((void *)(to + pitch), (void *)to, vector);
}

#define CHANNEL_PAIRS 0x0703060205010400
#define NEXT_PAIR 0x0808080808080808

INLINE raw pair_up(raw first, raw second)
{
	return _mm256_shuffle_epi8(_mm256_unpacklo_epi64(first, second),
				   (raw){CHANNEL_PAIRS, CHANNEL_PAIRS + NEXT_PAIR, CHANNEL_PAIRS,
					 CHANNEL_PAIRS + NEXT_PAIR});
}

INLINE raw narrow_in_order(raw first, raw second)
{
	return _mm256_permute4x64_epi64(_mm256_packs_epi32(first, second), _MM_SHUFFLE(3, 1, 2, 0));
}

/* One load serves two pixels, or eight samples of a plane. */
INLINE void plan_loads(struct taps *taps, const struct column_taps *columns, int channels)
{
	const raw channel_pairs = _mm256_set1_epi64x(CHANNEL_PAIRS);
	raw skipped[PARTS];

	EACH_PART(i)
	{
		const int32_t *indexes = columns->index + i * LANES;
		ints index = ints_load(indexes);
		ints start = channels == 1 ? ints_all(int_min(indexes[0], indexes[LANES - 1]))
					   : ints_min(index,
						      (ints)_mm256_shuffle_epi32(
							      (raw)index, _MM_SHUFFLE(2, 3, 0, 1)));

		ints_store(taps->starts + i * LANES, channels == 1 ? start : start * 4);
		skipped[i] = (raw)((index - start) * (channels == 1 ? 0x0101 : 0x04040404));
	}
	if (channels == 1) {
		taps->shuffles[0] = (raw)((words)narrow_in_order(skipped[0], skipped[1]) + 0x0100);
		return;
	}
	EACH_PART(i)
	{
		taps->shuffles[2 * i] =
			_mm256_unpacklo_epi32(skipped[i], skipped[i]) + channel_pairs;
		taps->shuffles[2 * i + 1] =
			_mm256_unpackhi_epi32(skipped[i], skipped[i]) + channel_pairs;
	}
}

INLINE raw load_pairs(const uint8_t *row, const struct taps *taps, int vector, int channels)
{
	raw bytes = channels == 1
			    ? load_both(row + taps->starts[0], row + taps->starts[LANES])
			    : load_halves(row, taps->starts + vector / 2 * LANES + vector % 2 * 2);

	return _mm256_shuffle_epi8(bytes, taps->shuffles[vector]);
}

INLINE void filtered_store(uint8_t *to, struct filtered filtered)
{
	_mm_storeu_si128((__m128i *)to,
			 _mm_packus_epi16(_mm256_castsi256_si128(filtered.words[0]),
					  _mm256_extracti128_si256(filtered.words[0], 1)));
}

/* Shuffles that put four bytes in the low, or the high, halves of words. */
#define RAISE(a, b, c, d) -1, a, -1, b, -1, c, -1, d
#define WIDEN(a, b, c, d) a, -1, b, -1, c, -1, d, -1

INLINE shorts shorts_load(const uint8_t *from)
{
	return (shorts)_mm256_shuffle_epi8(
		_mm256_broadcastsi128_si256(_mm_loadu_si128((const __m128i *)from)),
		_mm256_setr_epi8(WIDEN(0, 1, 2, 3), WIDEN(8, 9, 10, 11), WIDEN(4, 5, 6, 7),
				 WIDEN(12, 13, 14, 15)));
}

INLINE shorts shorts_load_doubled(const uint8_t *from)
{
	return (shorts)_mm256_shuffle_epi8(_mm256_set1_epi64x((long long)word_load(from)),
					   _mm256_setr_epi8(RAISE(0, 0, 1, 1), RAISE(4, 4, 5, 5),
							    RAISE(2, 2, 3, 3), RAISE(6, 6, 7, 7)));
}

INLINE shorts shorts_product_of(shorts values, shorts factors)
{
	return (shorts)_mm256_mulhrs_epi16((raw)values, (raw)factors);
}
