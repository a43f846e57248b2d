/* What tells a film's poster from a photograph. Safe on a worker, with a copy of the ui. */
#pragma once

#include "ui/ui.h"

/* A play sign in the middle of the poster and, where there is room, the film's length in a corner.
 */
void play_mark_draw(const struct ui *ui, const struct asset *film, struct bitmap *poster);
