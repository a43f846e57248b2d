#include "media/photoshop/channel.h"

#include "base/memory.h"
#include "media/inflate.h"
#include "media/photoshop/fields.h"
#include "media/vector.h"

#include <stdlib.h>

enum photoshop_compression { UNPACKED, RUN_LENGTH, ZIPPED, ZIPPED_DIFFERENCES };

enum { READ_AHEAD = 16 << 10, LONGEST_RUN = 128 };

struct photoshop_channel {
	struct fields stream; /* at the first byte of `next_row`, or the next to inflate */
	uint64_t compression;
	int depth;
	size_t row_bytes;
	int64_t first_row, next_row; /* among those of all the channels in the stream */
	uint8_t *row;
	uint8_t *levels; /* a row of 32 bits, as 16 */

	/* For runs. Channels are read by turns, so the reader's own buffer would not do. */
	uint8_t *lengths; /* of this channel's rows */
	size_t length_bytes;
	uint8_t *packed;
	size_t packed_room;
	struct file_part held; /* in `packed` */

	struct inflater *inflater;
};

static size_t read_zipped(void *data, uint8_t *to, size_t room)
{
	struct fields *stream = data;
	size_t count = (size_t)MIN(fields_left(stream), (int64_t)room);

	fields_read(stream, to, count);
	return stream->has_failed ? 0 : count;
}

/* The lengths of all rows come first, for every channel. */
static void start_runs(struct photoshop_channel *channel, int height, int count)
{
	struct fields *stream = &channel->stream;
	size_t bytes = channel->length_bytes * (size_t)height;
	uint64_t before = 0;

	for (; channel->next_row < channel->first_row && !stream->has_failed; channel->next_row++)
		before += fields_number(stream, channel->length_bytes);
	channel->lengths = memory_create(bytes, 1);
	fields_read(stream, channel->lengths, bytes);
	fields_skip(stream, (uint64_t)((int64_t)height * (count - 1) - channel->first_row) *
				    channel->length_bytes);
	fields_skip(stream, before);
	channel->packed_room = 2 * channel->row_bytes + READ_AHEAD;
	channel->packed = memory_create(channel->packed_room + LONGEST_RUN, 1);
}

struct photoshop_channel *photoshop_channel_create(const struct photoshop_file *file,
						   struct file_part pixels, struct size size,
						   int index, int count)
{
	struct photoshop_channel *channel = memory_create(1, sizeof *channel);

	*channel = (struct photoshop_channel){
		.stream = {.reader = file->reader,
			   .at = pixels.offset,
			   .end = pixels.offset + pixels.length,
			   .has_failed = !picture_within_limits(size)},
		.depth = file->depth,
		.row_bytes = ((size_t)size.width * (size_t)file->depth + 7) / 8,
		.first_row = (int64_t)index * size.height,
		.length_bytes = file->is_large ? 4 : 2};
	channel->compression = fields_number(&channel->stream, 2);
	channel->stream.has_failed |= channel->compression > ZIPPED_DIFFERENCES;
	if (channel->stream.has_failed)
		return channel;
	channel->row = memory_create(channel->row_bytes + LONGEST_RUN, 1);
	if (file->depth == 32)
		channel->levels = memory_create((size_t)size.width, 2);
	if (channel->compression == RUN_LENGTH)
		start_runs(channel, size.height, count);
	else if (channel->compression != UNPACKED)
		channel->inflater = inflater_create(
			&(struct inflate_input){.read = read_zipped,
						.data = &channel->stream,
						.packed_bytes = pixels.length,
						.row_bytes = channel->row_bytes,
						.row_count = (int64_t)size.height * count});
	return channel;
}

void photoshop_channel_destroy(struct photoshop_channel *channel)
{
	if (!channel)
		return;
	inflater_destroy(channel->inflater);
	free(channel->packed);
	free(channel->lengths);
	free(channel->levels);
	free(channel->row);
	free(channel);
}

/* PackBits. Runs are copied in whole vectors, so both buffers need room to spare. */
static bool unpack_runs(const uint8_t *from, const uint8_t *from_end, uint8_t *to,
			const uint8_t *to_end)
{
	while (from < from_end && to < to_end) {
		int code = *from++;
		int count = code < 128 ? code + 1 : code > 128 ? 257 - code : 0;

		for (int i = 0; i < count; i += 16)
			vector_store(to + i,
				     code < 128 ? vector_load(from + i) : (u8x16){0} + *from);
		from += code < 128 ? count : code > 128;
		to += count;
	}
	return from <= from_end && to == to_end;
}

