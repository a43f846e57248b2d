/* The loops that filter posed sprites and convert film, built once for each kind of CPU. All give
 * the bits that mapping.h defines. */
#pragma once

#include "raster/kernels.h"
#include "raster/mapping.h"

/* A posed sprite as it lies on a tile. */
struct sampling {
	const struct mapping *mapping;
	struct point corner;   /* of the tile, from the mapping's origin */
	const uint32_t *quads; /* as in struct outline_tile */
	int ground;            /* in the recipe, or 0 */
};

enum { SAMPLED_PITCH = sizeof(uint32_t[TILE_WIDTH]) };

/* Both kinds write each of `cells` whole, where `pixels` is the tile's corner. Film is opaque even
 * outside its bounds, to which the caller must cut it. */
typedef void tile_sampler(const struct sampling *sampling, cell_set cells, uint8_t *pixels);
typedef void output_sampler(const struct sampling *sampling, cell_set cells, uint8_t *pixels,
			    ptrdiff_t pitch);

struct samplers {
	/* Premultiplied pixels, into a tile of packed rows. */
	tile_sampler *any[PATH_COUNT];
	/* For cells that are known to be opaque. NULL where `any` and a copy do as well. */
	output_sampler *opaque[PATH_COUNT][OUTPUT_COUNT];
};

/* One pixel at a time, for any mapping. */
tile_sampler sample_scalar;

/* Call before painting a recipe. Each posed ground goes straight to the output, and is taken off
 * the recipe, or else into the scratch, where its view points. */
void sample_grounds(const struct samplers *samplers, struct recipe *recipe, enum output output,
		    uint8_t *pixels, ptrdiff_t pitch);

/* Fills some rows of a clear bitmap, whose corner lies at `corner` from the mapping's origin. */
void sample_rows(const struct mapping *mapping, struct point corner, const struct bitmap *bitmap,
		 int first, int end);

/* For each pixel in a row of a cell: the first of its two columns in the source, and both weights.
 * The indexes run in one direction, in steps of at most two. */
struct column_taps {
	int32_t index[CELL_WIDTH], near[CELL_WIDTH], far[CELL_WIDTH];
};
