/* What both back ends make of the figures that a screen gives about itself. */
#pragma once

#include "base/geometry.h"
#include "base/moment.h"

/* One refresh; that of 60 Hz if `hertz` is absurd, as it is on SPI panels. */
moment refresh_period(double hertz);

/* 0 by 0 for the stand-ins that televisions, projectors and drivers give. */
struct size believable_millimetres(uint32_t width, uint32_t height);

bool size_is_playable(struct size size);
