#include "media/inflate.h"

#include "base/memory.h"
#include "media/huffman.h"
#include "media/vector.h"

#include <glib.h>
#include <stdlib.h>

enum {
	PACKED_BYTES = 16 << 10,
	HISTORY_BYTES = 32 << 10,
	SLIDE_BYTES = 96 << 10, /* unpacked between two moves of the history */
	WORD_BITS = 8 * sizeof(size_t),
	LONGEST_MATCH = 258,
	END_OF_BLOCK = 256,
	LITERAL_SYMBOLS = 286, /* with the end of a block, and the lengths of matches */
	DISTANCE_SYMBOLS = 30,
};

enum block_kind { BLOCK_STORED, BLOCK_FIXED, BLOCK_DYNAMIC };

/* A value, so that the inner loop can keep it in registers. */
struct bit_cursor {
	size_t bits; /* above `count` lie zeros, or the bits that come next */
	unsigned count;
	const uint8_t *next, *end;
};

struct inflater {
	struct inflate_input input;
	struct bit_cursor cursor;
	int64_t padding; /* zero bytes that were made up after the input's end */
	bool has_failed;

	enum block_kind kind;
	bool is_in_block, is_last_block;
	size_t stored_left;
	struct huffman literals, distances;

	uint8_t packed[PACKED_BYTES];
	uint8_t *row, *end; /* in `window`: the next row, and the end of what is unpacked */
	uint8_t window[];
};

/* Leaves a word or more to be read. */
static struct bit_cursor read_more(struct inflater *inflater, struct bit_cursor cursor)
{
	size_t held = (size_t)(cursor.end - cursor.next);

	memmove(inflater->packed, cursor.next, held);
	for (size_t got; held < sizeof cursor.bits; held += got) {
		got = inflater->padding
			      ? 0
			      : inflater->input.read(inflater->input.data, inflater->packed + held,
						     PACKED_BYTES - held);
		if (!got) {
			got = sizeof cursor.bits;
			memset(inflater->packed + held, 0, got);
			inflater->padding += (int64_t)got;
		}
	}
	cursor.next = inflater->packed;
	cursor.end = inflater->packed + held;
	return cursor;
}

static bool has_overrun(const struct inflater *inflater)
{
	const struct bit_cursor *cursor = &inflater->cursor;

	return inflater->padding > cursor->end - cursor->next + (int64_t)(cursor->count / 8);
}

/* To within a byte of a full word. */
static inline void refill(struct inflater *inflater, struct bit_cursor *cursor)
{
	size_t word;

	if (G_UNLIKELY(cursor->end - cursor->next < (ptrdiff_t)sizeof word))
		*cursor = read_more(inflater, *cursor);
	memcpy(&word, cursor->next, sizeof word);
	cursor->bits |= GSIZE_FROM_LE(word) << cursor->count;
	cursor->next += (WORD_BITS - 1 - cursor->count) / 8;
	cursor->count |= WORD_BITS - 8;
}

/* A word of 64 bits holds a whole match. */
static inline void refill_if_narrow(struct inflater *inflater, struct bit_cursor *cursor)
{
	if (WORD_BITS < 64)
		refill(inflater, cursor);
}

static inline unsigned take_bits(struct bit_cursor *cursor, unsigned count)
{
	unsigned value = (unsigned)cursor->bits & ((1U << count) - 1);

	cursor->bits >>= count;
	cursor->count -= count;
	return value;
}

static inline unsigned take_symbol(struct bit_cursor *cursor, const struct huffman *code)
{
	struct huffman_match match = huffman_look_up(code, (uint32_t)cursor->bits);

	take_bits(cursor, match.bits);
	return match.symbol;
}

/* Lengths and distances are coded like floating point, with `precision` bits in the symbol. */
static inline unsigned take_magnitude(struct bit_cursor *cursor, unsigned symbol,
				      unsigned precision)
{
	unsigned steps = 1U << precision;

	if (symbol < 2 * steps)
		return symbol;

	unsigned extra = symbol / steps - 1;

	return (steps + symbol % steps) << extra | take_bits(cursor, extra);
}

static unsigned read_bits(struct inflater *inflater, unsigned count)
{
	refill(inflater, &inflater->cursor);
	return take_bits(&inflater->cursor, count);
}

static bool read_stream_header(struct inflater *inflater)
{
	enum { DEFLATE = 8, LARGEST_WINDOW = 7, HAS_DICTIONARY = 0x20 };
	unsigned method = read_bits(inflater, 8);
	unsigned flags = read_bits(inflater, 8);

	return method % 16 == DEFLATE && method / 16 <= LARGEST_WINDOW &&
	       !(flags & HAS_DICTIONARY) && (method << 8 | flags) % 31 == 0;
}

