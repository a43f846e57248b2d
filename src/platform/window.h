/* A display in a desktop window, with the mouse as a finger. SDL2 is loaded only for this. */
#pragma once

#include "input/touch_mapper.h"
#include "platform/display.h"

/* `size` may be 0 by 0. Input goes to `mapper`, with the times of clock_monotonic, and `*closed` is
 * set once the user closes the window. */
struct display *display_open_window(struct poller *poller, struct size size,
				    struct touch_mapper *mapper, bool *closed, struct error *error);
