#include "media/formats/png_rows.h"

#include "base/memory.h"
#include "media/inflate.h"
#include "media/vector.h"

#include <stdlib.h>
#include <zlib.h>

enum png_filter { UNFILTERED, FROM_LEFT, FROM_ABOVE, FROM_AVERAGE, FROM_PAETH };

/* The bodies of the IDAT chunks, as one stream. */
struct idat_stream {
	const struct reader *reader;
	int64_t offset;
	uint32_t left; /* of this chunk's body */
	uLong checksum;
	bool is_cut_short, is_corrupt;
};

static bool read_exactly(struct idat_stream *stream, void *to, size_t count)
{
	stream->is_cut_short |= reader_read(stream->reader, stream->offset, to, count) != count;
	stream->offset += (int64_t)count;
	return !stream->is_cut_short;
}

static void finish_chunk(struct idat_stream *stream)
{
	uint32_t stored;

	stream->is_corrupt |= read_exactly(stream, &stored, sizeof stored) &&
			      GUINT32_FROM_BE(stored) != stream->checksum;
}

/* False after the last. */
static bool start_chunk(struct idat_stream *stream)
{
	uint32_t header[2];

	if (reader_read(stream->reader, stream->offset, header, sizeof header) != sizeof header ||
	    memcmp(&header[1], "IDAT", 4) != 0)
		return false;
	stream->offset += (int64_t)sizeof header;
	stream->left = GUINT32_FROM_BE(header[0]);
	stream->checksum = crc32(0, (const Bytef *)&header[1], 4);
	if (!stream->left)
		finish_chunk(stream);
	return true;
}

static size_t read_idat(void *data, uint8_t *to, size_t room)
{
	struct idat_stream *stream = data;

	while (!stream->left)
		if (!start_chunk(stream))
			return 0;

	size_t count = MIN(room, stream->left);

	if (stream->is_corrupt || !read_exactly(stream, to, count))
		return 0;
	stream->checksum = crc32(stream->checksum, to, (uInt)count);
	stream->left -= (uint32_t)count;
	if (!stream->left)
		finish_chunk(stream);
	return count;
}

/* Roughly: it may stop up to 15 bytes short. */
static inline ptrdiff_t count_zeros(const uint8_t *bytes, ptrdiff_t length)
{
	ptrdiff_t i = 0;

	while (i + 64 <= length &&
	       vector_is_zero(vector_load(bytes + i) | vector_load(bytes + i + 16) |
			      vector_load(bytes + i + 32) | vector_load(bytes + i + 48)))
		i += 64;
	while (i + 16 <= length && vector_is_zero(vector_load(bytes + i)))
		i += 16;
	return i;
}

/* A pixel has a lane for each of its `step` bytes. The other lanes hold anything. */
static inline i16x8 load_pixel(const uint8_t *from)
{
	return vector_widen_low(vector_load_half(from));
}

static inline void store_pixel(uint8_t *to, i16x8 pixel, ptrdiff_t step)
{
	u8x16 bytes = vector_to_bytes(pixel, pixel);

	memcpy(to, &bytes, (size_t)step);
}

static inline i16x8 magnitude(i16x8 value)
{
	return -vector_min(value, -value);
}

static inline i16x8 choose(i16x8 condition, i16x8 yes, i16x8 no)
{
	return (yes & condition) | (no & ~condition);
}

static inline i16x8 predict(enum png_filter filter, i16x8 left, i16x8 above, i16x8 corner)
{
	if (filter != FROM_PAETH)
		return filter == FROM_LEFT ? left : (left + above) >> 1;

	i16x8 to_left = magnitude(above - corner);
	i16x8 to_above = magnitude(left - corner);
	i16x8 to_corner = magnitude(left + above - corner - corner);

	return choose(vector_min(to_above, to_corner) < to_left,
		      choose(to_corner < to_above, corner, above), left);
}

static inline bool pixels_equal(i16x8 a, i16x8 b, ptrdiff_t step)
{
	return !(((u64x2)vector_to_bytes(a ^ b, a ^ b))[0] << (64 - 8 * step));
}

/* How many bytes from here on have no difference, and so need no arithmetic. Paeth's filter then
 * repeats the row above, once it has come to agree with it, and Sub repeats a pixel. */
