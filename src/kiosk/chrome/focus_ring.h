/* The visible focus: a frame of any size from eight sprites, so it glides with nothing redrawn. */
#pragma once

#include "ui/ui.h"

struct focus_ring *focus_ring_create(struct ui *ui);
void focus_ring_destroy(struct focus_ring *ring); /* accepts NULL */

/* Surrounds `stop`, gliding there if it is a new one. NULL hides it. Returns when to call it next.
 */
moment focus_ring_follow(struct focus_ring *ring, const struct stop *stop, moment now);
