/* Extracts the screen-sized preview that many cameras append to a JPEG (MPF, CIPA DC-007). */
#pragma once

#include "media/reader.h"

#include <glib.h>

/* `index` is the body of the file's MPF segment, which lies within its first `header_bytes`.
 * Returns the preview's bytes, or NULL.
 *
 * The index gives the preview's offset. An editor that changes the picture drops the preview or
 * invalidates that offset, so a preview that is found there is not stale. */
GBytes *jpeg_preview_read(const struct reader *reader, int64_t header_bytes, const uint8_t *index,
			  size_t length);
