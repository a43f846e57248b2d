/* Sanity checks and defaults for the refresh rate and size that a screen reports. */
#pragma once

#include "base/geometry.h"
#include "base/moment.h"

/* The time of one refresh. Assumes 60 Hz if `hertz` is implausible, as it is on SPI panels. */
moment refresh_period(double hertz);

/* Compares aspect ratios: 0 if equal, about 0.1 if one is a tenth wider or narrower. */
double aspect_difference(struct size a, struct size b);

/* False for a physical size that no panel of this resolution has, and for the placeholders that
 * televisions, projectors and drivers report. */
bool millimetres_are_plausible(struct size millimetres, struct size pixels);

/* In inches: from the reported size if plausible, else what is usual for the resolution. */
double panel_diagonal(struct size millimetres, struct size pixels);

bool size_is_supported(struct size size);
