/* Makes every level of a pyramid in one pass over the picture, on all cores. */
#pragma once

#include "media/decoder.h"
#include "media/pyramid/file.h"

/* What pyramid_make takes, besides the decoder's own. */
int64_t pyramid_making_bytes(const struct slice_grid *grid);

/* Adds all the slices of the picture that `decoder` has opened. A failure is the decoder's error.
 */
bool pyramid_make(struct decoder *decoder, struct pyramid_file *file,
		  const struct pyramid_watcher *watcher);
