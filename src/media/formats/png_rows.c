#include "media/formats/png_rows.h"

#include "base/memory.h"
#include "media/formats/inflater.h"
#include "media/formats/png_filters.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

_Static_assert((int)INFLATER_SLACK >= (int)PNG_FILTER_SLACK, "filters read past a row's end");

/* The contents of consecutive IDAT chunks, as one stream. */
struct chunks {
	const struct reader *reader;
	int64_t offset;
	bool inside;
	uint32_t left; /* in this chunk */
	uLong checksum;
	enum { READING, ENDED, CUT_SHORT, WRONG_CHECKSUM } state;
};

/* One of an interlaced picture's seven smaller pictures, or else the whole. */
struct pass {
	struct size size;
	size_t row_bytes;
	struct chunks chunks;
	struct inflater *inflater;
	uint8_t *row, *above;
};

static bool chunks_read(struct chunks *chunks, void *to, size_t count)
{
	if (reader_read(chunks->reader, chunks->offset, to, count) != count)
		chunks->state = CUT_SHORT;
	chunks->offset += (int64_t)count;
	return chunks->state == READING;
}

/* A checksum and the next chunk's length and name are read together, to save a system call. */
static void chunks_step(struct chunks *chunks)
{
	uint8_t joint[12] = {0};
	size_t skipped = chunks->inside ? 0 : 4;
	size_t got = reader_read(chunks->reader, chunks->offset, joint + skipped, 12 - skipped);

	if (got < 4)
		chunks->state = CUT_SHORT;
	else if (chunks->inside && png_get_uint_32(joint) != chunks->checksum)
		chunks->state = WRONG_CHECKSUM;
	else if (memcmp(joint + 8, "IDAT", 4) != 0)
		chunks->state = ENDED;
	chunks->offset += (int64_t)got;
	chunks->inside = true;
	chunks->left = png_get_uint_32(joint + 4);
	chunks->checksum = crc32(0, joint + 8, 4);
}

static size_t chunks_supply(void *data, uint8_t *to, size_t capacity)
{
	struct chunks *chunks = data;
	size_t given = 0;

	while (given < capacity && chunks->state == READING) {
		uint32_t count = (uint32_t)MIN(chunks->left, capacity - given);

		if (!count) {
			chunks_step(chunks);
		} else if (chunks_read(chunks, to + given, count)) {
			chunks->checksum = crc32(chunks->checksum, to + given, count);
			chunks->left -= count;
			given += count;
		}
	}
	return given;
}

static bool explain(const struct decoder *decoder, const struct chunks *chunks)
{
	if (chunks->state == CUT_SHORT)
		return decoder_cut_short(decoder);
	return decoder_damaged(decoder, chunks->state == WRONG_CHECKSUM
						? "a checksum is wrong"
						: "its pixels do not unpack");
}

/* The last row may come before the last checksum. */
static bool check_rest(const struct decoder *decoder, struct chunks *chunks)
{
	uint8_t unused[4096];

	while (chunks->state == READING)
		chunks_supply(chunks, unused, sizeof unused);
	return chunks->state == ENDED || explain(decoder, chunks);
}

static void pass_init(struct pass *pass, const struct decoder *decoder, int64_t start,
		      struct size size)
{
	size_t longest = sample_row_bytes(&decoder->layout, decoder->size.width) + 1;

	pass->size = size.width ? size : (struct size){0};
	pass->row_bytes = sample_row_bytes(&decoder->layout, size.width);
	pass->chunks = (struct chunks){decoder->reader, start};
	pass->inflater = inflater_create(longest, chunks_supply, &pass->chunks);
	pass->row = memory_create(pass->row_bytes + PNG_FILTER_SLACK, 1);
	pass->above = memory_create(pass->row_bytes + PNG_FILTER_SLACK, 1);
}

static void pass_finish(struct pass *pass)
{
	inflater_destroy(pass->inflater);
	free(pass->row);
	free(pass->above);
}

static bool pass_advance(struct pass *pass, const struct decoder *decoder)
{
	const uint8_t *filtered = inflater_take(pass->inflater, pass->row_bytes + 1);
	uint8_t *spare = pass->above;

	pass->above = pass->row;
	pass->row = spare;
	return (filtered && png_unfilter(filtered, pass->above, pass->row, pass->row_bytes,
					 sample_row_bytes(&decoder->layout, 1))) ||
	       explain(decoder, &pass->chunks);
}

static bool decode_plain(struct decoder *decoder, struct pass *pass)
{
	for (int y = 0; y < decoder->size.height; y++) {
		if (!pass_advance(pass, decoder))
			return false;
		decoder_add_row(decoder, pass->row);
	}
	return check_rest(decoder, &pass->chunks);
}

static bool skip_earlier_passes(const struct decoder *decoder, struct pass *passes, int number)
{
	for (int i = 0; i < number; i++)
		for (int y = 0; y < passes[i].size.height; y++)
			if (!inflater_take(passes[number].inflater, passes[i].row_bytes + 1))
				return explain(decoder, &passes[number].chunks);
	return true;
}

static void weave(const struct pass *pass, int number, size_t bits, uint8_t *row)
{
	for (size_t i = 0; i < (size_t)pass->size.width; i++) {
		size_t from = i * bits;
		size_t to = PNG_COL_FROM_PASS_COL(i, number) * bits;

		if (bits >= 8) {
			for (size_t byte = 0; byte < bits / 8; byte++)
				row[to / 8 + byte] = pass->row[from / 8 + byte];
		} else {
			unsigned value = (uint8_t)(pass->row[from / 8] << from % 8) >> (8 - bits);

			row[to / 8] |= (uint8_t)(value << (8 - bits - to % 8));
		}
	}
}

/* The last pass is every other row, whole; the six before it are woven into the rows between. */
static bool decode_interlaced(struct decoder *decoder, struct pass *passes, uint8_t *row)
{
	enum { LAST = PNG_INTERLACE_ADAM7_PASSES - 1 };
	size_t bits = (size_t)decoder->layout.depth * (size_t)decoder->layout.channels;

	for (int i = 0; i <= LAST; i++)
		if (!skip_earlier_passes(decoder, passes, i))
			return false;
	for (int y = 0; y < decoder->size.height; y++) {
		memset(row, 0, passes[LAST].row_bytes);
		for (int i = 0; i <= LAST; i++) {
			if (!passes[i].size.width || !PNG_ROW_IN_INTERLACE_PASS(y, i))
				continue;
			if (!pass_advance(&passes[i], decoder))
				return false;
			if (i < LAST)
				weave(&passes[i], i, bits, row);
		}
		decoder_add_row(decoder, y % 2 ? passes[LAST].row : row);
	}
	return check_rest(decoder, &passes[LAST].chunks);
}

bool png_rows_decode(struct decoder *decoder, int64_t start, bool interlaced)
{
	struct pass passes[PNG_INTERLACE_ADAM7_PASSES];
	int count = interlaced ? COUNT_OF(passes) : 1;
	struct size size = decoder->size;
	uint8_t *woven = memory_create(sample_row_bytes(&decoder->layout, size.width), 1);

	for (int i = 0; i < count; i++) {
		struct size part = {PNG_PASS_COLS(size.width, i), PNG_PASS_ROWS(size.height, i)};

		pass_init(&passes[i], decoder, start, interlaced ? part : size);
	}

	bool decoded = interlaced ? decode_interlaced(decoder, passes, woven)
				  : decode_plain(decoder, passes);

	for (int i = 0; i < count; i++)
		pass_finish(&passes[i]);
	free(woven);
	return decoded;
}
