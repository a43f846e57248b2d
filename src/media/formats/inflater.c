#include "media/formats/inflater.h"

#include "base/memory.h"
#include "media/formats/huffman.h"
#include "media/vector.h"

#include <stdlib.h>

enum {
	HISTORY = 32768,
	ROOM = 3 * HISTORY, /* unpacked between one slide of the window and the next */
	OVERSHOOT = 258 + INFLATER_SLACK,
	INPUT = 32768,
	MARGIN = 1024, /* more input than a block's header or any symbol takes */
};

/* An entry: the code's length, how many extra bits follow it, a kind, and a value. */
enum { EXTRA_SHIFT = 8, LITERAL = 1 << 12, BASE = 1 << 13, END = 1 << 14, VALUE_SHIFT = 16 };

struct bits {
	uint64_t held;
	unsigned count;
	const uint8_t *next;
};

struct inflater {
	inflater_supply *supply;
	void *data;
	struct bits bits;
	const uint8_t *input_end;
	bool supplied_all;

	enum { BETWEEN_BLOCKS, IN_STORED, IN_CODED } place;
	bool started, last_block;
	unsigned stored_left;
	struct huffman symbols, distances;

	uint8_t *window, *window_end;
	uint8_t *taken, *made;
	uint8_t input[INPUT + 2 * MARGIN];
};

struct inflater *inflater_create(size_t longest, inflater_supply *supply, void *data)
{
	struct inflater *inflater = memory_create(1, sizeof *inflater);
	size_t size = HISTORY + ROOM + longest;

	inflater->supply = supply;
	inflater->data = data;
	inflater->bits.next = inflater->input_end = inflater->input;
	inflater->window = memory_create(size + OVERSHOOT, 1);
	inflater->window_end = inflater->window + size;
	inflater->taken = inflater->made = inflater->window;
	return inflater;
}

void inflater_destroy(struct inflater *inflater)
{
	if (inflater)
		free(inflater->window);
	free(inflater);
}

/* Leaves at least 56 bits held: enough for a length and a distance. */
static inline void bits_refill(struct bits *bits)
{
	uint64_t word;

	memcpy(&word, bits->next, sizeof word);
	bits->held |= word << bits->count;
	bits->next += (63 - bits->count) / 8;
	bits->count |= 56;
}

static inline unsigned bits_take(struct bits *bits, unsigned count)
{
	unsigned value = (unsigned)bits->held & ((1U << count) - 1);

	bits->held >>= count;
	bits->count -= count;
	return value;
}

static inline unsigned bits_take_value(struct bits *bits, uint32_t entry)
{
	bits_take(bits, entry & 63);
	return (entry >> VALUE_SHIFT) + bits_take(bits, entry >> EXTRA_SHIFT & 15);
}

static unsigned read_bits(struct inflater *inflater, unsigned count)
{
	bits_refill(&inflater->bits);
	return bits_take(&inflater->bits, count);
}

static bool ran_past_input(const struct inflater *inflater)
{
	return inflater->supplied_all &&
	       inflater->bits.next - inflater->bits.count / 8 > inflater->input_end;
}

/* Keeps MARGIN bytes ahead. Past the end they mean nothing, and ran_past_input tells. */
static void top_up_input(struct inflater *inflater)
{
	if (inflater->supplied_all || inflater->input_end - inflater->bits.next >= MARGIN)
		return;

	size_t left = (size_t)(inflater->input_end - inflater->bits.next);
	/* Room at the front lets ran_past_input step back over the bytes that are held. */
	uint8_t *start = inflater->input + sizeof inflater->bits.held;

	memmove(start, inflater->bits.next, left);

	size_t got = inflater->supply(inflater->data, start + left, INPUT - left);

	inflater->supplied_all = got < INPUT - left;
	inflater->bits.next = start;
	inflater->input_end = start + left + got;
}

static uint32_t base_entry(int value, int extra_bits)
{
	return BASE | (uint32_t)extra_bits << EXTRA_SHIFT | (uint32_t)value << VALUE_SHIFT;
}

static uint32_t symbol_meaning(int symbol)
{
	int rank = symbol - 257;

	if (symbol <= 256)
		return symbol == 256 ? END : LITERAL | (uint32_t)symbol << VALUE_SHIFT;
	if (symbol >= 285)
		return symbol == 285 ? base_entry(258, 0) : 0;
	if (rank < 8)
		return base_entry(3 + rank, 0);
	return base_entry(3 + ((4 + rank % 4) << (rank / 4 - 1)), rank / 4 - 1);
}

