#include "media/reader.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

bool reader_open(struct reader *reader, const struct picture_source *source, struct error *error)
{
	*reader = (struct reader){-1, source->bytes, (int64_t)source->length};
	if (source->bytes || !source->path)
		return true;

	/* Opening a named pipe would otherwise wait for ever. */
	reader->descriptor = open(source->path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
	if (reader->descriptor < 0)
		return error_set(error, "cannot be opened (%s); check its name and permissions",
				 strerror(errno));
	if (fstat(reader->descriptor, &reader->status) || !S_ISREG(reader->status.st_mode)) {
		reader_close(reader);
		return error_set(error, "is not an ordinary file; put a file in its place");
	}
	reader->length = reader->status.st_size;
	return true;
}

void reader_close(struct reader *reader)
{
	if (reader->descriptor >= 0)
		close(reader->descriptor);
	reader->descriptor = -1;
}

size_t reader_read(const struct reader *reader, int64_t offset, void *to, size_t count)
{
	if (offset < 0 || offset >= reader->length)
		return 0;
	if (count > (uint64_t)(reader->length - offset))
		count = (size_t)(reader->length - offset);
	if (reader->bytes) {
		memcpy(to, reader->bytes + offset, count);
		return count;
	}

	ssize_t got = TEMP_FAILURE_RETRY(pread(reader->descriptor, to, count, offset));

	return got < 0 ? 0 : (size_t)got;
}
