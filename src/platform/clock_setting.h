/* Sets the system clock and the hardware clocks (RTCs). Needs root. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* `wall` is in seconds since 1970. Creates the file CLOCK_SET_MARK, whose folder must exist.
 * `*hardware_clocks` receives the number of RTCs that were set too. */
bool clock_set_by_hand(int64_t wall, int *hardware_clocks, struct error *error);
