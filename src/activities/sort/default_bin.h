/* A bin that the curator gave no picture. Each has a colour and an emblem of its own, and shows an
 * example, so that a child who cannot read knows what goes in it. */
#pragma once

#include "activities/sort/art.h"

/* The size to which its example should be fitted. */
struct size default_bin_example_size(const struct bin_art *bin);

/* As large as the bin's area. `example` may be empty. */
struct bitmap default_bin_draw(const struct sort_art *art, const struct bin_art *bin,
			       const struct bitmap *example);
