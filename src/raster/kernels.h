/* The loops that touch every pixel, built once for each kind of CPU. All give the same bits. */
#pragma once

#include "raster/bitmap.h"
#include "raster/cell.h"

#include <stddef.h>

/* Pixels that show somewhere in a tile. Coordinates are from the tile's corner. */
struct source {
	/* Where the pixel at the tile's corner would be. A number, as it may be outside the image.
	 */
	uintptr_t pixels;
	ptrdiff_t pitch;
	/* The cells (low half) and bands (high half) that lie wholly inside `box`. `plain` is the
	 * same at full opacity, and otherwise nothing. */
	uint64_t plain, inner;
	struct rect box;
	uint8_t opacity;
	bool opaque;
};

/* What a cell shows, from the bottom up. The bottom source hides all beneath it. */
struct stack {
	const struct stack *above;
	const struct source *source;
};

/* A band, as runs of neighbouring cells that have the same stack. */
struct band {
	int index;                              /* within the tile */
	uint32_t starts;                        /* the first cell of each run */
	uint32_t breaks;                        /* these, and the first cell after each run */
	const struct stack *stacks[BAND_CELLS]; /* for the starts */
};

static inline int band_run_length(const struct band *band, int start)
{
	return 1 + lowest_bit((band->breaks >> 1 | 1U << (BAND_CELLS - 1)) >> start);
}

enum output {
	OUTPUT_XRGB,
	OUTPUT_XRGB_STREAMED, /* past the cache, where the CPU can; rows start on a cache line */
	OUTPUT_RGB565,
	OUTPUT_COUNT,
};

struct kernels {
	const char *name;

	/* Blends each cell in registers and writes it once. `pixels` is the band's corner. */
	void (*paint[OUTPUT_COUNT])(const struct band *band, uint8_t *pixels, ptrdiff_t pitch);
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

/* `top` at `opacity` over `beneath`, with each channel rounded once. At 255 it is pixel_over. */
static inline uint32_t pixel_fade(uint32_t top, uint32_t beneath, uint32_t opacity)
{
	uint32_t rest = 255 - pixel_alpha(pixel_scale(top & 0xff000000, opacity));

	return pixel_from_products((top & 0x00ff00ff) * opacity + (beneath & 0x00ff00ff) * rest,
				   (top >> 8 & 0x00ff00ff) * opacity +
					   (beneath >> 8 & 0x00ff00ff) * rest);
}

#define INLINE static inline __attribute__((always_inline))
