/* The loops that touch every pixel, built once for each kind of CPU. All give the same bits. */
#pragma once

#include "raster/bitmap.h"
#include "raster/cell.h"

#include <stddef.h>
#include <string.h>

/* An image as it lies on a tile. */
struct tile_view {
	uintptr_t
		corner; /* where the tile's first pixel would be, which may be outside the image */
	ptrdiff_t pitch;
};

static inline const uint8_t *view_at(struct tile_view view, struct point at)
{
	return (const uint8_t *)(view.corner +
				 (uintptr_t)(at.y * view.pitch + at.x * (ptrdiff_t)4));
}

/* The cells in which an image is blended over what is beneath it. */
struct coat {
	struct tile_view view;
	cell_set cells;
	cell_set last;   /* cells that need nothing more after this coat */
	cell_set inside; /* cells that `box` does not cut through */
	struct rect box; /* from the tile's corner */
	uint8_t opacity;
	bool opaque; /* at every pixel of the cells that are inside */
	/* For a posed sprite, 1 more than its index in the recipe's samplings; otherwise 0. */
	int sampling;
};

/* How to paint a tile: each cell to be painted has one ground, and any number of coats. */
struct recipe {
	/* A ground hides all that is beneath it. These are their images and their cells, from the
	 * top down, after a first that has no cells and whose image is the scratch. */
	struct tile_view views[1 + TILE_CELLS];
	cell_set grounds[1 + TILE_CELLS];
	struct coat *coats;         /* from the top down */
	struct sampling *samplings; /* of the posed sprites */
	int ground_count, coat_count, sampling_count;
	/* Cells whose ground does not go straight to the output. Those that are no coat's `last`
	 * are left for the caller. */
	cell_set held;
	/* Set by painting: for each held cell, which of `views` has its pixels so far. */
	uint8_t latest[TILE_CELLS];
	/* Cells between coats. It fits the first-level cache. */
	_Alignas(64) uint32_t scratch[TILE_HEIGHT][TILE_WIDTH];
	/* A posed coat, on its way from the sampler to be blended. */
	uint32_t sampled[TILE_HEIGHT][TILE_WIDTH];
};

enum output {
	OUTPUT_XRGB,
	OUTPUT_XRGB_STREAMED, /* past the cache, where the CPU can; rows start on a cache line */
	OUTPUT_RGB565,
	OUTPUT_COUNT,
};

struct kernels {
	const char *name;

	/* This many blended cells take one core long enough to be worth waking the others. */
	int heavy_work;

	/* Writes each cell once, and reads none. `pixels` is the tile's corner. */
	void (*paint[OUTPUT_COUNT])(struct recipe *recipe, uint8_t *pixels, ptrdiff_t pitch);
	const struct samplers *samplers;
	/* Makes streamed writes visible to others. */
	void (*flush)(void);

	/* A bit for each pixel whose alpha is above `threshold`; the last word is filled up with
	 * zeros. Like all kernels, it may read as far as STORE_SLACK pixels past the end. */
	void (*alpha_above)(uint16_t *bits, const uint32_t *pixels, int count, int threshold);
	/* The AND of the pixels. */
	uint32_t (*common_bits)(const uint32_t *pixels, int count);
};

/* The kernels that this CPU can run, fastest first; NULL past the last, which is the portable. */
const struct kernels *kernels_supported(int index);

static inline const struct kernels *kernels_best(void)
{
	return kernels_supported(0);
}

/* What is added to a pixel before it is cut to RGB565, by its row and column in a cell. */
extern const uint32_t dither_pattern[CELL_HEIGHT][CELL_WIDTH];

/* Scaling each channel to a multiple of its step first keeps exact colours free of dither. */
static inline uint16_t pixel_to_565(uint32_t pixel, uint32_t dither)
{
	pixel += dither - ((pixel >> 5 & 0x070007) | (pixel >> 6 & 0x000300));
	return (uint16_t)((pixel >> 8 & 0xf800) | (pixel >> 5 & 0x07e0) | (pixel >> 3 & 0x001f));
}

/* As pixel_over, but dividing by 255 in the way that vectors do best: times 257, over 65536. That
 * rounds the other way in a few cases, all within a hair of a tie. */
static inline uint32_t pixel_blend(uint32_t top, uint32_t beneath)
{
	uint32_t even = (beneath & 0x00ff00ff) * pixel_alpha(~top);
	uint32_t odd = (beneath >> 8 & 0x00ff00ff) * pixel_alpha(~top);

	even += (even >> 8 & 0x00ff00ff) + 0x00800080;
	odd += (odd >> 8 & 0x00ff00ff) + 0x00800080;
	return top + ((even >> 8 & 0x00ff00ff) | (odd & 0xff00ff00));
}

/* An opacity of 1 to 254 in 256ths, by which it is quicker to divide. */
static inline uint8_t opacity_share(uint8_t opacity)
{
	return (uint8_t)(opacity + (opacity >> 7));
}

/* `share` / 256 of `top` over `beneath`, with each channel rounded once. */
static inline uint32_t pixel_fade(uint32_t top, uint32_t beneath, uint32_t share)
{
	uint32_t rest = 256 - pixel_alpha(pixel_scale(top & 0xff000000, share));
	uint32_t even = (top & 0x00ff00ff) * share + (beneath & 0x00ff00ff) * rest;
	uint32_t odd = (top >> 8 & 0x00ff00ff) * share + (beneath >> 8 & 0x00ff00ff) * rest;

	return ((even + 0x00800080) >> 8 & 0x00ff00ff) | ((odd + 0x00800080) & 0xff00ff00);
}
