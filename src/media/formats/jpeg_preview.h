/* The screen-sized copy that many cameras append to a photograph (CIPA DC-007). */
#pragma once

#include "media/reader.h"

#include <glib.h>

/* `index` is the body of the file's MPF segment, which lies within its first `header_bytes`.
 * Returns the preview's bytes, or NULL.
 *
 * The index says how far beyond the photograph the preview starts. An editor that saves other
 * pixels drops the preview or changes that distance, so one that is found there is of this very
 * picture. */
GBytes *jpeg_preview_read(const struct reader *reader, int64_t header_bytes, const uint8_t *index,
			  size_t length);
