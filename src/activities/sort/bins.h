/* What stays put in a sort: the backdrop, the wells of the slots, and the bins with their labels.
 */
#pragma once

#include "activities/sort/art.h"

/* In a jigsaw, a place is closed once it is filled. */
bool sort_bin_is_open(const struct sort_art *art, const struct sorting *sorting, int bin);

/* The open bin at a point, or NOWHERE. Where bins overlap, one that suits `item` comes first. */
int sort_bin_at(const struct sort_art *art, const struct sorting *sorting, struct point at,
		int item);

/* `art` is borrowed. */
struct bins *bins_create(const struct ui *ui, const struct sort_art *art, int z);
void bins_destroy(struct bins *bins);

void bins_set_visible(struct bins *bins, int bin, bool visible);

/* In a jigsaw, shows a well under each slot that is in use. */
void bins_show_wells(struct bins *bins, const struct sorting *sorting);

/* Lights just these, any of which may be NOWHERE. */
void bins_light(struct bins *bins, const int *lit, int count);
