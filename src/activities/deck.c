#include "activities/deck.h"

#include "base/geometry.h"
#include "base/memory.h"

#include <glib.h>
#include <string.h>

const int *deck_draw(struct deck *deck, int size, int count, struct random *random)
{
	int eligible = int_max(count, size / 2);
	int rest = size - count;

	if (!deck->order) {
		deck->order = memory_create((size_t)size, sizeof *deck->order);
		for (int i = 0; i < size; i++)
			deck->order[i] = i;
		eligible = size;
	}
	random_shuffle(random, deck->order, eligible, sizeof *deck->order);

	g_autofree int *hand = g_memdup2(deck->order, count * sizeof *hand);

	memmove(deck->order, deck->order + count, rest * sizeof *hand);
	return memcpy(deck->order + rest, hand, count * sizeof *hand);
}

void deck_finish(struct deck *deck)
{
	g_clear_pointer(&deck->order, free);
}
