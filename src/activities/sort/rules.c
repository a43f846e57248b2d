#include "activities/sort/rules.h"

#include "base/memory.h"

#include <stdlib.h>

void sort_rules_init(struct sort_rules *rules, int item_count, int bin_count)
{
	*rules = (struct sort_rules){
		.item_count = item_count,
		.bin_count = bin_count,
		.suits = memory_create((size_t)item_count * (size_t)bin_count, sizeof(bool))};
}

void sort_rules_finish(struct sort_rules *rules)
{
	free(rules->suits);
	*rules = (struct sort_rules){0};
}

int sort_rules_bin_for(const struct sort_rules *rules, int item)
{
	for (int bin = 0; bin < rules->bin_count; bin++)
		if (*sort_rules_entry(rules, item, bin))
			return bin;
	return NOWHERE;
}

void sorting_deal(struct sorting *sorting, const struct sort_rules *rules, struct random *random,
		  int first)
{
	int item_count = rules->item_count;

	sorting_finish(sorting);
	sorting->bin_counts = memory_create((size_t)rules->bin_count, sizeof(int));
	sorting->item_count = item_count;
	sorting->items = memory_create((size_t)item_count, sizeof *sorting->items);
	sorting->queue = memory_create((size_t)item_count, sizeof *sorting->queue);
	for (int item = 0; item < item_count; item++) {
		sorting->items[item] = (struct item_place){.bin = NOWHERE, .slot = NOWHERE};
		sorting->queue[item] = item;
	}
	if (random)
		random_shuffle(random, sorting->queue, item_count, sizeof *sorting->queue);
	for (int i = 0; random && i < item_count; i++) {
		if (sorting->queue[i] == first) {
			sorting->queue[i] = sorting->queue[0];
			sorting->queue[0] = first;
		}
	}
}

void sorting_finish(struct sorting *sorting)
{
	free(sorting->items);
	free(sorting->queue);
	free(sorting->bin_counts);
	*sorting = (struct sorting){0};
}

static void give_slot(struct sorting *sorting, int slot)
{
	for (int i = 0; i < sorting->item_count; i++) {
		struct item_place *item = &sorting->items[sorting->queue[i]];

		if (item->bin == NOWHERE && item->slot == NOWHERE) {
			item->slot = slot;
			return;
		}
	}
}

/* Those that would have had the first slots keep them, so a new layout moves as few as it can. */
void sorting_give_slots(struct sorting *sorting, int slot_count)
{
	for (int i = 0; i < sorting->item_count; i++) {
		struct item_place *item = &sorting->items[sorting->queue[i]];

		item->slot = i < slot_count && item->bin == NOWHERE ? i : NOWHERE;
	}
	for (int slot = 0; slot < slot_count && slot < sorting->item_count; slot++)
		if (sorting->items[sorting->queue[slot]].bin != NOWHERE)
			give_slot(sorting, slot);
}

bool sorting_drop(struct sorting *sorting, const struct sort_rules *rules, int item, int bin)
{
	struct item_place before = sorting->items[item];

	if (before.bin != NOWHERE || !*sort_rules_entry(rules, item, bin))
		return false;
	sorting->items[item] = (struct item_place){
		.bin = bin, .slot = NOWHERE, .turn = sorting->bin_counts[bin]++};
	sorting->sorted_count++;
	if (before.slot != NOWHERE)
		give_slot(sorting, before.slot);
	return true;
}
