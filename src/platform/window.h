/* A desktop window as the panel, with the mouse as a finger. SDL2 is loaded only for this. */
#pragma once

#include "input/glass.h"
#include "platform/display.h"

/* `size` may be 0 by 0. Input goes to `glass`, with the times of clock_monotonic, and `*closed` is
 * set once the user closes the window. */
struct display *display_open_window(struct poller *poller, struct size size, struct glass *glass,
				    bool *closed, struct error *error);
