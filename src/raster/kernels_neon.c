/* NEON, for arm64 and armhf. A block is split into its channels, so alpha is never blended. */
#include "raster/kernels.h"

#ifdef __ARM_NEON
#include <arm_neon.h>

#define KERNELS kernels_neon
#define KERNELS_NAME "neon"
#define HEAVY_WORK 16000
#define CAN_STREAM false

struct block {
	uint8x16_t blue, green, red, alpha;
};

struct lanes {
	uint8x16_t mask;
};

/* Sixteen 16-bit products. */
struct wide {
	uint16x8_t low, high;
};

#ifdef __aarch64__
#define multiply_high vmull_high_u8
#define add_product_high vmlal_high_u8
#else
#define multiply_high(a, b) vmull_u8(vget_high_u8(a), vget_high_u8(b))
#define add_product_high(sum, a, b) vmlal_u8(sum, vget_high_u8(a), vget_high_u8(b))
#endif

INLINE struct wide multiply(uint8x16_t a, uint8x16_t b)
{
	return (struct wide){vmull_u8(vget_low_u8(a), vget_low_u8(b)), multiply_high(a, b)};
}

INLINE struct wide add_product(struct wide sum, uint8x16_t a, uint8x16_t b)
{
	return (struct wide){vmlal_u8(sum.low, vget_low_u8(a), vget_low_u8(b)),
			     add_product_high(sum.high, a, b)};
}

INLINE uint8x16_t divide_by_255(struct wide x)
{
	return vcombine_u8(vrshrn_n_u16(vrsraq_n_u16(x.low, x.low, 8), 8),
			   vrshrn_n_u16(vrsraq_n_u16(x.high, x.high, 8), 8));
}

INLINE struct block block_load(const void *from)
{
	uint8x16x4_t planes = vld4q_u8(from);

	return (struct block){planes.val[0], planes.val[1], planes.val[2], planes.val[3]};
}

INLINE void block_store(void *to, struct block block)
{
	vst4q_u8(to, (uint8x16x4_t){{block.blue, block.green, block.red, block.alpha}});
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
	struct block noise = block_load(dither);
	uint8x16_t blue = block.blue - vshrq_n_u8(block.blue, 5) + noise.blue;
	uint8x16_t green = block.green - vshrq_n_u8(block.green, 6) + noise.green;
	uint8x16_t red = block.red - vshrq_n_u8(block.red, 5) + noise.red;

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
	return (struct block){block.blue & lanes.mask, block.green & lanes.mask,
			      block.red & lanes.mask, block.alpha & lanes.mask};
}

INLINE struct block block_over(struct block top, struct block beneath)
{
	uint8x16_t rest = ~top.alpha;

	beneath.blue = top.blue + divide_by_255(multiply(beneath.blue, rest));
	beneath.green = top.green + divide_by_255(multiply(beneath.green, rest));
	beneath.red = top.red + divide_by_255(multiply(beneath.red, rest));
	return beneath;
}

INLINE uint8x16_t divide_by_256(struct wide x)
{
	return vcombine_u8(vrshrn_n_u16(x.low, 8), vrshrn_n_u16(x.high, 8));
}

/* What is left of `beneath` may be all 256 parts, which no byte holds, so one is added apart. */
INLINE uint8x16_t fade(uint8x16_t top, uint8x16_t share, uint8x16_t beneath, uint8x16_t rest)
{
	struct wide sum = add_product(multiply(top, share), beneath, rest);

	return divide_by_256(add_product(sum, beneath, vdupq_n_u8(1)));
}

INLINE struct block block_fade(struct block top, struct block beneath, uint8_t share)
{
	uint8x16_t shares = vdupq_n_u8(share);
	uint8x16_t rest = ~divide_by_255(multiply(top.alpha, shares));

	beneath.blue = fade(top.blue, shares, beneath.blue, rest);
	beneath.green = fade(top.green, shares, beneath.green, rest);
	beneath.red = fade(top.red, shares, beneath.red, rest);
	return beneath;
}

INLINE uint8x16_t mix(uint8x16_t top, uint8x16_t beneath, uint8_t share)
{
	return divide_by_256(add_product(multiply(top, vdupq_n_u8(share)), beneath,
					 vdupq_n_u8((uint8_t)(256 - share))));
}

INLINE struct block block_mix(struct block top, struct block beneath, uint8_t share)
{
	beneath.blue = mix(top.blue, beneath.blue, share);
	beneath.green = mix(top.green, beneath.green, share);
	beneath.red = mix(top.red, beneath.red, share);
	return beneath;
}

INLINE uint16_t block_alpha_above(struct block block, uint8_t threshold)
{
	const uint8x16_t weights = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
	uint8x16_t bits = vcgtq_u8(block.alpha, vdupq_n_u8(threshold)) & weights;
	uint8x8_t sums = vpadd_u8(vget_low_u8(bits), vget_high_u8(bits));

	sums = vpadd_u8(sums, sums);
	return vget_lane_u16(vreinterpret_u16_u8(vpadd_u8(sums, sums)), 0);
}

#include "raster/kernels_body.h"
#endif
