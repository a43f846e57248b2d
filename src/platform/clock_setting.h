/* Sets the machine's clocks, for root. */
#pragma once

#include "base/error.h"

#include <stdint.h>

/* `wall` is in seconds since 1970. Leaves CLOCK_SET_MARK, whose folder must exist, and says how
 * many hardware clocks took the time too. */
bool clock_set_by_hand(int64_t wall, int *hardware_clocks, struct error *error);
