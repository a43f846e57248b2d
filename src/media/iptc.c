#include "media/iptc.h"

#include <string.h>

enum { MAX_BLOCK_BYTES = 64 << 10 };

/* 0 past the file's end. */
static uint32_t number_at(const struct reader *reader, int64_t at, int count, bool is_big_endian)
{
	uint8_t bytes[4] = {0};
	uint32_t number = 0;

	reader_read(reader, at, bytes, (size_t)count);
	for (int i = 0; i < count; i++)
		number = number << 8 | bytes[is_big_endian ? i : count - 1 - i];
	return number;
}

static GBytes *block_at(const struct reader *reader, int64_t at, int64_t length)
{
	size_t room = (size_t)CLAMP(length, 1, MAX_BLOCK_BYTES);
	void *bytes = g_malloc(room);

	return g_bytes_new_take(bytes, reader_read(reader, at, bytes, room));
}

/* It is one of Photoshop's resources, after a name that is padded to an even length. */
static GBytes *find_resource(const struct reader *reader, int64_t at, int64_t end)
{
	enum { MARK = 0x3842494d /* 8BIM */, IPTC_RESOURCE = 0x404 };

	while (at < end && number_at(reader, at, 4, true) == MARK) {
		int64_t data = at + 6 + (number_at(reader, at + 6, 1, true) + 2) / 2 * 2 + 4;
		int64_t length = number_at(reader, data - 4, 4, true);

		if (number_at(reader, at + 4, 2, true) == IPTC_RESOURCE)
			return block_at(reader, data, length);
		at = data + length + length % 2;
	}
	return NULL;
}

static GBytes *find_in_jpeg(const struct reader *reader)
{
	enum { FIRST_MARKER = 0xffc0, START_OF_SCAN = 0xffda, APP13 = 0xffed };
	GBytes *block = NULL;
	uint32_t marker;

	for (int64_t at = 2, end;
	     !block && (marker = number_at(reader, at, 2, true)) >= FIRST_MARKER &&
	     marker != START_OF_SCAN;
	     at = end) {
		end = at + 2 + number_at(reader, at + 2, 2, true);
		if (marker == APP13)
			block = find_resource(reader, at + 4 + (int)sizeof "Photoshop 3.0", end);
	}
	return block;
}

static GBytes *find_in_tiff(const struct reader *reader, bool is_big_endian)
{
	enum { ENTRY_BYTES = 12, IPTC_TAG = 33723, TYPE_LONG = 4 };
	int64_t directory = number_at(reader, 4, 4, is_big_endian);
	int64_t count = number_at(reader, directory, 2, is_big_endian);

	for (int64_t at = directory + 2; count--; at += ENTRY_BYTES) {
		int64_t unit = number_at(reader, at + 2, 2, is_big_endian) == TYPE_LONG ? 4 : 1;

		if (number_at(reader, at, 2, is_big_endian) == IPTC_TAG)
			return block_at(reader, number_at(reader, at + 8, 4, is_big_endian),
					unit * number_at(reader, at + 4, 4, is_big_endian));
	}
	return NULL;
}

GBytes *iptc_find(const struct reader *reader)
{
	enum { JPEG = 0xffd8, INTEL_TIFF = 0x49492a00, MOTOROLA_TIFF = 0x4d4d002a };
	uint32_t start = number_at(reader, 0, 4, true);

	if (start >> 16 == JPEG)
		return find_in_jpeg(reader);
	return start == INTEL_TIFF || start == MOTOROLA_TIFF
		       ? find_in_tiff(reader, start == MOTOROLA_TIFF)
		       : NULL;
}

char *iptc_text(GBytes *block, enum iptc_dataset dataset)
{
	enum { TAG_MARK = 0x1c, APPLICATION_RECORD = 2, HEAD_BYTES = 5 };
	size_t size = 0;
	const uint8_t *bytes = block ? g_bytes_get_data(block, &size) : NULL;

	for (size_t at = 0, length; at + HEAD_BYTES <= size && bytes[at] == TAG_MARK;
	     at += HEAD_BYTES + length) {
		length = MIN((size_t)(bytes[at + 3] << 8 | bytes[at + 4]), size - at - HEAD_BYTES);
		if (bytes[at + 1] != APPLICATION_RECORD || bytes[at + 2] != dataset)
			continue;

		g_autofree char *text = g_strndup((const char *)bytes + at + HEAD_BYTES, length);

		return g_utf8_validate(text, -1, NULL)
			       ? g_steal_pointer(&text)
			       : g_convert(text, -1, "UTF-8", "WINDOWS-1252", NULL, NULL, NULL);
	}
	return NULL;
}
