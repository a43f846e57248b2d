/* NEON, for arm64 and armhf. A block is split into its channels, so alpha is never blended. */
#include "raster/kernels.h"

#ifdef __ARM_NEON
#include <arm_neon.h>

#define KERNELS kernels_neon
#define KERNELS_NAME "neon"
#define HEAVY_WORK 16000
#define CAN_STREAM false

enum { BLUE, GREEN, RED, ALPHA };

struct block {
	uint8x16x4_t planes;
};

#define EACH_COLOUR(i) _Pragma("GCC unroll 3") for (int i = BLUE; (i) <= RED; (i)++)

struct lanes {
	uint8x16_t mask;
};

/* Sixteen 16-bit products. */
struct wide {
	uint16x8_t low, high;
};

#ifndef __aarch64__
#define vmull_high_u8(a, b) vmull_u8(vget_high_u8(a), vget_high_u8(b))
#define vraddhn_high_u16(low, a, b) vcombine_u8(low, vraddhn_u16(a, b))
#define vrsubhn_high_u16(low, a, b) vcombine_u8(low, vrsubhn_u16(a, b))
#endif

INLINE struct wide multiply(uint8x16_t a, uint8x16_t b)
{
	return (struct wide){vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b)};
}

/* These two round to nearest, and wrap modulo 256. */
INLINE uint8x16_t sum_over_256(struct wide a, struct wide b)
{
	return vraddhn_high_u16(vraddhn_u16(a.low, b.low), a.high, b.high);
}

INLINE uint8x16_t difference_over_256(struct wide a, struct wide b)
{
	return vrsubhn_high_u16(vrsubhn_u16(a.low, b.low), a.high, b.high);
}

INLINE struct block block_load(const void *from)
{
	return (struct block){vld4q_u8(from)};
}

INLINE void block_store(void *to, struct block block)
{
	vst4q_u8(to, block.planes);
}

#define block_stream block_store

static void stream_flush(void)
{
}

INLINE void block_copy(void *to, const void *from)
{
#ifdef __aarch64__
	vst1q_u8_x4(to, vld1q_u8_x4(from));
#else
	block_store(to, block_load(from));
#endif
}

INLINE void block_store_565(void *to, struct block block, const uint32_t *dither)
{
	const uint8x16_t *pixel = block.planes.val;
	uint8x16x4_t noise = vld4q_u8((const uint8_t *)dither);
	uint8x16_t blue = pixel[BLUE] - vshrq_n_u8(pixel[BLUE], 5) + noise.val[BLUE];
	uint8x16_t green = pixel[GREEN] - vshrq_n_u8(pixel[GREEN], 6) + noise.val[GREEN];
	uint8x16_t red = pixel[RED] - vshrq_n_u8(pixel[RED], 5) + noise.val[RED];

	vst2q_u8(to, (uint8x16x2_t){{vsriq_n_u8(vshlq_n_u8(green, 3), blue, 3),
				     vsriq_n_u8(red, green, 5)}});
}

INLINE struct lanes lanes_between(int from, int to)
{
	const uint8x16_t columns = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};

	return (struct lanes){
		vcltq_u8(columns - vdupq_n_u8((uint8_t)from), vdupq_n_u8((uint8_t)(to - from)))};
}

INLINE struct block block_keep(struct block block, struct lanes lanes)
{
	EACH_COLOUR(i)
	block.planes.val[i] &= lanes.mask;
	block.planes.val[ALPHA] &= lanes.mask;
	return block;
}

INLINE struct block block_over(struct block top, struct block beneath)
{
	uint8x16_t rest = ~top.planes.val[ALPHA];

	EACH_COLOUR(i)
	{
		struct wide x = multiply(beneath.planes.val[i], rest);

		beneath.planes.val[i] =
			top.planes.val[i] + sum_over_256(x, (struct wide){x.low >> 8, x.high >> 8});
	}
	return beneath;
}

/* The step from `beneath` may be negative, but is right modulo 256. */
INLINE struct block weigh(struct block top, uint8x16_t share, struct block beneath,
			  uint8x16_t cover)
{
	EACH_COLOUR(i)
	beneath.planes.val[i] += difference_over_256(multiply(top.planes.val[i], share),
						     multiply(beneath.planes.val[i], cover));
	return beneath;
}

INLINE struct block block_fade(struct block top, struct block beneath, uint8_t share)
{
	struct wide x = multiply(top.planes.val[ALPHA], vdupq_n_u8(share));
	struct wide carry = {vrshrq_n_u16(x.low, 8), vrshrq_n_u16(x.high, 8)};

	return weigh(top, vdupq_n_u8(share), beneath, sum_over_256(x, carry));
}

INLINE struct block block_mix(struct block top, struct block beneath, uint8_t share)
{
	return weigh(top, vdupq_n_u8(share), beneath, vdupq_n_u8(share));
}

INLINE uint16_t block_alpha_above(struct block block, uint8_t threshold)
{
	const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
	uint8x16_t bits = vcgtq_u8(block.planes.val[ALPHA], vdupq_n_u8(threshold)) & weights;
	uint8x8_t sums = vpadd_u8(vget_low_u8(bits), vget_high_u8(bits));

	sums = vpadd_u8(sums, sums);
	return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(sums, sums)), 0);
}

#include "raster/kernels_body.h"
#endif
