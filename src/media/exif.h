/* Reads the orientation and the colour space from an EXIF block. */
#pragma once

#include "media/decoder.h"

/* Sets the decoder's orientation, and its profile if it has none yet, where the block gives them.
 * The block may lack its "Exif" prefix. Fails only when a library is missing. */
bool exif_read(struct decoder *decoder, const uint8_t *block, size_t length);
