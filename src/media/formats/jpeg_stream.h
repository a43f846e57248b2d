/* One of libjpeg's decompressors, reading from a decoder's file. */
#pragma once

#include "media/decoder.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

/* Bytes that a stream passes over, as if the file did not have them. */
struct jpeg_gap {
	int64_t start, end;
};

struct jpeg_stream {
	struct jpeg_decompress_struct jpeg; /* first, so that callbacks can get back here */

	/* Set these before opening it. */
	struct decoder *decoder;
	jmp_buf *failed; /* where it jumps, once it has described a failure to the decoder */
	const struct jpeg_gap *gaps; /* those that lie ahead, in order */
	int gap_count;

	struct jpeg_error_mgr errors;
	struct jpeg_source_mgr source;
	int64_t offset;
	bool hit_eof;
	uint8_t buffer[65536];
};

/* Reads nothing yet. Finish it with jpeg_destroy_decompress. */
void jpeg_stream_open(struct jpeg_stream *stream);
