/* Each file is read twice, first for its checksum. A header that leaves that for later is not
 * understood by every program that unpacks stored files. */
#include "studio/intake/zip_stream.h"

#include <stdint.h>
#include <sys/stat.h>
#include <zlib.h>

enum {
	LOCAL_HEADER = 0x04034b50,
	CENTRAL_HEADER = 0x02014b50,
	ZIP64_END = 0x06064b50,
	ZIP64_LOCATOR = 0x07064b50,
	END = 0x06054b50,
	ZIP64_EXTRA = 1,
	VERSION_PLAIN = 20,
	VERSION_ZIP64 = 45,
	MADE_ON_UNIX = 3 << 8,
	UTF8_NAMES = 1 << 11,
	DOS_FOLDER = 0x10,
};

struct zip_stream {
	const struct tree *tree;
	char *top;
	guint next; /* entry */
	bool has_ended;

	void *file; /* of that entry, or NULL */
	bool is_sending;
	int64_t left;
	uint32_t checksum, promised;

	GByteArray *pending; /* a header, or the end */
	guint pending_sent;
	GByteArray *directory;
	uint64_t position; /* of the next header */
};

struct zip_stream *zip_stream_create(const struct tree *tree, const char *top)
{
	struct zip_stream *stream = g_new(struct zip_stream, 1);

	*stream = (struct zip_stream){.tree = tree,
				      .top = g_strdup(top),
				      .pending = g_byte_array_new(),
				      .directory = g_byte_array_new()};
	return stream;
}

static void close_file(struct zip_stream *stream)
{
	g_clear_pointer(&stream->file, stream->tree->source->type->close);
}

void zip_stream_destroy(struct zip_stream *stream)
{
	if (!stream)
		return;
	close_file(stream);
	g_byte_array_unref(stream->pending);
	g_byte_array_unref(stream->directory);
	g_free(stream->top);
	g_free(stream);
}

/* A number too large for its field fills it, which sends the reader to the Zip64 one. */
static void put(GByteArray *to, uint64_t number, guint width)
{
	uint64_t bytes = GUINT64_TO_LE(width < 8 && number >> 8 * width ? UINT64_MAX : number);

	g_byte_array_append(to, (const guint8 *)&bytes, width);
}

static uint32_t dos_time(time_t when)
{
	struct tm parts;

	if (!localtime_r(&when, &parts) || parts.tm_year < 80 || parts.tm_year > 207)
		parts = (struct tm){.tm_year = 80, .tm_mday = 1};
	return (uint32_t)(parts.tm_year - 80) << 25 |
	       (uint32_t)((parts.tm_mon + 1) << 21 | parts.tm_mday << 16 | parts.tm_hour << 11 |
			  parts.tm_min << 5 | parts.tm_sec / 2);
}

static void put_header(GByteArray *to, const struct zip_stream *stream, bool is_central)
{
	const struct tree_entry *entry = tree_entry(stream->tree, stream->next);
	g_autofree char *path = g_utf8_make_valid(entry->path, -1);
	g_autofree char *name =
		g_strconcat(stream->top, "/", path, entry->is_folder ? "/" : "", NULL);
	const uint64_t wide[] = {(uint64_t)entry->bytes, (uint64_t)entry->bytes, stream->position};
	bool is_wide = wide[0] >= UINT32_MAX || wide[2] >= UINT32_MAX;
	guint wide_count = !is_wide ? 0 : is_central ? 3 : 2;

	put(to, is_central ? CENTRAL_HEADER : LOCAL_HEADER, 4);
	if (is_central)
		put(to, MADE_ON_UNIX | VERSION_ZIP64, 2);
	put(to, is_wide ? VERSION_ZIP64 : VERSION_PLAIN, 2);
	put(to, UTF8_NAMES, 2);
	put(to, 0, 2); /* stored */
	put(to, dos_time(entry->changed.tv_sec), 4);
	put(to, stream->promised, 4);
	put(to, is_wide ? UINT32_MAX : wide[0], 4);
	put(to, is_wide ? UINT32_MAX : wide[1], 4);
	put(to, strlen(name), 2);
	put(to, is_wide ? 4 + 8 * wide_count : 0, 2);
	if (is_central) {
		put(to, 0, 6); /* no comment, the first disk, and not text */
		put(to,
		    entry->is_folder ? (S_IFDIR | 0755U) << 16 | DOS_FOLDER
				     : (S_IFREG | 0644U) << 16,
		    4);
		put(to, is_wide ? UINT32_MAX : wide[2], 4);
	}
	g_byte_array_append(to, (const guint8 *)name, (guint)strlen(name));
	if (is_wide) {
		put(to, ZIP64_EXTRA, 2);
		put(to, (uint64_t)8 * wide_count, 2);
	}
	for (guint i = 0; i < wide_count; i++)
		put(to, wide[i], 8);
}

