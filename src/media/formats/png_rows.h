/* Reads the rows of a PNG that is not interlaced, in time that follows how much of it is painted.
 */
#pragma once

#include "media/decoder.h"

/* Adds every row to a started decoder. `offset` is that of the first IDAT chunk. */
bool png_rows_read(struct decoder *decoder, int64_t offset);
