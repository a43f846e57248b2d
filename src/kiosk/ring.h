/* The visible focus: a frame of any size from eight sprites, so it glides with nothing redrawn. */
#pragma once

#include "ui/ui.h"

struct ring *ring_create(struct ui *ui);
void ring_destroy(struct ring *ring); /* accepts NULL */

/* Surrounds `stop`, gliding there if it is a new one. NULL hides it. Returns when to call it next.
 */
moment ring_follow(struct ring *ring, const struct stop *stop, moment now);
