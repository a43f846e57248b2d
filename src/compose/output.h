/* The cells that kernels cannot write to a surface themselves: those that its edge cuts through,
 * and all cells in the formats that only fbdev drivers offer. */
#pragma once

#include "raster/kernels.h"
#include "raster/surface.h"

static inline uint8_t *surface_at(const struct surface *surface, struct point at)
{
	return surface->pixels + (ptrdiff_t)at.y * surface->pitch +
	       (ptrdiff_t)at.x * format_bytes(surface->format);
}

/* The part of the tile at `corner` that lies on the surface, measured from that corner. */
static inline struct rect output_part(const struct surface *surface, struct point corner)
{
	return (struct rect){0, 0, int_min(surface->size.width - corner.x, TILE_WIDTH),
			     int_min(surface->size.height - corner.y, TILE_HEIGHT)};
}

static inline cell_set output_cells_to_hold(const struct surface *surface, struct point corner)
{
	if (surface->format != FORMAT_XRGB8888 && surface->format != FORMAT_RGB565)
		return UINT64_MAX;
	if (corner.x + TILE_WIDTH <= surface->size.width &&
	    corner.y + TILE_HEIGHT <= surface->size.height)
		return 0;
	return ~cells_inside(output_part(surface, corner));
}

/* Writes out cells that painting has left held. Returns how many of their pixels lie off the
 * surface. */
int output_held(const struct surface *surface, struct point corner, const struct recipe *recipe,
		cell_set cells);
