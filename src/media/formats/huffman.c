#include "media/formats/huffman.h"

#include <string.h>

/* Adds one to a code of `length` bits that is written backwards. */
static uint32_t next_code(uint32_t code, int length)
{
	uint32_t bit = 1U << (length - 1);

	for (; code & bit; bit >>= 1)
		code ^= bit;
	return code | bit;
}

/* The table doubles with each length, so that every code is written only once. */
static void fill_quick(struct huffman *huffman)
{
	const uint32_t *entry = huffman->entries;
	uint32_t code = 0;

	huffman->quick[0] = 0;
	for (int length = 1; length <= HUFFMAN_QUICK_BITS; length++) {
		size_t half = (size_t)1 << (length - 1);

		memcpy(huffman->quick + half, huffman->quick, half * sizeof *huffman->quick);
		for (int i = 0; i < huffman->counts[length]; i++) {
			huffman->quick[code] = *entry++;
			code = next_code(code, length);
		}
	}
}

bool huffman_build(struct huffman *huffman, const uint8_t *lengths, int count,
		   uint32_t (*meaning)(int symbol))
{
	int places[HUFFMAN_MAX_BITS + 2] = {0};
	int unused = 1;

	memset(huffman->counts, 0, sizeof huffman->counts);
	for (int i = 0; i < count; i++)
		huffman->counts[lengths[i]]++;
	for (int length = 1; length <= HUFFMAN_MAX_BITS; length++) {
		unused = 2 * unused - huffman->counts[length];
		places[length + 1] = places[length] + huffman->counts[length];
	}
	if (unused < 0)
		return false;
	for (int i = 0; i < count; i++)
		if (lengths[i])
			huffman->entries[places[lengths[i]]++] = meaning(i) | lengths[i];
	fill_quick(huffman);
	return true;
}

uint32_t huffman_search(const struct huffman *huffman, uint32_t bits)
{
	const uint32_t *entries = huffman->entries;
	uint32_t rank = 0; /* among the codes of this length and the prefixes of longer ones */

	for (int length = 1; length <= HUFFMAN_MAX_BITS; length++, bits >>= 1) {
		rank = 2 * rank + (bits & 1);
		if (rank < huffman->counts[length])
			return entries[rank];
		rank -= huffman->counts[length];
		entries += huffman->counts[length];
	}
	return 0;
}
