/* 128-bit SIMD primitives for picture loading. Only these differ by CPU, and each gives the same
 * bits everywhere. Loads and stores need no alignment. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

typedef uint8_t u8x16 __attribute__((vector_size(16)));
typedef int16_t i16x8 __attribute__((vector_size(16)));
typedef uint16_t u16x8 __attribute__((vector_size(16)));
typedef int32_t i32x4 __attribute__((vector_size(16)));
typedef uint32_t u32x4 __attribute__((vector_size(16)));
typedef uint64_t u64x2 __attribute__((vector_size(16)));

static inline u8x16 vector_load(const void *from)
{
	u8x16 bytes;

	memcpy(&bytes, from, sizeof bytes);
	return bytes;
}

static inline u8x16 vector_load_half(const void *from)
{
	uint64_t half;

	memcpy(&half, from, sizeof half);
	return (u8x16)(u64x2){half, 0};
}

static inline void vector_store(void *to, u8x16 bytes)
{
	memcpy(to, &bytes, sizeof bytes);
}

static inline void vector_store_half(void *to, u8x16 bytes)
{
	uint64_t half = ((u64x2)bytes)[0];

	memcpy(to, &half, sizeof half);
}

static inline bool vector_is_zero(u8x16 bytes)
{
	return !(((u64x2)bytes)[0] | ((u64x2)bytes)[1]);
}

static inline i16x8 vector_widen_low(u8x16 bytes)
{
	return (i16x8)__builtin_shufflevector(bytes, (u8x16){0}, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20,
					      5, 21, 6, 22, 7, 23);
}

static inline i16x8 vector_widen_high(u8x16 bytes)
{
	return (i16x8)__builtin_shufflevector(bytes, (u8x16){0}, 8, 24, 9, 25, 10, 26, 11, 27, 12,
					      28, 13, 29, 14, 30, 15, 31);
}

/* Each CPU supplies:
 *	vector_min;
 *	vector_to_bytes and vector_to_words, which narrow two vectors into one, saturating;
 *	vector_weigh_low and vector_weigh_high, which give sum + a * weights[0] + b * weights[1]
 *	for the low or the high four lanes of `a` and `b`. */
#if defined(__SSE2__)

static inline i16x8 vector_min(i16x8 a, i16x8 b)
{
	return (i16x8)_mm_min_epi16((__m128i)a, (__m128i)b);
}

static inline u8x16 vector_to_bytes(i16x8 low, i16x8 high)
{
	return (u8x16)_mm_packus_epi16((__m128i)low, (__m128i)high);
}

static inline i16x8 vector_to_words(i32x4 low, i32x4 high)
{
	return (i16x8)_mm_packs_epi32((__m128i)low, (__m128i)high);
}

static inline i32x4 vector_weigh_pairs(i32x4 sum, __m128i pairs, const int16_t *weights)
{
	int32_t both;

	memcpy(&both, weights, sizeof both);
	return sum + (i32x4)_mm_madd_epi16(pairs, _mm_set1_epi32(both));
}

static inline i32x4 vector_weigh_low(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	return vector_weigh_pairs(sum, _mm_unpacklo_epi16((__m128i)a, (__m128i)b), weights);
}

static inline i32x4 vector_weigh_high(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	return vector_weigh_pairs(sum, _mm_unpackhi_epi16((__m128i)a, (__m128i)b), weights);
}

#elif defined(__aarch64__)

static inline i16x8 vector_min(i16x8 a, i16x8 b)
{
	return vminq_s16(a, b);
}

static inline u8x16 vector_to_bytes(i16x8 low, i16x8 high)
{
	return vqmovun_high_s16(vqmovun_s16(low), high);
}

static inline i16x8 vector_to_words(i32x4 low, i32x4 high)
{
	return vqmovn_high_s32(vqmovn_s32(low), high);
}

static inline i32x4 vector_weigh_low(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	sum = vmlal_n_s16(sum, vget_low_s16(a), weights[0]);
	return vmlal_n_s16(sum, vget_low_s16(b), weights[1]);
}

static inline i32x4 vector_weigh_high(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	return vmlal_high_n_s16(vmlal_high_n_s16(sum, a, weights[0]), b, weights[1]);
}

#else

static inline i16x8 vector_min(i16x8 a, i16x8 b)
{
	return (a & (a < b)) | (b & (a >= b));
}

static inline int vector_saturate(int value, int low, int high)
{
	return value < low ? low : value > high ? high : value;
}

static inline u8x16 vector_to_bytes(i16x8 low, i16x8 high)
{
	u8x16 bytes = {0};

	for (int i = 0; i < 8; i++) {
		bytes[i] = (uint8_t)vector_saturate(low[i], 0, UINT8_MAX);
		bytes[i + 8] = (uint8_t)vector_saturate(high[i], 0, UINT8_MAX);
	}
	return bytes;
}

static inline i16x8 vector_to_words(i32x4 low, i32x4 high)
{
	i16x8 words = {0};

	for (int i = 0; i < 4; i++) {
		words[i] = (int16_t)vector_saturate(low[i], INT16_MIN, INT16_MAX);
		words[i + 4] = (int16_t)vector_saturate(high[i], INT16_MIN, INT16_MAX);
	}
	return words;
}

static inline i32x4 vector_weigh_low(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	return sum + (i32x4){a[0], a[1], a[2], a[3]} * (int32_t)weights[0] +
	       (i32x4){b[0], b[1], b[2], b[3]} * (int32_t)weights[1];
}

static inline i32x4 vector_weigh_high(i32x4 sum, i16x8 a, i16x8 b, const int16_t *weights)
{
	return sum + (i32x4){a[4], a[5], a[6], a[7]} * (int32_t)weights[0] +
	       (i32x4){b[4], b[5], b[6], b[7]} * (int32_t)weights[1];
}

#endif
