#include "base/random.h"

#include <assert.h>

/* SplitMix64, of Steele, Lea and Flood. */
uint64_t random_next(struct random *random)
{
	uint64_t z = random->state += 0x9e3779b97f4a7c15U;

	z = (z ^ z >> 30) * 0xbf58476d1ce4e5b9U;
	z = (z ^ z >> 27) * 0x94d049bb133111ebU;
	return z ^ z >> 31;
}

/* A 64-bit draw leaves a bias of at most one part in 2^33. */
int random_below(struct random *random, int count)
{
	assert(count > 0);
	return (int)(random_next(random) % (uint64_t)count);
}

int random_between(struct random *random, int low, int high)
{
	return low + random_below(random, high - low + 1);
}

double random_unit(struct random *random)
{
	return (double)(random_next(random) >> 11) * 0x1p-53;
}

void random_shuffle(struct random *random, void *items, int count, size_t item_size)
{
	for (int i = count - 1; i > 0; i--) {
		unsigned char *a = (unsigned char *)items + (size_t)i * item_size;
		unsigned char *b =
			(unsigned char *)items + (size_t)random_below(random, i + 1) * item_size;

		for (size_t byte = 0; byte < item_size; byte++) {
			unsigned char held = a[byte];

			a[byte] = b[byte];
			b[byte] = held;
		}
	}
}
