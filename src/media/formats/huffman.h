/* The prefix codes of deflate, whose bits arrive lowest first. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { HUFFMAN_QUICK_BITS = 11, HUFFMAN_MAX_BITS = 15, HUFFMAN_MAX_SYMBOLS = 288 };

/* An entry is a symbol's meaning, which leaves the low byte free, plus the length of its code.
 * Zero is no symbol. */
struct huffman {
	uint32_t quick[1 << HUFFMAN_QUICK_BITS]; /* for codes no longer than that */
	uint16_t counts[HUFFMAN_MAX_BITS + 1];   /* of the codes of each length */
	uint32_t entries[HUFFMAN_MAX_SYMBOLS];   /* in the order of their codes */
};

/* Fails if the lengths ask for more codes than there are. */
bool huffman_build(struct huffman *huffman, const uint8_t *lengths, int count,
		   uint32_t (*meaning)(int symbol));

uint32_t huffman_search(const struct huffman *huffman, uint32_t bits);

/* The entry for the code at the low end of `bits`. */
static inline uint32_t huffman_find(const struct huffman *huffman, uint64_t bits)
{
	uint32_t entry = huffman->quick[bits & ((1 << HUFFMAN_QUICK_BITS) - 1)];

	return __builtin_expect(entry != 0, 1) ? entry : huffman_search(huffman, (uint32_t)bits);
}
