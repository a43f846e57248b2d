/* The rows of a PNG, from the top, without ever holding the picture: an interlaced one is read at
 * seven places at once. */
#pragma once

#include "media/decoder.h"

/* Adds every row to the decoder. `start` is the offset of the first IDAT chunk. */
bool png_rows_decode(struct decoder *decoder, int64_t start, bool interlaced);
