/* Streams a JPEG that has several scans, such as a progressive one. Left to itself, libjpeg holds
 * every coefficient of the picture, at 3 to 8 bytes a pixel. Here each scan has a decompressor of
 * its own, and they take turns at one row of blocks. */
#pragma once

#include "media/formats/jpeg_stream.h"

/* `first` has read its header, and must outlive the result. */
struct jpeg_scans *jpeg_scans_create(struct jpeg_stream *first);
void jpeg_scans_destroy(struct jpeg_scans *scans); /* accepts NULL */

/* In place of jpeg_start_decompress on `first`, which then gives the rows. A failure either returns
 * false or jumps as `first` does. */
bool jpeg_scans_start(struct jpeg_scans *scans);
