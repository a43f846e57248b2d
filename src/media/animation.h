/* Animated GIF, PNG and WebP files. Each frame is a whole picture, which picture_load gives for
 * the source's `frame`. */
#pragma once

#include "base/error.h"
#include "base/moment.h"
#include "media/picture_types.h"

#include <glib.h>

/* How long each frame shows, as `moment`s, in a new array that is empty for a still picture. Only a
 * file that says it is animated costs more than a read of its header. NULL after a failure. */
GArray *animation_durations(const struct picture_source *source, struct error *error);
