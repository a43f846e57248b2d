#include "media/declared_size.h"

#include "media/reader.h"

#include <glib.h>

/* Where the last page should end. */
static int64_t end_of_ogg_pages(const struct reader *reader)
{
	enum { HEADER = 27 }; /* its last byte counts the segments, whose lengths follow */
	uint8_t page[HEADER + UINT8_MAX] = {0};
	int64_t end = 0;

	while (reader_read(reader, end, page, sizeof page) >= 4 && memcmp(page, "OggS", 4) == 0) {
		end += HEADER + page[HEADER - 1];
		for (int i = 0; i < page[HEADER - 1]; i++)
			end += page[HEADER + i];
	}
	return end;
}

/* Where the last chunk should end. A length of -1 means unknown. */
static int64_t end_of_caf_chunks(const struct reader *reader)
{
	enum { FILE_HEADER = 8, NAME = 4, MOST_CHUNKS = 100 };
	int64_t end = FILE_HEADER;
	int64_t length;

	for (int i = 0; i < MOST_CHUNKS; i++) {
		if (reader_read(reader, end + NAME, &length, sizeof length) < sizeof length)
			break;
		length = GINT64_FROM_BE(length);
		if (length < 0)
			return 0;
		end += NAME + (int64_t)sizeof length + MIN(length, reader->length);
	}
	return end;
}

/* The least file size that the headers imply, where FFmpeg would take the length from what is left
 * of the file; otherwise 0. A WAV recorded through a pipe declares 2 or 4 GB, which means unknown.
 */
static int64_t declared_bytes(const struct reader *reader)
{
	enum { UNKNOWN_LENGTH = 0x7fff0000 };
	struct {
		char name[4];
		uint32_t length;
	} chunk = {0};

	reader_read(reader, 0, &chunk, sizeof chunk);
	if (memcmp(chunk.name, "OggS", sizeof chunk.name) == 0)
		return end_of_ogg_pages(reader);
	if (memcmp(chunk.name, "caff", sizeof chunk.name) == 0)
		return end_of_caf_chunks(reader);

	uint32_t length = GUINT32_FROM_LE(chunk.length);

	return memcmp(chunk.name, "RIFF", sizeof chunk.name) == 0 && length < UNKNOWN_LENGTH
		       ? length
		       : 0;
}

bool file_has_declared_size(const char *path)
{
	struct reader reader;

	if (!reader_open(&reader, &(struct picture_source){.path = path}, &(struct error){0}))
		return false;

	bool is_long_enough = reader.length >= declared_bytes(&reader);

	reader_close(&reader);
	return is_long_enough;
}
