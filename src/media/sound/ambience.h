/* Repeats a recording without a seam, whether or not it was made to loop: its end fades into its
 * start. */
#pragma once

#include "media/sound/source.h"

/* `source` is borrowed, and has been studied. */
struct ambience *ambience_create(struct sound_source *source);
void ambience_destroy(struct ambience *ambience); /* accepts NULL */

/* The next frames. False if the source fails. */
bool ambience_read(struct ambience *ambience, struct sound_frame *frames, int count,
		   struct error *error);