static uint32_t distance_meaning(int symbol)
{
	if (symbol < 4)
		return base_entry(1 + symbol, 0);
	if (symbol >= 30)
		return 0;
	return base_entry(1 + ((2 + symbol % 2) << (symbol / 2 - 1)), symbol / 2 - 1);
}

static bool build_codes(struct inflater *inflater, const uint8_t *lengths, int symbols,
			int distances)
{
	inflater->place = IN_CODED;
	return huffman_build(&inflater->symbols, lengths, symbols, symbol_meaning) &&
	       huffman_build(&inflater->distances, lengths + symbols, distances, distance_meaning);
}

static bool start_fixed(struct inflater *inflater)
{
	uint8_t lengths[288 + 32];

	memset(lengths, 8, 288);
	memset(lengths + 144, 9, 256 - 144);
	memset(lengths + 256, 7, 280 - 256);
	memset(lengths + 288, 5, 32);
	return build_codes(inflater, lengths, 288, 32);
}

/* The lengths are themselves coded, for now with `symbols`: 16 repeats one, 17 and 18 give zeros.
 */
static bool read_lengths(struct inflater *inflater, uint8_t *lengths, unsigned count)
{
	for (unsigned i = 0; i < count;) {
		bits_refill(&inflater->bits);

		uint32_t entry = huffman_find(&inflater->symbols, inflater->bits.held);
		unsigned symbol = bits_take_value(&inflater->bits, entry);
		unsigned length = symbol < 16 ? symbol : 0;
		unsigned repeat = 1;

		if (!entry || (symbol == 16 && i == 0))
			return false;
		if (symbol == 16)
			length = lengths[i - 1];
		if (symbol >= 16)
			repeat = symbol == 18 ? 11 + read_bits(inflater, 7)
					      : 3 + read_bits(inflater, symbol - 14);
		if (repeat > count - i)
			return false;
		memset(lengths + i, (int)length, repeat);
		i += repeat;
	}
	return true;
}

static bool start_dynamic(struct inflater *inflater)
{
	static const uint8_t order[] = {16, 17, 18, 0, 8,  7, 9,  6, 10, 5,
					11, 4,  12, 3, 13, 2, 14, 1, 15};
	uint8_t lengths[288 + 32] = {0};
	unsigned symbols = 257 + read_bits(inflater, 5);
	unsigned distances = 1 + read_bits(inflater, 5);
	unsigned given = 4 + read_bits(inflater, 4);

	for (unsigned i = 0; i < given; i++)
		lengths[order[i]] = (uint8_t)read_bits(inflater, 3);
	return huffman_build(&inflater->symbols, lengths, COUNT_OF(order), symbol_meaning) &&
	       read_lengths(inflater, lengths, symbols + distances) &&
	       build_codes(inflater, lengths, (int)symbols, (int)distances);
}

static bool start_stored(struct inflater *inflater)
{
	bits_take(&inflater->bits, inflater->bits.count % 8);
	inflater->stored_left = read_bits(inflater, 16);
	inflater->place = IN_STORED;

	bool agrees = read_bits(inflater, 16) == (inflater->stored_left ^ 0xffff);

	inflater->bits = (struct bits){.next = inflater->bits.next - inflater->bits.count / 8};
	return agrees;
}

static bool start_stream(struct inflater *inflater)
{
	enum { DEFLATE = 8, HAS_DICTIONARY = 0x20 };
	unsigned method = read_bits(inflater, 8);
	unsigned flags = read_bits(inflater, 8);

	inflater->started = true;
	return (method & 0x8f) == DEFLATE && !(flags & HAS_DICTIONARY) &&
	       (method << 8 | flags) % 31 == 0;
}

static bool start_block(struct inflater *inflater)
{
	if (inflater->last_block || (!inflater->started && !start_stream(inflater)))
		return false;
	inflater->last_block = read_bits(inflater, 1);
	switch (read_bits(inflater, 2)) {
	case 0:
		return start_stored(inflater);
	case 1:
		return start_fixed(inflater);
	case 2:
		return start_dynamic(inflater);
	default:
		return false;
	}
}

