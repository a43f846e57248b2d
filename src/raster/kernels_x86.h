/* The primitives for x86, at any vector width. The file that includes this defines VECTOR_BYTES,
 * V(operation) to name an intrinsic of that width, and after it the three that differ in kind:
 * vector_stream, block_narrow and vector_signs. */
#include "raster/kernels.h"

#include <immintrin.h>
#include <string.h>

#define HEAVY_WORK 46000
#define CAN_STREAM true

enum { VECTOR_PIXELS = VECTOR_BYTES / 4, PARTS = CELL_WIDTH / VECTOR_PIXELS };

typedef long long raw __attribute__((vector_size(VECTOR_BYTES)));
typedef uint32_t quads __attribute__((vector_size(VECTOR_BYTES)));
typedef int32_t signed_quads __attribute__((vector_size(VECTOR_BYTES)));
typedef uint16_t words __attribute__((vector_size(VECTOR_BYTES)));

struct block {
	quads part[PARTS];
};

struct lanes {
	struct block mask;
};

INLINE void vector_stream(void *to, quads vector);
/* Stores the 16-bit value in each pixel. */
INLINE void block_narrow(void *to, struct block block);
/* The top bit of each pixel. */
INLINE uint32_t vector_signs(quads vector);

#define EACH_PART(i) _Pragma("GCC unroll 4") for (int(i) = 0; (i) < PARTS; (i)++)

INLINE quads vector_load(const void *from, int part)
{
	quads vector;

	memcpy(&vector, (const char *)from + part * sizeof vector, sizeof vector);
	return vector;
}

INLINE words even(quads vector)
{
	return (words)vector & 0xff;
}

INLINE words odd(quads vector)
{
	return (words)vector >> 8;
}

/* In all four bytes of each pixel. */
INLINE words alpha(quads vector)
{
#ifdef __SSSE3__
	static const uint32_t order[] = {0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f,
					 0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f,
					 0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f,
					 0x03030303, 0x07070707, 0x0b0b0b0b, 0x0f0f0f0f};

	return (words)V(shuffle_epi8)((raw)vector, (raw)vector_load(order, 0));
#else
	return (words)(vector >> 24 | vector >> 24 << 16) * 257;
#endif
}

INLINE words divide_by_255(words products)
{
	return (words)V(mulhi_epu16)((raw)(products + 128), V(set1_epi16)(257));
}

/* Each word divided by 256, to nearest, in alternate bytes. */
INLINE quads interleave(words evens, words odds)
{
#if VECTOR_BYTES == 32
	return (quads)V(blendv_epi8)(V(mulhrs_epi16)((raw)evens, V(set1_epi16)(128)),
				     (raw)(odds + 128), V(set1_epi16)(-256));
#else
	return (quads)((evens + 128) >> 8 | ((odds + 128) & 0xff00));
#endif
}

INLINE struct block block_load(const void *from)
{
	struct block block;

	EACH_PART(i)
	block.part[i] = vector_load(from, i);
	return block;
}

INLINE void block_store(void *to, struct block block)
{
	EACH_PART(i)
	{
		quads vector = block.part[i];

		memcpy((char *)to + i * sizeof vector, &vector, sizeof vector);
	}
}

INLINE void block_stream(void *to, struct block block)
{
	EACH_PART(i)
	vector_stream((quads *)to + i, block.part[i]);
}

static void stream_flush(void)
{
	_mm_sfence();
}

INLINE quads to_565(quads pixel, quads dither)
{
	pixel += dither - ((pixel >> 5 & 0x070007) | (pixel >> 6 & 0x000300));

	/* One multiply-add moves red and blue to either side of green. */
	quads ends = (quads)V(madd_epi16)((raw)(pixel & 0xf800f8), V(set1_epi32)(0x20000004));

	return (ends | (pixel & 0xfc00)) >> 5;
}

INLINE void block_store_565(void *to, struct block block, const uint32_t *dither)
{
	EACH_PART(i)
	block.part[i] = to_565(block.part[i], vector_load(dither, 0));
	block_narrow(to, block);
}

INLINE struct lanes lanes_between(int from, int to)
{
	static const int32_t step[2 * CELL_WIDTH] = {
		[CELL_WIDTH] = -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
	struct lanes lanes;

	EACH_PART(i)
	lanes.mask.part[i] =
		vector_load(step + CELL_WIDTH - from, i) & ~vector_load(step + CELL_WIDTH - to, i);
	return lanes;
}

INLINE struct block block_keep(struct block block, struct lanes lanes)
{
	EACH_PART(i)
	block.part[i] &= lanes.mask.part[i];
	return block;
}

INLINE struct block block_over(struct block top, struct block beneath)
{
	EACH_PART(i)
	{
		raw rest = (raw)alpha(~top.part[i]);
		words bytes = (words)beneath.part[i];

		top.part[i] += interleave((words)V(mulhi_epu16)((raw)(bytes << 8), rest),
					  (words)V(mulhi_epu16)((raw)(bytes & 0xff00), rest));
	}
	return top;
}

INLINE quads weigh(quads top, uint16_t share, quads beneath, words rest)
{
	return interleave(even(top) * share + even(beneath) * rest,
			  odd(top) * share + odd(beneath) * rest);
}

INLINE struct block block_fade(struct block top, struct block beneath, uint8_t share)
{
	EACH_PART(i)
	top.part[i] = weigh(top.part[i], share, beneath.part[i],
			    256 - divide_by_255((alpha(top.part[i]) >> 8) * (uint16_t)share));
	return top;
}

INLINE quads mix(quads top, quads beneath, uint8_t share)
{
#ifdef __SSSE3__
	/* One instruction weighs a pair of bytes, but takes them as signed. */
	raw weights = V(set1_epi16)((int16_t)((256 - share) << 8 | share));
	raw a = (raw)(top ^ 0x80808080);
	raw b = (raw)(beneath ^ 0x80808080);
	raw low = V(maddubs_epi16)(weights, V(unpacklo_epi8)(a, b));
	raw high = V(maddubs_epi16)(weights, V(unpackhi_epi8)(a, b));

	return (quads)V(packs_epi16)(V(mulhrs_epi16)(low, V(set1_epi16)(128)),
				     V(mulhrs_epi16)(high, V(set1_epi16)(128))) ^
	       0x80808080;
#else
	return weigh(top, share, beneath, (words){0} + (uint16_t)(256 - share));
#endif
}

INLINE struct block block_mix(struct block top, struct block beneath, uint8_t share)
{
	EACH_PART(i)
	top.part[i] = mix(top.part[i], beneath.part[i], share);
	return top;
}

INLINE uint16_t block_alpha_above(struct block block, uint8_t threshold)
{
	uint32_t bits = 0;

	EACH_PART(i)
	bits |= vector_signs((uint32_t)threshold - (block.part[i] >> 24)) << i * VECTOR_PIXELS;
	return (uint16_t)bits;
}

#include "raster/kernels_body.h"
