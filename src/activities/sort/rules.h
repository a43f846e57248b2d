/* The rules of sort. Items, bins and the slots where items wait are known by their numbers. */
#pragma once

#include "base/random.h"

#include <stdbool.h>

enum { NOWHERE = -1 };

/* Which items suit which bins. */
struct sort_rules {
	int item_count, bin_count;
	bool *suits; /* a row of bins for each item */
};

void sort_rules_init(struct sort_rules *rules, int item_count, int bin_count);
void sort_rules_finish(struct sort_rules *rules);

static inline bool *sort_rules_entry(const struct sort_rules *rules, int item, int bin)
{
	return &rules->suits[item * rules->bin_count + bin];
}

/* The first bin that suits it. */
int sort_rules_bin_for(const struct sort_rules *rules, int item);

/* An item is in a bin, or in a slot, or in neither while it queues for a slot. */
struct item_place {
	int bin, slot;
	int turn; /* how many went into its bin before it */
};

struct sorting {
	struct item_place *items;
	int *queue; /* every item, in the order in which they get slots */
	int *bin_counts;
	int item_count, sorted_count;
};

/* With `random` NULL, each item gets the slot of its own number. Otherwise `first`, unless it is
 * NOWHERE, leads the queue. */
void sorting_deal(struct sorting *sorting, const struct sort_rules *rules, struct random *random,
		  int first);
void sorting_finish(struct sorting *sorting);

/* Takes every slot away, and gives out this many. */
void sorting_give_slots(struct sorting *sorting, int slot_count);

/* If the bin suits the item, puts it there and gives its slot to the next in the queue. */
bool sorting_drop(struct sorting *sorting, const struct sort_rules *rules, int item, int bin);

static inline bool sorting_is_done(const struct sorting *sorting)
{
	return sorting->sorted_count == sorting->item_count;
}