/* Passes over the next row, and gives where its runs lie. */
static struct file_part pass_runs(struct photoshop_channel *channel)
{
	const uint8_t *bytes =
		channel->lengths +
		(size_t)(channel->next_row++ - channel->first_row) * channel->length_bytes;
	struct file_part part = {.offset = channel->stream.at};

	for (size_t i = 0; i < channel->length_bytes; i++)
		part.length = part.length << 8 | bytes[i];
	fields_skip(&channel->stream, (uint64_t)part.length);
	return part;
}

static const uint8_t *read_runs(struct photoshop_channel *channel, int64_t wanted)
{
	struct file_part *held = &channel->held;
	struct file_part part = pass_runs(channel);

	while (channel->next_row <= wanted)
		part = pass_runs(channel);
	if (part.offset + part.length > held->offset + held->length)
		*held = (struct file_part){
			.offset = part.offset,
			.length = (int64_t)reader_read(channel->stream.reader, part.offset,
						       channel->packed, channel->packed_room)};
	if (channel->stream.has_failed || part.offset + part.length > held->offset + held->length)
		return NULL;

	const uint8_t *runs = channel->packed + (part.offset - held->offset);

	return unpack_runs(runs, runs + part.length, channel->row,
			   channel->row + channel->row_bytes)
		       ? channel->row
		       : NULL;
}

static const uint8_t *add_differences(const struct photoshop_channel *channel, const uint8_t *from)
{
	uint8_t *to = channel->row;
	size_t length = channel->row_bytes;
	unsigned sum = 0;

	for (size_t i = 0; channel->depth != 16 && i < length; i++)
		to[i] = (uint8_t)(sum += from[i]);
	for (size_t i = 0; channel->depth == 16 && i < length; i += 2) {
		sum += (unsigned)from[i] << 8 | from[i + 1];
		to[i] = (uint8_t)(sum >> 8);
		to[i + 1] = (uint8_t)sum;
	}
	return to;
}

static const uint8_t *read_inflated(struct photoshop_channel *channel, int64_t wanted)
{
	const uint8_t *row = channel->row;

	for (; row && channel->next_row <= wanted; channel->next_row++)
		row = inflater_next_row(channel->inflater);
	return row && channel->compression == ZIPPED_DIFFERENCES ? add_differences(channel, row)
								 : row;
}

static const uint8_t *read_stored(struct photoshop_channel *channel, int y)
{
	int64_t wanted = channel->first_row + y;

	if (channel->stream.has_failed)
		return NULL;
	if (channel->compression == RUN_LENGTH)
		return read_runs(channel, wanted);
	if (channel->inflater)
		return read_inflated(channel, wanted);
	fields_skip(&channel->stream, (uint64_t)(wanted - channel->next_row) * channel->row_bytes);
	fields_read(&channel->stream, channel->row, channel->row_bytes);
	channel->next_row = wanted + 1;
	return channel->stream.has_failed ? NULL : channel->row;
}

/* A row of differences has the first bytes of all its samples, then the second bytes, and so on. */
static const uint8_t *narrow_floats(const struct photoshop_channel *channel, const uint8_t *from)
{
	size_t width = channel->row_bytes / sizeof(float);
	bool is_split = channel->compression == ZIPPED_DIFFERENCES;

	for (size_t x = 0; x < width; x++) {
		union {
			uint32_t bits;
			float value;
		} sample = {.bits = 0};

		for (size_t i = 0; i < sizeof sample; i++)
			sample.bits = sample.bits << 8 |
				      from[is_split ? i * width + x : x * sizeof sample + i];

		int level = sample.value > 0 ? (int)(MIN(sample.value, 1) * UINT16_MAX + 0.5F) : 0;

		channel->levels[2 * x] = (uint8_t)(level >> 8);
		channel->levels[2 * x + 1] = (uint8_t)level;
	}
	return channel->levels;
}

const uint8_t *photoshop_channel_row(struct photoshop_channel *channel, int y)
{
	const uint8_t *row = read_stored(channel, y);

	return row && channel->levels ? narrow_floats(channel, row) : row;
}
