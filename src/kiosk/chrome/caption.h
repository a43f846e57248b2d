/* Shows the words of a recording, a line or two at a time, in step with it. It keeps out of the
 * middle of the screen, and takes no touches. */
#pragma once

#include "kiosk/chrome/state.h"

struct caption *caption_create(struct ui *ui, const struct subtitle *subtitle);
void caption_destroy(struct caption *caption); /* accepts NULL */
moment caption_advance(struct caption *caption, moment now);
