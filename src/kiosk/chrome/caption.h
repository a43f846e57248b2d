/* Shows the words of a recording, a line or two at a time, in step with it. It keeps out of the
 * middle of the screen, and takes no touches. */
#pragma once

#include "kiosk/chrome/state.h"

/* The caller destroys the layer. */
struct layer *caption_show(struct ui *ui, const struct subtitle *subtitle);
