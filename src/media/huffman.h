/* DEFLATE's canonical Huffman codes (RFC 1951, 3.2.2), for reading. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
	HUFFMAN_MAX_BITS = 15,
	HUFFMAN_MAX_SYMBOLS = 288,
	HUFFMAN_NO_SYMBOL = HUFFMAN_MAX_SYMBOLS,
	HUFFMAN_TABLE_BITS = 11,
};

struct huffman_match {
	uint16_t symbol, bits;
};

struct huffman {
	struct huffman_match table[1 << HUFFMAN_TABLE_BITS]; /* no bits where the code is longer */
	uint16_t counts[HUFFMAN_MAX_BITS + 1];               /* of the codes of each length */
	uint16_t symbols[HUFFMAN_MAX_SYMBOLS];               /* in the order of their codes */
};

/* From each symbol's length in bits, which is 0 if it is unused. False if they make no code. */
bool huffman_init(struct huffman *code, const uint8_t *lengths, int count);

/* These give the symbol that `bits` start with, lowest bit first; or HUFFMAN_NO_SYMBOL. */
struct huffman_match huffman_search(const struct huffman *code, uint32_t bits);

static inline struct huffman_match huffman_look_up(const struct huffman *code, uint32_t bits)
{
	struct huffman_match match = code->table[bits % (1 << HUFFMAN_TABLE_BITS)];

	return match.bits ? match : huffman_search(code, bits);
}
