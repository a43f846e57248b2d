/* Converts multi-touch protocol A, in which each report lists all fingers without identifying them,
 * to the slots of protocol B. mtdev does the tracking. */
#pragma once

#include "input/traits.h"

/* Further fingers in a report are left out. mtdev has 32 slots and does not check them, and those
 * of two reports may be in use at once. */
enum { ANONYMOUS_MAX_FINGERS = 16 };

struct anonymous *anonymous_create(const struct traits *traits);
void anonymous_destroy(struct anonymous *anonymous); /* accepts NULL */

void anonymous_put(struct anonymous *anonymous, const struct input_event *event);

/* After a SYN_REPORT, gives that report as the events of a slotted device, one at a time. */
bool anonymous_get(struct anonymous *anonymous, struct input_event *event);
