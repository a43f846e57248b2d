/* What fills the screen beside a scene of another shape: its own colours, blurred and
 * dying away, as if it lit the wall around it. Safe from any thread. */
#pragma once

#include "ui/cutout.h"
#include "ui/ui.h"

enum { SURROUND_SIDES = 2 };

/* `ground` is the scene's bottom layer, which fills `area`. The sides stay empty where they would
 * be slivers, and where the ground is not opaque, as the scene then has no edge. They also do in
 * the plain look, and where the curator has chosen a `background`. */
void surround_paint(struct cutout sides[SURROUND_SIDES], const struct bitmap *ground,
		    struct rect area, const struct screen *screen, const struct exhibit *exhibit);
