#include "media/inflate.h"

#include "base/headroom.h"
#include "base/jobs.h"
#include "base/library.h"
#include "base/memory.h"

#include <glib.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <zlib.h>

#define DEFLATE_CALLS(X) \
	X(libdeflate_alloc_decompressor) \
	X(libdeflate_free_decompressor) X(libdeflate_deflate_decompress)
LIBRARY(quick, "libdeflate.so.0", "libdeflate0", DEFLATE_CALLS);

enum {
	LEAST_WHOLE_BYTES = 5 << 19,  /* a screen of palette colours is left to zlib */
	MOST_BUFFER_BYTES = 36 << 20, /* together: four full-HD layers, or one of 4K */
	HEADROOM_MARGIN = 8,          /* a buffer takes no more than this part of the free memory */
	GRANULE = 1 << 19,            /* so that a buffer fits the next layer too */
	STREAMED_BYTES = 16 << 10,
	ZLIB_HEADER_BYTES = 2,
};

struct inflate_buffer {
	size_t size;
	uint8_t bytes[];
};

struct inflater {
	struct inflate_input input;
	struct inflate_buffer *whole; /* the packed stream, and then its rows; or NULL */
	const uint8_t *next_row;      /* within that, if libdeflate unpacked it */
	z_stream stream;
	uint8_t *streamed; /* some of the packed stream, and then one row */
};

static GMutex lock;
static GCond given_back;
static int holds, buffers_in_use;
static GSList *idle_buffers;
static size_t buffer_bytes; /* idle or not */

static void free_buffer(void *buffer)
{
	buffer_bytes -= ((struct inflate_buffer *)buffer)->size;
	free(buffer);
}

static struct inflate_buffer *find_buffer(size_t size)
{
	struct inflate_buffer *buffer;

	while (idle_buffers) {
		buffer = idle_buffers->data;
		idle_buffers = g_slist_remove(idle_buffers, buffer);
		if (buffer->size >= size)
			return buffer;
		free_buffer(buffer);
	}
	size = (size + GRANULE - 1) / GRANULE * GRANULE;
	if (buffer_bytes + size > MOST_BUFFER_BYTES ||
	    (int64_t)(buffer_bytes + size) > headroom_least(headroom_now()) / HEADROOM_MARGIN ||
	    !(buffer = malloc(sizeof *buffer + size)))
		return NULL;
	buffer_bytes += buffer->size = size;
	return buffer;
}

/* NULL if the memory cannot be spared. */
static struct inflate_buffer *take_buffer(size_t size)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	while (job_can_wait() && buffers_in_use)
		g_cond_wait(&given_back, &lock);

	struct inflate_buffer *buffer = holds ? find_buffer(size) : NULL;

	buffers_in_use += buffer != NULL;
	return buffer;
}

static void give_buffer_back(struct inflate_buffer *buffer)
{
	g_autoptr(GMutexLocker) locked G_GNUC_UNUSED = g_mutex_locker_new(&lock);

	if (!--buffers_in_use)
		g_cond_broadcast(&given_back);
	if (holds)
		idle_buffers = g_slist_prepend(idle_buffers, buffer);
	else
		free_buffer(buffer);
}

void inflate_hold_buffers(void)
{
	g_mutex_lock(&lock);
	holds++;
	g_mutex_unlock(&lock);
}

void inflate_release_buffers(void)
{
	g_mutex_lock(&lock);
	if (!--holds)
		g_slist_free_full(g_steal_pointer(&idle_buffers), free_buffer);
	g_mutex_unlock(&lock);
}

/* If libdeflate objects, zlib is given the same bytes: it gets as far as it can, and does not mind
 * a stream that is too long. */
static void unpack_whole(struct inflater *inflater, size_t unpacked_bytes)
{
	const struct inflate_input *input = &inflater->input;
	struct libdeflate_decompressor *decompressor = quick.libdeflate_alloc_decompressor();
	uint8_t *packed = inflater->whole->bytes;
	size_t length = 0;

	for (size_t got = 1; got && length < (size_t)input->packed_bytes; length += got)
		got = input->read(input->data, packed + length,
				  (size_t)input->packed_bytes - length);
	inflater->stream.next_in = packed;
	inflater->stream.avail_in = (uInt)length;
	if (decompressor && length > ZLIB_HEADER_BYTES &&
	    quick.libdeflate_deflate_decompress(decompressor, packed + ZLIB_HEADER_BYTES,
						length - ZLIB_HEADER_BYTES, packed + length,
						unpacked_bytes, NULL) == LIBDEFLATE_SUCCESS)
		inflater->next_row = packed + length;
	quick.libdeflate_free_decompressor(decompressor);
}

struct inflater *inflater_create(const struct inflate_input *input)
{
	struct inflater *inflater = memory_create(1, sizeof *inflater);
	int64_t unpacked_bytes = (int64_t)input->row_bytes * input->row_count;
	int64_t whole_bytes = input->packed_bytes + unpacked_bytes + INFLATE_SLACK;

	inflater->input = *input;
	if (unpacked_bytes >= LEAST_WHOLE_BYTES && whole_bytes <= MOST_BUFFER_BYTES)
		inflater->whole = take_buffer((size_t)whole_bytes);
	if (inflater->whole && library_load(&quick_library, &(struct error){0}))
		unpack_whole(inflater, (size_t)unpacked_bytes);
	if (inflater->next_row)
		return inflater;
	inflater->streamed = memory_create(STREAMED_BYTES + input->row_bytes + INFLATE_SLACK, 1);
	if (inflateInit(&inflater->stream) == Z_OK)
		inflateValidate(&inflater->stream, false);
	return inflater;
}

void inflater_destroy(struct inflater *inflater)
{
	if (!inflater)
		return;
	if (inflater->whole)
		give_buffer_back(inflater->whole);
	if (inflater->streamed)
		inflateEnd(&inflater->stream);
	free(inflater->streamed);
	free(inflater);
}

static const uint8_t *stream_row(struct inflater *inflater)
{
	z_stream *stream = &inflater->stream;
	uint8_t *row = inflater->streamed + STREAMED_BYTES;

	stream->next_out = row;
	stream->avail_out = (uInt)inflater->input.row_bytes;
	for (int status = Z_OK; status == Z_OK && stream->avail_out;) {
		if (!stream->avail_in) {
			stream->next_in = inflater->streamed;
			stream->avail_in = (uInt)inflater->input.read(
				inflater->input.data, inflater->streamed, STREAMED_BYTES);
		}
		status = inflate(stream, Z_NO_FLUSH);
	}
	return stream->avail_out ? NULL : row;
}

const uint8_t *inflater_next_row(struct inflater *inflater)
{
	const uint8_t *row = inflater->next_row;

	if (inflater->input.row_count-- <= 0)
		return NULL;
	if (!row)
		return stream_row(inflater);
	inflater->next_row += inflater->input.row_bytes;
	return row;
}
