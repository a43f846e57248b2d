#include "media/huffman.h"

#include <string.h>

/* Every run of bits must start one code. The standard also allows a lone code of one bit, or none.
 */
static bool is_complete(const struct huffman *code)
{
	int unused = 1, used = 0;

	for (int bits = 1; bits <= HUFFMAN_MAX_BITS; bits++) {
		unused = 2 * unused - code->counts[bits];
		used += code->counts[bits];
	}
	return !unused || (used <= 1 && used == code->counts[1]);
}

static void sort_symbols(struct huffman *code, const uint8_t *lengths, int count)
{
	int places[HUFFMAN_MAX_BITS + 1] = {0};

	for (int bits = 1; bits < HUFFMAN_MAX_BITS; bits++)
		places[bits + 1] = places[bits] + code->counts[bits];
	for (int symbol = 0; symbol < count; symbol++)
		if (lengths[symbol])
			code->symbols[places[lengths[symbol]]++] = (uint16_t)symbol;
}

/* Codes are packed from their highest bit, so they are counted here with their bits reversed. */
static unsigned next_reversed(unsigned word, int bits)
{
	unsigned carry = 1U << (bits - 1);

	for (; word & carry; carry >>= 1)
		word ^= carry;
	return word | carry;
}

/* The table doubles with each bit, so that a short code comes to lie under all that may follow it.
 */
static void fill_table(struct huffman *code)
{
	const uint16_t *symbol = code->symbols;
	unsigned word = 0;

	code->table[0] = (struct huffman_match){0};
	for (int bits = 1; bits <= HUFFMAN_TABLE_BITS; bits++) {
		size_t half = (size_t)1 << (bits - 1);

		memcpy(code->table + half, code->table, half * sizeof *code->table);
		for (int i = 0; i < code->counts[bits]; i++, word = next_reversed(word, bits))
			code->table[word] = (struct huffman_match){*symbol++, (uint16_t)bits};
	}
}

bool huffman_init(struct huffman *code, const uint8_t *lengths, int count)
{
	memset(code->counts, 0, sizeof code->counts);
	for (int symbol = 0; symbol < count; symbol++)
		code->counts[lengths[symbol]]++;
	if (!is_complete(code))
		return false;
	sort_symbols(code, lengths, count);
	fill_table(code);
	return true;
}

struct huffman_match huffman_search(const struct huffman *code, uint32_t bits)
{
	const uint16_t *symbols = code->symbols;
	unsigned rank = 0; /* among the codes, and the starts of codes, of this length */

	for (int length = 1; length <= HUFFMAN_MAX_BITS; length++, bits >>= 1) {
		rank = 2 * rank + (bits & 1);
		if (rank < code->counts[length])
			return (struct huffman_match){symbols[rank], (uint16_t)length};
		rank -= code->counts[length];
		symbols += code->counts[length];
	}
	return (struct huffman_match){.symbol = HUFFMAN_NO_SYMBOL};
}