static inline ptrdiff_t skip_plain(enum png_filter filter, uint8_t *row, const uint8_t *differences,
				   ptrdiff_t length, i16x8 left, i16x8 corner, ptrdiff_t step)
{
	if (filter == FROM_AVERAGE || !vector_is_zero(vector_load(differences)) ||
	    (filter == FROM_PAETH && !pixels_equal(left, corner, step)))
		return 0;

	ptrdiff_t count = count_zeros(differences, length) / step * step;

	if (filter == FROM_LEFT && pixels_equal(left, (i16x8){0}, step))
		memset(row, 0, (size_t)count);
	else if (filter == FROM_LEFT)
		for (ptrdiff_t i = 0; i < count; i += step)
			store_pixel(row + i, left, step);
	return count;
}

/* Compiled once for each filter and size of pixel. */
__attribute__((always_inline)) static inline void unfilter_pixels(enum png_filter filter,
								  uint8_t *row,
								  const uint8_t *differences,
								  ptrdiff_t length, ptrdiff_t step)
{
	enum { PIXELS_BETWEEN_SKIPS = 16 };
	i16x8 left = {0}, corner = {0};

	for (ptrdiff_t i = 0; i < length;) {
		ptrdiff_t skipped = skip_plain(filter, row + i, differences + i, length - i, left,
					       corner, step);

		i += skipped;
		if (skipped)
			left = corner = load_pixel(row + i - step);
		for (ptrdiff_t end = MIN(i + PIXELS_BETWEEN_SKIPS * step, length); i < end;
		     i += step) {
			i16x8 above = load_pixel(row + i);

			left = (predict(filter, left, above, corner) +
				load_pixel(differences + i)) &
			       255;
			store_pixel(row + i, left, step);
			corner = above;
		}
	}
}

__attribute__((always_inline)) static inline void unfilter_by_size(enum png_filter filter,
								   uint8_t *row,
								   const uint8_t *differences,
								   ptrdiff_t length, ptrdiff_t step)
{
	if (step == 4)
		unfilter_pixels(filter, row, differences, length, 4);
	else if (step == 3)
		unfilter_pixels(filter, row, differences, length, 3);
	else if (step == 1)
		unfilter_pixels(filter, row, differences, length, 1);
	else if (step == 2)
		unfilter_pixels(filter, row, differences, length, 2);
	else if (step == 6)
		unfilter_pixels(filter, row, differences, length, 6);
	else
		unfilter_pixels(filter, row, differences, length, 8);
}

/* `row` holds the row above, and is changed into this one. */
static void unfilter(enum png_filter filter, uint8_t *row, const uint8_t *differences,
		     ptrdiff_t length, ptrdiff_t step)
{
	if (filter == UNFILTERED)
		memcpy(row, differences, (size_t)length);
	else if (filter == FROM_ABOVE)
		for (ptrdiff_t i = count_zeros(differences, length); i < length; i += 16)
			vector_store(row + i, vector_load(row + i) + vector_load(differences + i));
	else if (filter == FROM_LEFT)
		unfilter_by_size(FROM_LEFT, row, differences, length, step);
	else if (filter == FROM_AVERAGE)
		unfilter_by_size(FROM_AVERAGE, row, differences, length, step);
	else
		unfilter_by_size(FROM_PAETH, row, differences, length, step);
}

static bool add_rows(struct decoder *decoder, struct inflater *inflater, uint8_t *row,
		     size_t length)
{
	ptrdiff_t step = (ptrdiff_t)sample_row_bytes(&decoder->layout, 1);

	for (int y = 0; y < decoder->size.height; y++) {
		const uint8_t *filtered = inflater_next_row(inflater);

		if (!filtered || filtered[0] > FROM_PAETH || reader_is_stopped(decoder->reader))
			return false;
		unfilter(filtered[0], row, filtered + 1, (ptrdiff_t)length, step);
		decoder_add_row(decoder, row);
	}
	return true;
}

bool png_rows_read(struct decoder *decoder, int64_t offset)
{
	struct idat_stream stream = {.reader = decoder->reader, .offset = offset};
	size_t length = sample_row_bytes(&decoder->layout, decoder->size.width);
	struct inflater *inflater = inflater_create(
		&(struct inflate_input){.read = read_idat,
					.data = &stream,
					.packed_bytes = decoder->reader->length - offset,
					.row_bytes = 1 + length,
					.row_count = decoder->size.height});
	uint8_t *row = memory_create(length + INFLATE_SLACK, 1);
	bool is_whole = add_rows(decoder, inflater, row, length);

	/* The last chunk's checksum lies beyond what the rows needed. */
	while (stream.left && read_idat(&stream, row, length + INFLATE_SLACK))
		continue;
	free(row);
	inflater_destroy(inflater);
	if (stream.is_corrupt)
		return decoder_damaged(decoder, "IDAT: CRC error");
	if (stream.is_cut_short)
		return decoder_truncated(decoder);
	return is_whole || decoder_damaged(decoder, "some of its pixels are lost");
}
