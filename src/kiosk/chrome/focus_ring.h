/* The visible focus: a frame of any size from eight sprites, so it glides with nothing redrawn. */
#pragma once

#include "ui/stage.h"

/* The stage owns it. */
struct focus_ring *focus_ring_create(struct stage *stage);

/* Surrounds `target`, gliding there if it is a new one. NULL hides it. Since targets move, call it
 * after ui_advance. Returns whether it is still on its way. */
bool focus_ring_follow(struct focus_ring *ring, const struct touch_target *target, moment now);
