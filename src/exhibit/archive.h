/* Reads the members of a zip file into memory. Nothing is ever unpacked onto a disk. */
#pragma once

#include "base/error.h"

#include <glib.h>

/* libzip's soname, for the LIBRARY macro. Include <zip.h> first. */
#define LIBZIP_FILE \
	(LIBZIP_VERSION_MAJOR == 1 && LIBZIP_VERSION_MINOR < 11 ? "libzip.so.4" : "libzip.so.5")

enum { MAX_MEMBER_MEGABYTES = 256 };

/* Only one thread at a time may use the result. */
struct archive *archive_open(const char *path, struct error *error);
void archive_close(struct archive *archive); /* accepts NULL */

/* The uncompressed size; 0 if there is no such member. */
int64_t archive_member_bytes(struct archive *archive, const char *member);

/* At most the first `limit` bytes of a member. */
GBytes *archive_read(struct archive *archive, const char *member, size_t limit,
		     struct error *error);
