/* Tells in one look-up whether a small square of an image is all clear or all opaque, wherever it
 * lies. The cell masks cannot, since a posed sprite's cells lie at any angle on its image. */
#pragma once

#include "raster/bitmap.h"

/* A block is 2 by 2 pixels. */
enum { BLOCK_BITS = 1, BLOCK_SIDE = 1 << BLOCK_BITS, MAX_SQUARE = 8 /* blocks */ };

struct squares {
	int pitch;
	/* For each block, the side in blocks of the largest uniform square that has it as its top
	 * left corner: positive if opaque, negative if clear, and 0 if the block itself is neither.
	 * The image's outermost blocks count as going on for ever. The table starts MAX_SQUARE
	 * blocks above and to the left of the image, and ends one block past it. */
	int8_t sides[];
};

/* Release with free(). */
struct squares *squares_create(const uint32_t *pixels, struct size image, ptrdiff_t stride);
