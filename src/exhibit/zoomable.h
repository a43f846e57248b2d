/* Which of an exhibit's pictures get their pyramids before a visitor asks. */
#pragma once

#include "exhibit/exhibit.h"

/* Sets each asset's `pyramid_need`. The last step of opening an exhibit. */
void zoomable_choose(struct exhibit *exhibit);

/* The assets that have a need, the slowest to zoom into first. The array is the caller's. */
GPtrArray *zoomable_list(const struct exhibit *exhibit);