static bool unpack_stored(struct inflater *inflater, const uint8_t *goal)
{
	ptrdiff_t count = inflater->stored_left;

	if (count > goal - inflater->made)
		count = goal - inflater->made;
	if (count > inflater->input_end - inflater->bits.next)
		count = inflater->input_end - inflater->bits.next;
	memcpy(inflater->made, inflater->bits.next, (size_t)count);
	inflater->made += count;
	inflater->bits.next += count;
	inflater->stored_left -= (unsigned)count;
	if (!inflater->stored_left)
		inflater->place = BETWEEN_BLOCKS;
	return count || !inflater->stored_left;
}

/* May write up to 63 bytes too many. */
static inline void fill(uint8_t *to, const uint8_t *end, u8x16 pattern, size_t step)
{
	for (; to < end; to += 4 * step) {
		vector_store(to, pattern);
		vector_store(to + step, pattern);
		vector_store(to + 2 * step, pattern);
		vector_store(to + 3 * step, pattern);
	}
}

static inline void repeat(uint8_t *to, unsigned distance, unsigned length)
{
	const uint8_t *from = to - distance;

	if (distance >= 16 || distance >= length) {
		for (unsigned i = 0; i < length; i += 16)
			vector_store(to + i, vector_load(from + i));
	} else if (distance == 1) {
		fill(to, to + length, (u8x16){0} + *from, 16);
	} else {
		for (unsigned i = 0; i < 16 && i < length; i++)
			to[i] = from[i];
		if (length > 16)
			fill(to, to + length, vector_load(to), 16 - 16 % distance);
	}
}

/* Takes up to three literals, which one refill covers. Returns the entry of what follows them, or
 * of a fourth. */
static inline uint32_t unpack_literals(const struct huffman *symbols, struct bits *bits,
				       uint8_t **made, uint32_t entry)
{
#pragma GCC unroll 3
	for (int i = 0; i < 3; i++) {
		bits_take(bits, entry & 63);
		*(*made)++ = (uint8_t)(entry >> VALUE_SHIFT);
		if (i == 2)
			bits_refill(bits);
		entry = huffman_find(symbols, bits->held);
		if (!(entry & LITERAL))
			break;
	}
	return entry;
}

static bool unpack_coded(struct inflater *inflater, const uint8_t *goal)
{
	const uint8_t *safe_input = inflater->input_end + (inflater->supplied_all ? 16 : -32);
	struct bits bits = inflater->bits;
	uint8_t *made = inflater->made;

	bits_refill(&bits);

	uint32_t entry = huffman_find(&inflater->symbols, bits.held);

	while (made < goal && bits.next < safe_input) {
		bits_refill(&bits);
		if (entry & LITERAL) {
			entry = unpack_literals(&inflater->symbols, &bits, &made, entry);
			continue;
		}

		unsigned length = bits_take_value(&bits, entry);

		if (entry & END) {
			inflater->place = BETWEEN_BLOCKS;
			break;
		}

		uint32_t second = huffman_find(&inflater->distances, bits.held);
		unsigned distance = bits_take_value(&bits, second);

		if (!(entry & second & BASE) || distance > (size_t)(made - inflater->window))
			return false;
		bits_refill(&bits);
		entry = huffman_find(&inflater->symbols, bits.held);
		repeat(made, distance, length);
		made += length;
	}
	inflater->bits = bits;
	inflater->made = made;
	return true;
}

static void slide_window(struct inflater *inflater)
{
	size_t ahead = (size_t)(inflater->made - inflater->taken);

	memmove(inflater->window, inflater->taken - HISTORY, HISTORY + ahead);
	inflater->taken = inflater->window + HISTORY;
	inflater->made = inflater->taken + ahead;
}

static bool advance(struct inflater *inflater, const uint8_t *goal)
{
	top_up_input(inflater);
	if (inflater->place == BETWEEN_BLOCKS)
		return start_block(inflater);
	return (inflater->place == IN_STORED ? unpack_stored : unpack_coded)(inflater, goal);
}

const uint8_t *inflater_take(struct inflater *inflater, size_t count)
{
	if (count > (size_t)(inflater->window_end - inflater->taken))
		slide_window(inflater);
	while (inflater->made < inflater->taken + count)
		if (!advance(inflater, inflater->taken + count) || ran_past_input(inflater))
			return NULL;
	inflater->taken += count;
	return inflater->taken - count;
}
