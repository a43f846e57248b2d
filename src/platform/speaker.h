/* An open ALSA PCM that plays the mixer's blocks. Calls may block, so keep them off the main
 * loop. */
#pragma once

#include "media/mixer.h"

/* NULL, with errno, on failure. */
struct speaker *speaker_open(const char *device, struct error *error);
void speaker_close(struct speaker *speaker); /* accepts NULL */

/* On HDMI, plays silence while the screen synchronises to the stream. Does nothing on other
 * cards. */
bool speaker_prime(struct speaker *speaker, struct error *error);

/* Blocks until the buffer has room. Fails if the device has gone, or has taken nothing for a
 * second. */
bool speaker_write(struct speaker *speaker, const struct mixer_block *block, struct error *error);

/* How long until the next block that is written begins to be heard. */
moment speaker_delay(struct speaker *speaker);
