/* Streams a sound file as stereo frames at SOUND_RATE, resampling and downmixing as needed. */
#pragma once

#include "media/sound.h"

/* NULL on failure. */
struct recording *recording_open(const char *path, struct error *error);
void recording_close(struct recording *recording); /* accepts NULL */

/* Returns how many frames it gave: fewer than `count` only at the end, or where the file is
 * damaged.
 */
int recording_read(struct recording *recording, struct sound_frame *frames, int count);
