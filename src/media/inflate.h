/* Unpacks a zlib stream (RFC 1950 and 1951) a row at a time. A cut-out is nearly all long runs:
 * zlib copies those a byte at a time, and libdeflate, which does not, cannot stream. The checksum
 * at the stream's end is not read. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct inflate_input {
	/* Gives up to `room` more packed bytes, and 0 once there are none. */
	size_t (*read)(void *data, uint8_t *to, size_t room);
	void *data;
	size_t row_bytes;
};

/* So many bytes after a row may be read, and hold anything. */
enum { INFLATE_SLACK = 64 };

struct inflater *inflater_create(const struct inflate_input *input);
void inflater_destroy(struct inflater *inflater); /* accepts NULL */

/* Good until the next call. NULL, from then on, if the stream is damaged or too short. */
const uint8_t *inflater_next_row(struct inflater *inflater);
