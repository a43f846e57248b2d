/* A tree as a zip file, made as it is read. libzip must seek in what it writes, so it would need
 * the whole exhibit's room on the disk again. Files are stored as they are, since pictures and
 * films do not shrink. */
#pragma once

#include "update/tree.h"

/* Everything lies in a folder named `top`. `tree` is borrowed. */
struct zip_stream *zip_stream_create(const struct tree *tree, const char *top);
void zip_stream_destroy(struct zip_stream *stream); /* accepts NULL */

bool zip_stream_is_over(const struct zip_stream *stream);

/* Does a little more of the work, and returns how many bytes that gave, which may be 0. It is -1 if
 * a file cannot be read, or has changed. */
ssize_t zip_stream_read(struct zip_stream *stream, char *buffer, size_t room);
