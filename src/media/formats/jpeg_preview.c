#include "media/formats/jpeg_preview.h"

enum { MAX_BYTES = 4 << 20, FIELD_BYTES = 12, ENTRY_BYTES = 16, ENTRIES_TAG = 0xb002 };

/* Other types are other pictures: a stereo pair's half, a depth map, a gain map. */
enum { PREVIEW_VGA = 0x010001, PREVIEW_FULL_HD = 0x010002 };

struct mpf_index {
	const uint8_t *bytes;
	size_t length;
};

/* In the index's own byte order; zero past its end. */
static uint32_t number_at(struct mpf_index index, uint64_t at, unsigned size)
{
	uint32_t value = 0;

	for (unsigned i = 0; at + size <= index.length && i < size; i++)
		value = value << 8 | index.bytes[at + (*index.bytes == 'M' ? i : size - 1 - i)];
	return value;
}

/* Where the last, and so the largest, preview is described; 0 if there is none. */
static uint64_t find_entry(struct mpf_index index)
{
	uint64_t field = (uint64_t)number_at(index, 4, 4) + 2;
	uint64_t found = 0;

	while (field < index.length && number_at(index, field, 2) != ENTRIES_TAG)
		field += FIELD_BYTES;

	uint64_t entry = number_at(index, field + 8, 4);
	uint64_t end = MIN(entry + number_at(index, field + 4, 4), index.length);

	for (; entry < end; entry += ENTRY_BYTES) {
		uint32_t type = number_at(index, entry, 4) & 0xffffff;

		if (type == PREVIEW_VGA || type == PREVIEW_FULL_HD)
			found = entry;
	}
	return found;
}

GBytes *jpeg_preview_read(const struct reader *reader, int64_t header_bytes, const uint8_t *index,
			  size_t length)
{
	struct mpf_index whole = {.bytes = index, .length = length};
	uint64_t entry = find_entry(whole);
	uint32_t size = number_at(whole, entry + 4, 4);

	if (!entry || !size || size > MAX_BYTES || header_bytes > MAX_BYTES)
		return NULL;

	/* Offsets are relative to the index, and libjpeg does not report its position. */
	g_autofree uint8_t *header = g_malloc((size_t)header_bytes);
	const uint8_t *origin =
		memmem(header, reader_read(reader, 0, header, (size_t)header_bytes), index, length);

	if (!origin)
		return NULL;

	void *bytes = g_malloc(size);
	int64_t start = origin - header + (int64_t)number_at(whole, entry + 8, 4);

	return g_bytes_new_take(bytes, reader_read(reader, start, bytes, size));
}
