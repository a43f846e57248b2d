/* NEON, for arm64 and armhf. A block is split into its channels, so alpha is never blended. */
#include "raster/kernels.h"

#ifdef __ARM_NEON
#include "raster/kernels_neon_assembly.h"

#define KERNELS kernels_neon
#define KERNELS_NAME "neon"
#define SAMPLERS samplers_neon
#define HEAVY_WORK 16000
#define CAN_STREAM false
#define CAN_STEP

#define EACH_COLOUR(i) _Pragma("GCC unroll 3") for (int i = BLUE; (i) <= RED; (i)++)

struct lanes {
	uint8x16_t mask;
};

#ifndef __aarch64__
#define vmull_high_u8(a, b) vmull_u8(vget_high_u8(a), vget_high_u8(b))
#define vmlal_high_u8(sum, a, b) vmlal_u8(sum, vget_high_u8(a), vget_high_u8(b))
#endif

INLINE struct wide multiply(uint8x16_t a, uint8x16_t b)
{
	return (struct wide){vmull_u8(vget_low_u8(a), vget_low_u8(b)), vmull_high_u8(a, b)};
}

INLINE struct block block_load(const void *from)
{
	uint8x16x4_t planes = vld4q_u8(from);

	return (struct block){
		{planes.val[BLUE], planes.val[GREEN], planes.val[RED], planes.val[ALPHA]}};
}

INLINE void block_stream(uint8_t *to, struct block block)
{
	block_write(&to, 0, block);
}

static void stream_flush(void)
{
}

INLINE void block_store_565(void *to, struct block block, const uint32_t *dither)
{
	const uint8x16_t *pixel = block.planes;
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
	block.planes[i] &= lanes.mask;
	block.planes[ALPHA] &= lanes.mask;
	return block;
}

INLINE struct block block_over(struct block top, struct block beneath)
{
	uint8x16_t rest = ~top.planes[ALPHA];

	EACH_COLOUR(i)
	{
		struct wide x = multiply(beneath.planes[i], rest);
		struct wide carry = {x.low >> 8, x.high >> 8};

		beneath.planes[i] = top.planes[i] + sum_over_256(x, carry);
	}
	return beneath;
}

/* The step from `beneath` may be negative, but is right modulo 256. */
INLINE struct block weigh(struct block top, uint8x16_t share, struct block beneath,
			  uint8x16_t cover)
{
	EACH_COLOUR(i)
	{
		struct wide gained = multiply(top.planes[i], share);
		struct wide lost = multiply(beneath.planes[i], cover);

		beneath.planes[i] += difference_over_256(gained, lost);
	}
	return beneath;
}

INLINE struct block block_fade(struct block top, struct block beneath, uint8_t share)
{
	struct wide x = multiply(top.planes[ALPHA], vdupq_n_u8(share));
	struct wide carry = {vrshrq_n_u16(x.low, 8), vrshrq_n_u16(x.high, 8)};

	return weigh(top, vdupq_n_u8(share), beneath, sum_over_256(x, carry));
}

INLINE struct block block_mix(struct block top, struct block beneath, uint8_t share)
{
	WEIGH_COLOURS(beneath, top, vdupq_n_u8(share), beneath, vdupq_n_u8(-share), 8);
	return beneath;
}

INLINE uint16_t block_alpha_above(struct block block, uint8_t threshold)
{
	const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
	uint8x16_t bits = vcgtq_u8(block.planes[ALPHA], vdupq_n_u8(threshold)) & weights;
	uint8x8_t sums = vpadd_u8(vget_low_u8(bits), vget_high_u8(bits));

	sums = vpadd_u8(sums, sums);
	return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(sums, sums)), 0);
}

#include "raster/kernels_body.h"
#include "raster/kernels_neon_samplers.h"
#endif
