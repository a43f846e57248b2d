/* Random access to a picture's bytes, in a file or in memory. Files are never mapped: a mapping
 * counts as memory, and raises SIGBUS if the file is overwritten or its drive is unplugged. */
#pragma once

#include "base/error.h"
#include "media/picture_types.h"

#include <glib.h>
#include <stdatomic.h>
#include <sys/stat.h>

/* A picture within a file, such as a layer of an archive, which has to be unpacked whole. */
struct picture_member {
	const char *name;
	int64_t whole_bytes; /* to unpack and decode it */
	GBytes *(*unpack)(const char *path, const char *name, struct error *error);
};

struct reader {
	int descriptor;   /* -1 for memory */
	const char *path; /* borrowed; NULL for memory */
	int frame;        /* these two as in picture_source */
	struct size drawn_size;
	const uint8_t *bytes;
	int64_t length;
	struct stat status; /* zero for memory */
	struct read_ahead *ahead;
	const atomic_bool *stop; /* optional */
};

/* Nothing needs closing after a failure. */
bool reader_open(struct reader *reader, const struct picture_source *source, struct error *error);
/* The same for an open file, which is then the reader's, even after a failure. */
bool reader_adopt(struct reader *reader, int descriptor, struct error *error);
void reader_close(struct reader *reader);

/* Returns how many bytes it read: fewer than `count` only at the end, if the disk fails, or once
 * the thread's job is abandoned or `stop` is set, which is how a decoder is stopped. */
size_t reader_read(const struct reader *reader, int64_t offset, void *to, size_t count);

/* For a decoder that can make many rows without a read. */
bool reader_is_stopped(const struct reader *reader);

/* NULL if it is cut short, or there is no memory for it. */
GBytes *reader_read_all(const struct reader *reader);
