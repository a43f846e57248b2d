/* Everything that replays a trace. */
#pragma once

#include "bench/race/subject.h"

extern const struct renderer pixman_peer, sdl_peer, qt_peer;
extern const struct renderer redraw_everything, clear_each_sprite, one_rectangle;

/* Vitrine on one thread: upright, turned by 90 degrees, and in RGB565. */
extern const struct renderer subject_alone, subject_turned, subject_565;

/* The memory limit. Draws nothing, but copies as many bytes as Vitrine writes, in one run. */
extern const struct renderer mover;
