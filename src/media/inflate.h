/* Unpacks a zlib stream, to be taken a row at a time. libdeflate is many times quicker than zlib on
 * a cut-out's long runs, but cannot stream. So it is used while a bounded amount of memory can be
 * spared, and zlib otherwise. The stream's checksum is not read. For any thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct inflate_input {
	/* Gives up to `room` more packed bytes, and 0 once there are none. */
	size_t (*read)(void *data, uint8_t *to, size_t room);
	void *data;
	int64_t packed_bytes; /* or more */
	size_t row_bytes;
	int64_t row_count;
};

/* So many bytes after a row may be read, and hold anything. */
enum { INFLATE_SLACK = 64 };

struct inflater *inflater_create(const struct inflate_input *input);
void inflater_destroy(struct inflater *inflater); /* accepts NULL */

/* Good until the next call. NULL if the stream is damaged or too short. */
const uint8_t *inflater_next_row(struct inflater *inflater);

/* libdeflate is used only while a hold lasts, as for the layers of a scene. Its buffers are then
 * used again and again; for one picture, their fresh pages would cost more than the unpacking.
 * Jobs that can wait, such as a menu's pictures, take turns with one. */
void inflate_hold_buffers(void);
void inflate_release_buffers(void);
