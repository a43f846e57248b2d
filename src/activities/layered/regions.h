/* Reads a colour map: a picture in which each region is painted in one flat colour.
 *
 * Brushes, scaling and JPEG all blend the colours along a border. Such pixels go to one of the two
 * sides, even where the blend happens to be the colour of a third region. Safe from any thread. */
#pragma once

#include "exhibit/exhibit.h"

enum { REGION_THRESHOLD = 127 };

/* `enlarged` says by how much the map was scaled from its file, which widens its borders. */
struct regions *regions_trace(const struct bitmap *map, double enlarged, const uint32_t *colours,
			      int count);

/* The same for the colours of an activity's objects, in their order. */
struct regions *regions_trace_map(const struct activity *activity, const struct bitmap *map,
				  double enlarged);
void regions_destroy(struct regions *regions);

/* The region of one of those colours, trimmed, with a smooth edge. Exactly its own pixels have an
 * alpha above REGION_THRESHOLD. */
struct picture regions_mask(const struct regions *regions, int index);
