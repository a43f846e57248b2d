#include "activities/sort/rules.h"

#include "base/memory.h"

#include <stdlib.h>

void rulebook_init(struct rulebook *rules, int item_count, int bin_count)
{
	*rules = (struct rulebook){
		item_count, bin_count,
		memory_create((size_t)item_count * (size_t)bin_count, sizeof(bool))};
}

void rulebook_finish(struct rulebook *rules)
{
	free(rules->suits);
	*rules = (struct rulebook){0};
}

int rulebook_bin_for(const struct rulebook *rules, int item)
{
	for (int bin = 0; bin < rules->bin_count; bin++)
		if (*rulebook_entry(rules, item, bin))
			return bin;
	return NOWHERE;
}

void sorting_deal(struct sorting *sorting, int item_count, struct random *random)
{
	sorting_finish(sorting);
	sorting->item_count = item_count;
	sorting->items = memory_create((size_t)item_count, sizeof *sorting->items);
	sorting->queue = memory_create((size_t)item_count, sizeof *sorting->queue);
	for (int item = 0; item < item_count; item++) {
		sorting->items[item] = (struct whereabouts){NOWHERE, NOWHERE};
		sorting->queue[item] = item;
	}
	if (random)
		random_shuffle(random, sorting->queue, item_count, sizeof *sorting->queue);
}

void sorting_finish(struct sorting *sorting)
{
	free(sorting->items);
	free(sorting->queue);
	*sorting = (struct sorting){0};
}

static void give_slot(struct sorting *sorting, int slot)
{
	for (int i = 0; i < sorting->item_count; i++) {
		struct whereabouts *item = &sorting->items[sorting->queue[i]];

		if (item->bin == NOWHERE && item->slot == NOWHERE) {
			item->slot = slot;
			return;
		}
	}
}

/* Those that would have had the first slots keep them, so a new layout moves as few as it can. */
void sorting_seat(struct sorting *sorting, int slot_count)
{
	for (int i = 0; i < sorting->item_count; i++) {
		struct whereabouts *item = &sorting->items[sorting->queue[i]];

		item->slot = i < slot_count && item->bin == NOWHERE ? i : NOWHERE;
	}
	for (int slot = 0; slot < slot_count && slot < sorting->item_count; slot++)
		if (sorting->items[sorting->queue[slot]].bin != NOWHERE)
			give_slot(sorting, slot);
}

static int count_in(const struct sorting *sorting, int bin)
{
	int count = 0;

	for (int item = 0; item < sorting->item_count; item++)
		count += sorting->items[item].bin == bin;
	return count;
}

bool sorting_drop(struct sorting *sorting, const struct rulebook *rules, int item, int bin)
{
	struct whereabouts before = sorting->items[item];

	if (before.bin != NOWHERE || !*rulebook_entry(rules, item, bin))
		return false;
	sorting->items[item] = (struct whereabouts){bin, NOWHERE, count_in(sorting, bin)};
	sorting->sorted_count++;
	if (before.slot != NOWHERE)
		give_slot(sorting, before.slot);
	return true;
}
