/* The rules of sort. Items, bins and the slots where items wait are known by their numbers. */
#pragma once

#include "base/random.h"

#include <stdbool.h>

enum { NOWHERE = -1 };

/* Which items suit which bins. */
struct rulebook {
	int item_count, bin_count;
	bool *suits; /* a row of bins for each item */
};

void rulebook_init(struct rulebook *rules, int item_count, int bin_count);
void rulebook_finish(struct rulebook *rules);

static inline bool *rulebook_entry(const struct rulebook *rules, int item, int bin)
{
	return &rules->suits[item * rules->bin_count + bin];
}

/* The first bin that suits it. */
int rulebook_bin_for(const struct rulebook *rules, int item);

/* An item is in a bin, or in a slot, or in neither while it queues for a slot. */
struct whereabouts {
	int bin, slot;
	int turn; /* how many went into its bin before it */
};

struct sorting {
	struct whereabouts *items;
	int *queue; /* every item, in the order in which they get slots */
	int item_count, sorted_count;
};

/* With `random` NULL, each item gets the slot of its own number. */
void sorting_deal(struct sorting *sorting, int item_count, struct random *random);
void sorting_finish(struct sorting *sorting);

/* Takes every slot away, and gives out this many. */
void sorting_seat(struct sorting *sorting, int slot_count);

/* If the bin suits the item, puts it there and gives its slot to the next in the queue. */
bool sorting_drop(struct sorting *sorting, const struct rulebook *rules, int item, int bin);

static inline bool sorting_is_done(const struct sorting *sorting)
{
	return sorting->sorted_count == sorting->item_count;
}