static bool start_stored(struct inflater *inflater)
{
	take_bits(&inflater->cursor, inflater->cursor.count % 8);
	inflater->stored_left = read_bits(inflater, 16);
	return (inflater->stored_left ^ read_bits(inflater, 16)) == UINT16_MAX;
}

static bool start_fixed(struct inflater *inflater)
{
	uint8_t literals[HUFFMAN_MAX_SYMBOLS], distances[32];

	for (int i = 0; i < COUNT_OF(literals); i++)
		literals[i] = i < 144 || i >= 280 ? 8 : i < END_OF_BLOCK ? 9 : 7;
	memset(distances, 5, sizeof distances);
	return huffman_init(&inflater->literals, literals, COUNT_OF(literals)) &&
	       huffman_init(&inflater->distances, distances, COUNT_OF(distances));
}

/* A block's codes are themselves written in a code. */
static bool read_length_code(struct inflater *inflater, struct huffman *code)
{
	static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
					11, 4,  12, 3, 13, 2, 14, 1, 15};
	uint8_t lengths[sizeof order] = {0};
	unsigned count = 4 + read_bits(inflater, 4);

	for (unsigned i = 0; i < count; i++)
		lengths[order[i]] = (uint8_t)read_bits(inflater, 3);
	return huffman_init(code, lengths, COUNT_OF(lengths));
}

static bool read_lengths(struct inflater *inflater, uint8_t *lengths, unsigned count)
{
	enum { REPEAT = 16, FEW_ZEROS, MANY_ZEROS };
	struct huffman code;

	if (!read_length_code(inflater, &code))
		return false;
	for (unsigned i = 0, run; i < count; i += run) {
		refill(inflater, &inflater->cursor);

		unsigned symbol = take_symbol(&inflater->cursor, &code);

		run = symbol < REPEAT       ? 1
		      : symbol == REPEAT    ? 3 + read_bits(inflater, 2)
		      : symbol == FEW_ZEROS ? 3 + read_bits(inflater, 3)
					    : 11 + read_bits(inflater, 7);
		if (symbol > MANY_ZEROS || (symbol == REPEAT && !i) || run > count - i)
			return false;
		memset(lengths + i,
		       symbol < REPEAT    ? (int)symbol
		       : symbol == REPEAT ? lengths[i - 1]
					  : 0,
		       run);
	}
	return true;
}

static bool start_dynamic(struct inflater *inflater)
{
	uint8_t lengths[LITERAL_SYMBOLS + DISTANCE_SYMBOLS] = {0};
	unsigned literals = END_OF_BLOCK + 1 + read_bits(inflater, 5);
	unsigned distances = 1 + read_bits(inflater, 5);

	return literals <= LITERAL_SYMBOLS && distances <= DISTANCE_SYMBOLS &&
	       read_lengths(inflater, lengths, literals + distances) && lengths[END_OF_BLOCK] &&
	       huffman_init(&inflater->literals, lengths, (int)literals) &&
	       huffman_init(&inflater->distances, lengths + literals, (int)distances);
}

static bool start_block(struct inflater *inflater)
{
	bool has_fixed_codes = inflater->kind == BLOCK_FIXED;

	if (inflater->is_last_block)
		return false;
	inflater->is_in_block = true;
	inflater->is_last_block = read_bits(inflater, 1);
	inflater->kind = read_bits(inflater, 2);
	if (inflater->kind == BLOCK_STORED)
		return start_stored(inflater);
	if (inflater->kind == BLOCK_FIXED)
		return has_fixed_codes || start_fixed(inflater);
	return inflater->kind == BLOCK_DYNAMIC && start_dynamic(inflater);
}

static void unpack_stored(struct inflater *inflater, const uint8_t *goal)
{
	struct bit_cursor *cursor = &inflater->cursor;
	size_t count = MIN(inflater->stored_left, (size_t)(goal - inflater->end));

	if (count && cursor->count) {
		*inflater->end = (uint8_t)take_bits(cursor, 8);
		count = 1;
	} else if (count) {
		if (cursor->next == cursor->end)
			*cursor = read_more(inflater, *cursor);
		count = MIN(count, (size_t)(cursor->end - cursor->next));
		memcpy(inflater->end, cursor->next, count);
		cursor->next += count;
		cursor->bits = 0;
	}
	inflater->end += count;
	inflater->stored_left -= count;
	inflater->is_in_block = inflater->stored_left;
}

