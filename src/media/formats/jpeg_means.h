/* A JPEG at an eighth of its size, for thumbnails. That needs only each block's mean, so the rest
 * of its codes can be stepped over several at a time, where libjpeg has to decode every one. */
#pragma once

#include "media/reader.h"

struct jpeg_decompress_struct;

/* `jpeg` has just read its header, which ends at `offset`, and is left as it is. Gives an empty
 * bitmap for anything but a sound baseline picture in YCbCr: libjpeg then decodes or judges it. */
struct bitmap jpeg_means_decode(const struct jpeg_decompress_struct *jpeg,
				const struct reader *reader, int64_t offset);
