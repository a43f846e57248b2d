/* Gets a band from the kernels onto a surface of any size and format. */
#pragma once

#include "raster/kernels.h"
#include "raster/surface.h"

/* `corner` is the band's. Cells that the surface's edge cuts must each be a run of their own. */
void output_band(const struct kernels *kernels, const struct surface *surface, bool streamed,
		 struct point corner, struct band *band);