/* It may write up to a vector too much. */
static inline void copy_match(uint8_t *to, size_t distance, size_t length)
{
	const uint8_t *from = to - distance;
	const size_t whole = sizeof(u8x16);

	if (distance >= whole || distance >= length) {
		vector_store(to, vector_load(from));
		for (size_t i = whole; i < length; i += whole)
			vector_store(to + i, vector_load(from + i));
	} else if (distance == 1) {
		u8x16 run = (u8x16){0} + *from;

		for (size_t i = 0; i < length; i += whole)
			vector_store(to + i, run);
	} else {
		for (size_t i = 0; i < MIN(length, whole); i++)
			to[i] = from[i];
		if (length <= whole)
			return;

		u8x16 pattern = vector_load(to);
		size_t stride = whole - whole % distance;

		for (size_t i = stride; i < length; i += stride)
			vector_store(to + i, pattern);
	}
}

/* Returns its length, or 0 if it is damaged. */
static inline size_t unpack_match(struct inflater *inflater, struct bit_cursor *cursor,
				  unsigned symbol, uint8_t *to)
{
	size_t length = symbol < LITERAL_SYMBOLS - 1
				? 3 + take_magnitude(cursor, symbol - END_OF_BLOCK - 1, 2)
				: LONGEST_MATCH;

	refill_if_narrow(inflater, cursor);

	unsigned distance_symbol = take_symbol(cursor, &inflater->distances);

	if (symbol >= LITERAL_SYMBOLS || distance_symbol >= DISTANCE_SYMBOLS)
		return 0;
	refill_if_narrow(inflater, cursor);

	size_t distance = 1 + take_magnitude(cursor, distance_symbol, 1);

	if (distance > (size_t)(to - inflater->window))
		return 0;
	copy_match(to, distance, length);
	return length;
}

/* Literals come in crowds, and a second one seldom needs a refill. False if none is at hand. */
static inline bool unpack_literal(const struct inflater *inflater, struct bit_cursor *cursor,
				  uint8_t *to)
{
	struct huffman_match match = huffman_look_up(&inflater->literals, (uint32_t)cursor->bits);

	if (match.symbol >= END_OF_BLOCK || (WORD_BITS < 64 && match.bits > cursor->count))
		return false;
	take_bits(cursor, match.bits);
	*to = (uint8_t)match.symbol;
	return true;
}

/* To the block's end, or else to `goal` or less than a match beyond it. */
static bool unpack_coded(struct inflater *inflater, const uint8_t *goal)
{
	struct bit_cursor cursor = inflater->cursor;
	uint8_t *to = inflater->end;

	while (to < goal) {
		refill(inflater, &cursor);

		unsigned symbol = take_symbol(&cursor, &inflater->literals);

		if (symbol < END_OF_BLOCK) {
			*to++ = (uint8_t)symbol;
			to += to < goal && unpack_literal(inflater, &cursor, to);
			continue;
		}
		if (symbol == END_OF_BLOCK) {
			inflater->is_in_block = false;
			break;
		}

		size_t length = unpack_match(inflater, &cursor, symbol, to);

		if (!length)
			return false;
		to += length;
	}
	inflater->cursor = cursor;
	inflater->end = to;
	return true;
}

static bool unpack_some(struct inflater *inflater, const uint8_t *goal)
{
	if (!inflater->is_in_block)
		return start_block(inflater);
	if (inflater->kind != BLOCK_STORED)
		return unpack_coded(inflater, goal);
	unpack_stored(inflater, goal);
	return true;
}

static void slide_window(struct inflater *inflater)
{
	ptrdiff_t dropped = inflater->row - inflater->window - HISTORY_BYTES;

	if (dropped < SLIDE_BYTES)
		return;
	inflater->row -= dropped;
	inflater->end -= dropped;
	memmove(inflater->window, inflater->window + dropped,
		(size_t)(inflater->end - inflater->window));
}

struct inflater *inflater_create(const struct inflate_input *input)
{
	size_t window_bytes =
		HISTORY_BYTES + SLIDE_BYTES + input->row_bytes + LONGEST_MATCH + INFLATE_SLACK;
	struct inflater *inflater = memory_create(1, sizeof *inflater + window_bytes);

	inflater->input = *input;
	inflater->cursor.next = inflater->cursor.end = inflater->packed;
	inflater->row = inflater->end = inflater->window;
	inflater->has_failed = !read_stream_header(inflater);
	return inflater;
}

void inflater_destroy(struct inflater *inflater)
{
	free(inflater);
}

const uint8_t *inflater_next_row(struct inflater *inflater)
{
	slide_window(inflater);

	uint8_t *row = inflater->row, *goal = row + inflater->input.row_bytes;

	while (!inflater->has_failed && inflater->end < goal)
		inflater->has_failed = !unpack_some(inflater, goal) || has_overrun(inflater);
	if (inflater->has_failed)
		return NULL;
	inflater->row = goal;
	return row;
}