static void put_zip64_end(GByteArray *to, uint64_t count, uint64_t length, uint64_t start)
{
	put(to, ZIP64_END, 4);
	put(to, 44, 8); /* the rest of this record */
	put(to, MADE_ON_UNIX | VERSION_ZIP64, 2);
	put(to, VERSION_ZIP64, 2);
	put(to, 0, 8); /* the first disk, twice */
	put(to, count, 8);
	put(to, count, 8);
	put(to, length, 8);
	put(to, start, 8);
	put(to, ZIP64_LOCATOR, 4);
	put(to, 0, 4);
	put(to, start + length, 8);
	put(to, 1, 4); /* disks */
}

static void queue_end(struct zip_stream *stream)
{
	GByteArray *end = stream->directory;
	uint64_t count = stream->next, length = end->len;

	if (count >= UINT16_MAX || stream->position >= UINT32_MAX)
		put_zip64_end(end, count, length, stream->position);
	put(end, END, 4);
	put(end, 0, 4); /* the first disk, twice */
	put(end, count, 2);
	put(end, count, 2);
	put(end, length, 4);
	put(end, stream->position, 4);
	put(end, 0, 2); /* no comment */
	stream->directory = stream->pending;
	stream->pending = end;
	stream->has_ended = true;
}

static bool start_pass(struct zip_stream *stream)
{
	const struct tree_entry *entry = tree_entry(stream->tree, stream->next);

	stream->left = entry->bytes;
	stream->checksum = 0;
	if (stream->left)
		stream->file = tree_open(stream->tree, entry->path);
	return stream->file || !stream->left;
}

static bool end_pass(struct zip_stream *stream)
{
	close_file(stream);
	stream->is_sending = !stream->is_sending;
	if (!stream->is_sending) {
		stream->next++;
		return stream->checksum == stream->promised;
	}
	stream->promised = stream->checksum;
	put_header(stream->pending, stream, false);
	put_header(stream->directory, stream, true);
	stream->position +=
		stream->pending->len + (uint64_t)tree_entry(stream->tree, stream->next)->bytes;
	return true;
}

/* The last piece of a file that has changed is never given, so no such zip looks whole. */
static ssize_t read_entry(struct zip_stream *stream, char *buffer, size_t room)
{
	bool is_sending = stream->is_sending;
	ssize_t length = 0;

	if (!stream->file && !start_pass(stream))
		return -1;
	if (stream->left) {
		length = stream->tree->source->type->read(stream->file, buffer,
							  (size_t)MIN((int64_t)room, stream->left));
		if (length <= 0)
			return -1;
		stream->checksum = crc32(stream->checksum, (const Bytef *)buffer, (uInt)length);
		stream->left -= length;
	}
	if (!stream->left && !end_pass(stream))
		return -1;
	return is_sending ? length : 0;
}

static ssize_t read_pending(struct zip_stream *stream, char *buffer, size_t room)
{
	guint length = (guint)MIN(room, stream->pending->len - stream->pending_sent);

	memcpy(buffer, stream->pending->data + stream->pending_sent, length);
	stream->pending_sent += length;
	if (stream->pending_sent == stream->pending->len)
		g_byte_array_set_size(stream->pending, stream->pending_sent = 0);
	return (ssize_t)length;
}

bool zip_stream_is_over(const struct zip_stream *stream)
{
	return stream->has_ended && !stream->pending->len;
}

ssize_t zip_stream_read(struct zip_stream *stream, char *buffer, size_t room)
{
	if (stream->pending->len)
		return read_pending(stream, buffer, room);
	if (stream->next < stream->tree->entries->len)
		return read_entry(stream, buffer, room);
	if (!stream->has_ended)
		queue_end(stream);
	return 0;
}
