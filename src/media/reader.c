#include "media/reader.h"

#include "base/jobs.h"
#include "base/memory.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A buffer for small reads, since libraries read headers a few bytes at a time. */
struct read_ahead {
	int64_t start, end;
	uint8_t bytes[4096];
};

static bool examine(struct reader *reader, struct error *error)
{
	if (fstat(reader->descriptor, &reader->status) || !S_ISREG(reader->status.st_mode)) {
		reader_close(reader);
		return error_set(error, "is not an ordinary file; put a file in its place");
	}
	reader->length = reader->status.st_size;
	reader->ahead = memory_create(1, sizeof *reader->ahead);
	return true;
}

bool reader_open(struct reader *reader, const struct picture_source *source, struct error *error)
{
	*reader = (struct reader){.descriptor = -1,
				  .frame = source->frame,
				  .drawn_size = source->drawn_size,
				  .bytes = source->bytes,
				  .length = (int64_t)source->length};
	if (source->bytes || !source->path)
		return true;

	/* Opening a named pipe would otherwise wait for ever. */
	reader->descriptor = open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (reader->descriptor < 0)
		return error_set(error, "cannot be opened (%s); check its name and permissions",
				 strerror(errno));
	reader->path = source->path;
	return examine(reader, error);
}

bool reader_adopt(struct reader *reader, int descriptor, struct error *error)
{
	*reader = (struct reader){.descriptor = descriptor};
	return examine(reader, error);
}

void reader_close(struct reader *reader)
{
	if (reader->descriptor >= 0)
		close(reader->descriptor);
	free(reader->ahead);
	*reader = (struct reader){.descriptor = -1};
}

static size_t read_file(const struct reader *reader, int64_t offset, void *to, size_t count)
{
	ssize_t got = TEMP_FAILURE_RETRY(pread(reader->descriptor, to, count, offset));

	return got < 0 ? 0 : (size_t)got;
}

static size_t read_buffered(const struct reader *reader, int64_t offset, void *to, size_t count)
{
	struct read_ahead *ahead = reader->ahead;

	if (offset < ahead->start || offset + (int64_t)count > ahead->end) {
		ahead->start = offset;
		ahead->end = offset +
			     (int64_t)read_file(reader, offset, ahead->bytes, sizeof ahead->bytes);
	}
	if (offset + (int64_t)count > ahead->end)
		count = (size_t)(ahead->end - offset);
	memcpy(to, ahead->bytes + (offset - ahead->start), count);
	return count;
}

bool reader_is_stopped(const struct reader *reader)
{
	return job_is_abandoned() || (reader->stop && *reader->stop);
}

size_t reader_read(const struct reader *reader, int64_t offset, void *to, size_t count)
{
	if (!count || offset < 0 || offset >= reader->length || reader_is_stopped(reader))
		return 0;
	if (count > (uint64_t)(reader->length - offset))
		count = (size_t)(reader->length - offset);
	if (reader->bytes) {
		memcpy(to, reader->bytes + offset, count);
		return count;
	}
	return (count < sizeof reader->ahead->bytes ? read_buffered : read_file)(reader, offset, to,
										 count);
}

GBytes *reader_read_all(const struct reader *reader)
{
	size_t length = (size_t)reader->length;
	void *bytes = reader->length <= INT_MAX ? g_try_malloc(length) : NULL;

	if (bytes && reader_read(reader, 0, bytes, length) == length)
		return g_bytes_new_take(bytes, length);
	g_free(bytes);
	return NULL;
}
