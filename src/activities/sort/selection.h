/* The items that have been tapped and wait for a tap on a bin. Several children may each have one,
 * and nothing tells whose finger is whose, so a bin takes whichever of them suits it. */
#pragma once

#include "activities/sort/rules.h"
#include "base/moment.h"

enum { MAX_SELECTED = 6 };

/* Zeroed, it is empty. */
struct selection {
	struct selected_item {
		int item;
		moment since;
		bool is_superseded; /* another has been tapped since: perhaps a change of mind */
	} all[MAX_SELECTED];        /* the oldest first */
	int count;
};

/* It becomes the latest. If there are too many, the oldest goes. */
void selection_add(struct selection *selection, int item, moment now);
void selection_remove(struct selection *selection, int item);
bool selection_has(const struct selection *selection, int item);

/* NOWHERE if it is empty. */
int selection_latest(const struct selection *selection);

/* The item that a tap on this bin means: the latest that suits it, or else the latest of all. */
int selection_for_bin(const struct selection *selection, const struct sort_rules *rules, int bin);

/* Drops each that was superseded and has then waited in vain. Returns when the next will go. */
moment selection_lapse(struct selection *selection, moment now);
