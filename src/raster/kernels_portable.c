/* Plain C, for any CPU. */
#include "raster/kernels.h"

#include <string.h>

#define KERNELS kernels_portable
#define KERNELS_NAME "portable"
#define SAMPLERS samplers_portable
#define HEAVY_WORK 4000
#define CAN_STREAM false

struct block {
	uint32_t pixels[CELL_WIDTH];
};

struct lanes {
	int from, to;
};

INLINE struct block block_load(const void *from)
{
	struct block block;

	memcpy(&block, __builtin_assume_aligned(from, 4), sizeof block);
	return block;
}

INLINE void block_store(void *to, struct block block)
{
	memcpy(to, &block, sizeof block);
}

INLINE void block_stream(void *to, struct block block)
{
	block_store(to, block);
}

static void stream_flush(void)
{
}

INLINE void block_store_565(void *to, struct block block, const uint32_t *dither)
{
	uint16_t words[CELL_WIDTH];

	for (int i = 0; i < CELL_WIDTH; i++)
		words[i] = pixel_to_565(block.pixels[i], dither[i]);
	memcpy(to, words, sizeof words);
}

INLINE struct lanes lanes_between(int from, int to)
{
	return (struct lanes){from, to};
}

INLINE struct block block_keep(struct block block, struct lanes lanes)
{
	for (int i = 0; i < CELL_WIDTH; i++)
		if (i < lanes.from || i >= lanes.to)
			block.pixels[i] = 0;
	return block;
}

INLINE struct block block_over(struct block top, struct block beneath)
{
	for (int i = 0; i < CELL_WIDTH; i++) {
		uint32_t pixel = top.pixels[i];

		if (pixel_alpha(pixel) == 255)
			beneath.pixels[i] = pixel;
		else if (pixel)
			beneath.pixels[i] = pixel_blend(pixel, beneath.pixels[i]);
	}
	return beneath;
}

INLINE struct block block_fade(struct block top, struct block beneath, uint8_t share)
{
	for (int i = 0; i < CELL_WIDTH; i++)
		beneath.pixels[i] = pixel_fade(top.pixels[i], beneath.pixels[i], share);
	return beneath;
}

#define block_mix block_fade

INLINE uint16_t block_alpha_above(struct block block, uint8_t threshold)
{
	uint32_t bits = 0;

	for (int i = 0; i < CELL_WIDTH; i++)
		bits |= (uint32_t)(pixel_alpha(block.pixels[i]) > threshold) << i;
	return (uint16_t)bits;
}

#include "raster/kernels_body.h"
#include "raster/kernels_portable_samplers.h"
